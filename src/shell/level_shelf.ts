import { Hasher } from "../core/hash.ts";
import type { AnySettings } from "../host/game.ts";
import type { Level, Levels, LevelSet } from "./cabinet.ts";
import type { Storage } from "./storage.ts";

/** The lowest of each count that a level has been won with. */
export type Best = Readonly<Record<string, number>>;

/** A level file, kept as it came, so that nothing in it is lost. */
interface StoredSet {
  readonly name: string;
  readonly title: string;
  readonly bytes: Uint8Array;
}

export const BUILT_IN = "";

/** One game's level sets, the player's place among them, and their progress. */
export class LevelShelf {
  set: LevelSet<AnySettings>;
  setId = BUILT_IN;
  index = 0;
  stored: Map<string, StoredSet> = new Map();
  #bests = new Map<string, Best>();
  readonly #keys = new WeakMap<object, string>();

  constructor(
    readonly levels: Levels<AnySettings>,
    private readonly game: string,
    private readonly storage: Storage,
  ) {
    this.set = levels.builtIn();
  }

  get level(): Level<AnySettings> {
    return this.set.levels[this.index];
  }

  /** Names the current level in stored data. */
  get levelId(): string {
    return this.#keyOf(this.level);
  }

  /** The next level that can be played, or -1. */
  get nextIndex(): number {
    return this.set.levels.findIndex((level, i) => i > this.index && !level.error);
  }

  async load(): Promise<void> {
    this.#bests = await this.storage.list<Best>(`best/${this.game}/`);
    this.stored = await this.storage.list<StoredSet>(`levels/${this.game}/`);
    const place = await this.storage.get<{ set: string; index: number }>(`place/${this.game}`);
    if (!place) return;
    await this.#show(place.set);
    if (this.setId === place.set && this.set.levels[place.index]) this.index = place.index;
  }

  async choose(setId: string): Promise<void> {
    await this.#show(setId);
    this.remember(this.index);
  }

  /** Opens a file and keeps it. The same file again is the same set. */
  async add(bytes: Uint8Array, name: string): Promise<void> {
    const set = await this.levels.read!(bytes, name);
    if (set.levels.every(({ error }) => error)) {
      throw new Error(set.levels[0]?.error ?? `${name} holds no level`);
    }
    const id = new Hasher().add(new TextDecoder("latin1").decode(bytes)).finish();
    const stored = { name, title: set.title, bytes };
    this.stored.set(id, stored);
    this.#adopt(id, set);
    this.remember(this.index);
    await this.storage.set(`levels/${this.game}/${id}`, stored);
  }

  /** Says where to go on from, the next time that the game is opened. */
  remember(index: number): void {
    this.storage.set(`place/${this.game}`, { set: this.setId, index });
  }

  bestOf(level: Level<AnySettings>): Best | undefined {
    return this.#bests.get(this.#keyOf(level));
  }

  async recordWin(counts: Best): Promise<void> {
    const key = this.#keyOf(this.level);
    if (this.nextIndex >= 0) this.remember(this.nextIndex);
    const best = await this.storage.update<Best>(`best/${this.game}/${key}`, (old = {}) => ({
      ...old,
      ...Object.fromEntries(
        Object.entries(counts).map((
          [label, count],
        ) => [label, Math.min(count, old[label] ?? count)]),
      ),
    }));
    this.#bests.set(key, best!);
  }

  async #show(setId: string): Promise<void> {
    const stored = this.stored.get(setId);
    if (stored) this.#adopt(setId, await this.levels.read!(stored.bytes, stored.name));
    else this.#adopt(BUILT_IN, this.levels.builtIn());
  }

  #adopt(setId: string, set: LevelSet<AnySettings>): void {
    this.setId = setId;
    this.set = set;
    const unsolved = set.levels.findIndex((level) => !level.error && !this.bestOf(level));
    this.index = unsolved >= 0 ? unsolved : set.levels.findIndex((level) => !level.error);
  }

  #keyOf(level: Level<AnySettings>): string {
    if (!this.#keys.has(level)) {
      this.#keys.set(level, new Hasher().add(level.key ?? JSON.stringify(level.settings)).finish());
    }
    return this.#keys.get(level)!;
  }
}
