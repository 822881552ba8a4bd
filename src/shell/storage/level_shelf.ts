import { batch, type Signal, signal } from "@preact/signals";
import { Hasher } from "../../core/hash.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Run } from "../../time/run.ts";
import type { Level, Levels, LevelSet, Solution } from "../cabinet/levels.ts";
import type { Item, Library } from "./library.ts";
import { bestSolutions } from "./solutions.ts";
import type { Storage } from "./storage.ts";

/** The lowest of each count that a level has been won with. */
export type Best = Readonly<Record<string, number>>;

/** A level set that has been read. Its id is its library item's. */
export interface OpenSet extends LevelSet<AnySettings> {
  readonly id: string;
  /** The item as it was when read, unless this is the built-in set. */
  readonly source?: Item;
}

/** A level, and where it is. A game keeps this, whichever set is opened meanwhile. */
export interface LevelPlace {
  readonly set: OpenSet;
  readonly index: number;
  readonly level: Level<AnySettings>;
  /** Names the level in stored data. */
  readonly id: string;
}

export const BUILT_IN = "";

export function lowestOf(one: Best, other: Best): Best {
  const lower = Object.entries(other).map((
    [label, count],
  ) => [label, Math.min(count, one[label] ?? count)]);
  return { ...one, ...Object.fromEntries(lower) };
}

/** Whether `settings` has all of `some`. */
export function includesSettings(settings: AnySettings, some: object): boolean {
  return Object.entries(some).every(([name, value]) =>
    JSON.stringify(value) === JSON.stringify(settings[name])
  );
}

/** The next level of its set that can be played, or -1. */
export function indexAfter({ set, index }: LevelPlace): number {
  return set.levels.findIndex((level, i) => i > index && !level.error);
}

/** One game's open level set, the player's place in it, and their progress. */
export class LevelShelf {
  readonly set: Signal<OpenSet>;
  readonly index: Signal<number> = signal(0);
  readonly #bests = signal<ReadonlyMap<string, Best>>(new Map());
  readonly #helped = signal<ReadonlyMap<string, boolean>>(new Map());
  readonly #builtIn: OpenSet;
  readonly #ids = new WeakMap<object, string>();

