import { type Signal, signal } from "@preact/signals";
import { freshId, type Origin } from "../cabinet/origin.ts";
import type { Storage } from "./storage.ts";

/** A game in progress, as it is stored. */
export interface Unfinished {
  /** Each tab that plays a game writes under an id of its own, so none can replace another's. */
  readonly id: string;
  readonly time: number;
  /** What it is of, in words. */
  readonly detail: string;
  readonly text: string;
  readonly origin?: Origin;
  /** The ids of its level and of that level's set. */
  readonly level?: string;
  readonly set?: string;
}

/** One game's unfinished games. The first release kept one, which is here with an empty id. */
export class UnfinishedGames {
  /** Newest first. */
  readonly all: Signal<readonly Unfinished[]> = signal([]);
  readonly #key: string;

  constructor(game: string, private readonly storage: Storage) {
    this.#key = `current/${game}`;
  }

  async load(): Promise<void> {
    const stored = await this.storage.list<Omit<Unfinished, "id">>(this.#key);
    // Another game's name may start with this one's.
    this.all.value = [...stored].filter(([rest]) => rest === "" || rest.startsWith("/"))
      .map(([rest, game]) => ({ ...game, id: rest.slice(1) })).sort((a, b) => b.time - a.time);
  }

  /** The newest one of a level, or with no id of those that are of none. */
  ofLevel(id: string | undefined): Unfinished | undefined {
    return this.all.peek().find(({ level }) => level === id);
  }

  /** Resolves to whether it reached the database. */
  async keep(game: Unfinished): Promise<boolean> {
    const { id, ...value } = game;
    this.all.value = [game, ...this.all.peek().filter((other) => other.id !== id)];
    await this.storage.set(this.#keyOf(id), value);
    return this.storage.isStored(this.#keyOf(id));
  }

  /** Brings back one that was removed. It gets a new id, since its old one may be another tab's. */
  async restore(game: Unfinished): Promise<Unfinished> {
    const restored = { ...game, id: freshId() };
    await this.keep(restored);
    return restored;
  }

  /** Leaves it, if its tab has played on since. */
  async remove({ id, text }: Unfinished): Promise<void> {
    this.all.value = this.all.peek().filter((other) => other.id !== id);
    await this.storage.update<Unfinished>(
      this.#keyOf(id),
      (stored) => stored?.text === text ? undefined : stored,
    );
  }

  #keyOf(id: string): string {
    return id ? `${this.#key}/${id}` : this.#key;
  }
}
