import { type Signal, signal } from "@preact/signals";
import type { AnySettings } from "../../host/game.ts";
import { toJson } from "../../time/format/json.ts";
import { knownSettings, resolveSettings } from "../../time/rules.ts";
import type { Run } from "../../time/run.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import type { Storage } from "./storage.ts";

/** All text, so that it can lie among the choices, where every version's library file allows it. */
interface Stored {
  /** The kept settings, as JSON. */
  readonly values: string;
  /** What they were before the latest game. */
  readonly before: string;
  /** The ids of the games that have counted, as a JSON list, latest first. */
  readonly games: string;
}

/** How many games are remembered, so that none counts twice. */
const REMEMBERED = 200;

/** A library file can bring any text. */
function parse<T extends object>(text: string | undefined, otherwise: T): T {
  try {
    const value = JSON.parse(text!);
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/** The settings that a cabinet keeps from one run to the next. */
export class Progress {
  readonly #stored: Signal<Stored | undefined> = signal();
  readonly #key: string;

  constructor(private readonly cabinet: Cabinet, private readonly storage: Storage) {
    this.#key = `choices/${cabinet.game.name}/progress`;
  }

  async load(): Promise<void> {
    if (this.cabinet.progress) this.#stored.value = await this.storage.get(this.#key);
  }

  /** What is kept, of the settings that the game still has. */
  get values(): AnySettings {
    return knownSettings(this.cabinet.game, parse(this.#stored.value?.values, {}));
  }

  /** A line for the title screen, once something is kept. */
  get summary(): string | undefined {
    const { progress, game } = this.cabinet, { values } = this;
    if (Object.keys(values).length === 0) return undefined;
    return progress?.summary?.({ ...game.settings, ...values }) ?? "";
  }

  /** Counts a game that has ended. The latest may end again after a rewind, which replaces its first end. */
  async count(run: Run<AnySettings>, id: string): Promise<void> {
    const { progress, game } = this.cabinet;
    if (!progress) return;
    const next = (old: Stored | undefined): Stored | undefined => {
      const games = parse<string[]>(old?.games, []), place = games.indexOf(id);
      if (place > 0) return old;
      const before = parse(place === 0 ? old!.before : old?.values, {});
      const changes = progress.update(run, resolveSettings(game, knownSettings(game, before)));
      // This throws for what the next run could not start with.
      resolveSettings(game, { ...knownSettings(game, before), ...changes });
      return {
        values: toJson({ ...before, ...changes }, "progress"),
        before: JSON.stringify(before),
        games: JSON.stringify([id, ...games.slice(place + 1, REMEMBERED - 1)]),
      };
    };
    // At once, for a player who starts again before the database answers. Then on top of what is
    // stored, which another tab may have changed.
    const { tick } = run, seen = this.#stored.peek(), counted = this.#stored.value = next(seen);
    this.#stored.value = await this.storage.update<Stored>(this.#key, (old) => {
      if (run.tick === tick && run.status !== "playing") return next(old);
      // The run has been rewound, so it cannot be counted again. One game is less to lose than all.
      return !old || old.values === seen?.values ? counted : old;
    });
  }

  /** Forgets it all, and returns a function that brings it back. */
  async reset(): Promise<() => Promise<void>> {
    const old = this.#stored.peek(),
      put = (stored: Stored | undefined): Promise<void> =>
        this.storage.set(this.#key, this.#stored.value = stored);
    await put(old && { ...old, values: "{}", before: "{}" });
    return () => put(old);
  }
}
