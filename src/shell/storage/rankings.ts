import { type Signal, signal } from "@preact/signals";
import { groupBy } from "../../core/group.ts";
import type { RankingEntry } from "../cabinet/ranking_entry.ts";
import { isSameGame, ranked } from "./ranking.ts";
import type { Storage } from "./storage.ts";

/** One game's rankings. Scores on different levels do not compare, so each level has its own. */
export class Rankings {
  /** Counts changes, here or in another tab, for views to follow. */
  readonly version: Signal<number> = signal(0);
  readonly #key: string;

  /** `listOf` names the list of a row that was stored without one. */
  constructor(
    game: string,
    private readonly storage: Storage,
    private readonly listOf: (entry: RankingEntry) => string,
  ) {
    this.#key = `ranking/${game}`;
  }

  /** A level's rows, or with no level the game's, by the name of their list. */
  async lists(levelId?: string): Promise<Map<string, RankingEntry[]>> {
    return this.#group(await this.storage.get(this.#keyOf(levelId)) ?? []);
  }

  /** The ids of the levels that have a ranking. */
  async levelIds(): Promise<string[]> {
    return [...(await this.storage.list(`${this.#key}/`)).keys()];
  }

  async add(levelId: string | undefined, ...entries: RankingEntry[]): Promise<void> {
    await this.#update(levelId, (old) => ranked(old, ...entries));
  }

  /** Adds one row. Resolves to its place in its list, from 0; or -1 if it did not get in. */
  async enter(levelId: string | undefined, entry: RankingEntry): Promise<number> {
    const rows = await this.#update(levelId, (old) => ranked(old, entry));
    return this.#group(rows).get(entry.list ?? this.listOf(entry))?.indexOf(entry) ?? -1;
  }

  async markDoubtful(levelId: string | undefined, entry: RankingEntry): Promise<void> {
    const isIt = (row: RankingEntry): boolean => isSameGame(row, entry) && row.time === entry.time;
    await this.#update(
      levelId,
      (old) => old.map((row) => isIt(row) ? { ...row, doubtful: true } : row),
    );
  }

  async #update(
    levelId: string | undefined,
    change: (old: RankingEntry[]) => RankingEntry[],
  ): Promise<RankingEntry[]> {
    const rows = await this.storage.update<RankingEntry[]>(
      this.#keyOf(levelId),
      (old = []) => change(old),
    );
    this.version.value++;
    return rows!;
  }

  #group(rows: readonly RankingEntry[]): Map<string, RankingEntry[]> {
    return groupBy(rows, (row) => row.list ?? this.listOf(row));
  }

  #keyOf(levelId: string | undefined): string {
    return levelId ? `${this.#key}/${levelId}` : this.#key;
  }
}
