import { Hasher } from "../../core/hash.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Level, Levels, LevelSet } from "../cabinet/cabinet.ts";
import type { Library } from "./library.ts";
import type { Storage } from "./storage.ts";

/** The lowest of each count that a level has been won with. */
export type Best = Readonly<Record<string, number>>;

export const BUILT_IN = "";

export function lowestOf(one: Best, other: Best): Best {
  const lower = Object.entries(other).map((
    [label, count],
  ) => [label, Math.min(count, one[label] ?? count)]);
  return { ...one, ...Object.fromEntries(lower) };
}

/** One game's open level set, the player's place in it, and their progress. */
export class LevelShelf {
  set: LevelSet<AnySettings>;
  setId = BUILT_IN;
  index = 0;
  #bests = new Map<string, Best>();
  readonly #ids = new WeakMap<object, string>();

  constructor(
    readonly levels: Levels<AnySettings>,
    private readonly game: string,
    private readonly storage: Storage,
    private readonly library: Library,
  ) {
    this.set = levels.builtIn();
  }

  get level(): Level<AnySettings> {
    return this.set.levels[this.index];
  }

  /** The next level that can be played, or -1. */
  get nextIndex(): number {
    return this.set.levels.findIndex((level, i) => i > this.index && !level.error);
  }

  async load(): Promise<void> {
    this.#bests = await this.storage.list<Best>(`best/${this.game}/`);
    const place = await this.storage.get<{ set: string; index: number }>(`place/${this.game}`);
    await this.#show(place?.set ?? BUILT_IN);
    if (this.setId === place?.set && this.set.levels[place.index]) this.index = place.index;
  }

  async choose(setId: string): Promise<void> {
    await this.#show(setId);
    this.remember(this.index);
  }

  /** The level of the open set that these settings play, if there is one. */
  levelFor(settings: AnySettings): Level<AnySettings> | undefined {
    const fits = (level: Level<AnySettings>): boolean =>
      Object.entries(level.settings).every(([name, value]) =>
        JSON.stringify(value) === JSON.stringify(settings[name])
      );
    return fits(this.level) ? this.level : this.set.levels.find(fits);
  }

  /** Says where to go on from, the next time that the game is opened. */
  remember(index: number): void {
    this.storage.set(`place/${this.game}`, { set: this.setId, index });
  }

  bestOf(level: Level<AnySettings>): Best | undefined {
    return this.#bests.get(this.idOf(level));
  }

  async recordWin(level: Level<AnySettings>, counts: Best): Promise<void> {
    const id = this.idOf(level);
    if (this.nextIndex >= 0) this.remember(this.nextIndex);
    const best = await this.storage.update<Best>(
      `best/${this.game}/${id}`,
      (old = {}) => lowestOf(old, counts),
    );
    this.#bests.set(id, best!);
  }

  /** Names a level in stored data. */
  idOf(level: Level<AnySettings>): string {
    if (!this.#ids.has(level)) {
      this.#ids.set(level, new Hasher().add(level.key ?? JSON.stringify(level.settings)).finish());
    }
    return this.#ids.get(level)!;
  }

  async #show(setId: string): Promise<void> {
    const item = this.library.items.find(({ id }) => id === setId);
    this.set = item
      ? await this.levels.read!({ name: item.fileName ?? item.name, text: item.text })
      : this.levels.builtIn();
    this.setId = item?.id ?? BUILT_IN;
    const unsolved = this.set.levels.findIndex((level) => !level.error && !this.bestOf(level));
    this.index = unsolved >= 0
      ? unsolved
      : Math.max(0, this.set.levels.findIndex((level) => !level.error));
  }
}