  constructor(
    readonly levels: Levels<AnySettings>,
    private readonly game: string,
    private readonly storage: Storage,
    private readonly library: Library,
  ) {
    this.set = signal(this.#builtIn = { ...levels.builtIn(), id: BUILT_IN });
  }

  /** The level that Play would start. */
  get chosen(): LevelPlace {
    return this.placeOf(this.index.value);
  }

  placeOf(index: number, set: OpenSet = this.set.value): LevelPlace {
    return { set, index, level: set.levels[index], id: this.idOf(set.levels[index]) };
  }

  async load(): Promise<void> {
    await this.loadProgress();
    const place = await this.storage.get<{ set: string; index: number }>(`place/${this.game}`);
    const set = await this.#read(place?.set ?? BUILT_IN);
    this.#show(set, set.id === place?.set && set.levels[place.index] ? place.index : undefined);
  }

  async loadProgress(): Promise<void> {
    this.#bests.value = await this.storage.list<Best>(`best/${this.game}/`);
    this.#helped.value = await this.storage.list<boolean>(`helped/${this.game}/`);
  }

  /** Follows the library: the open set may have been edited or deleted. */
  async refresh(): Promise<void> {
    const set = this.set.peek();
    if (!this.#isCurrent(set)) this.#show(await this.#read(set.id));
  }

  async choose(setId: string): Promise<void> {
    this.#show(await this.#read(setId));
    this.goTo(this.chosen);
  }

  /** Opens a level's set at it, now and the next time that the game is opened. */
  goTo({ set, index }: LevelPlace): void {
    if (!this.#isCurrent(set)) return;
    this.#show(set, index);
    this.storage.set(`place/${this.game}`, { set: set.id, index });
  }

  /** The level of a set that these settings play, if there is one. */
  findIn(set: OpenSet, settings: AnySettings): LevelPlace | undefined {
    const key = this.levels.keyOf?.(settings);
    const fits = (level?: Level<AnySettings>): boolean =>
      !!level &&
      (key === undefined
        ? includesSettings(settings, level.settings)
        : key === level.key || key === level.formerKey);
    const index = fits(set.levels[this.index.peek()])
      ? this.index.peek()
      : set.levels.findIndex(fits);
    return index < 0 ? undefined : this.placeOf(index, set);
  }

  /** As {@link findIn}, through every set: `likely` first, then the open one. */
  async find(settings: AnySettings, likely?: string): Promise<LevelPlace | undefined> {
    const stored = this.library.ofKind("levels").map(({ id }) => id);
    for (
      const id of new Set([likely ?? this.set.peek().id, this.set.peek().id, BUILT_IN, ...stored])
    ) {
      // A set that cannot be read holds no level to find; opening it says what is wrong.
      const set = await this.#read(id).catch(() => undefined);
      const place = set && this.findIn(set, settings);
      if (place) return place;
    }
    return undefined;
  }

  /** Of the wins that had no help. */
  bestOf(level: Level<AnySettings>): Best | undefined {
    const [best, former] = this.#idsOf(level).map((id) => this.#bests.value.get(id));
    return best && former ? lowestOf(best, former) : best ?? former;
  }

  wasWonWithHelp(level: Level<AnySettings>): boolean {
    return this.#idsOf(level).some((id) => this.#helped.value.has(id));
  }

  /** Of the wins that had no help: the best by each count. */
  async solutionsOf(level: Level<AnySettings>): Promise<Solution[]> {
    // Most levels of a large set have no win, and need no look at the database.
    const ids = this.bestOf(level) ? this.#idsOf(level) : [];
    const stored = ids.map((id) => this.storage.get<Solution[]>(`solutions/${this.game}/${id}`));
    return bestSolutions(...(await Promise.all(stored)).flatMap((some) => some ?? []));
  }

  async recordWin(place: LevelPlace, run: Run<AnySettings>, helped: boolean): Promise<void> {
    const { storage, levels } = this, key = `${this.game}/${place.id}`;
    const next = indexAfter(place), counts = levels.counts?.(run) ?? {};
    if (next >= 0) this.goTo(this.placeOf(next, place.set));
    const marked = helped
      ? storage.set(`helped/${key}`, true)
      : storage.update<Best>(`best/${key}`, (old = {}) => lowestOf(old, counts));
    // The run is read before any wait, since the player may undo; and the win stands if that throws.
    try {
      if (helped || !levels.solution) return;
      const won = { text: levels.solution(run), counts, time: Date.now() };
      await storage.update<Solution[]>(
        `solutions/${key}`,
        (old = []) => bestSolutions(...old, won),
      );
    } finally {
      await marked;
      await this.loadProgress();
    }
  }

  idOf(level: Level<AnySettings>): string {
    if (!this.#ids.has(level)) {
      this.#ids.set(level, new Hasher().add(level.key ?? JSON.stringify(level.settings)).finish());
    }
    return this.#ids.get(level)!;
  }

  #idsOf(level: Level<AnySettings>): string[] {
    const { formerKey } = level;
    return [this.idOf(level), ...formerKey ? [new Hasher().add(formerKey).finish()] : []];
  }

  /** The name counts too, since a game may title a level after its file. */
  #isCurrent({ id, source }: OpenSet): boolean {
    const item = this.library.find(id);
    return item?.text === source?.text && item?.name === source?.name;
  }

  async #read(id: string): Promise<OpenSet> {
    const item = this.library.find(id), open = this.set.peek();
    if (!item) return this.#builtIn;
    if (open.id === id && this.#isCurrent(open)) return open;
    const set = await this.levels.read!({ name: item.fileName ?? item.name, text: item.text });
    return { ...set, id, source: item };
  }

  /** Without an index, it opens at the first level that is not yet solved. */
  #show(set: OpenSet, index?: number): void {
    const unsolved = (level: Level<AnySettings>): boolean =>
      !level.error && !this.bestOf(level) && !this.wasWonWithHelp(level);
    batch(() => {
      this.set.value = set;
      const first = index ?? set.levels.findIndex(unsolved);
      this.index.value = first >= 0
        ? first
        : Math.max(0, set.levels.findIndex(({ error }) => !error));
    });
  }
}
