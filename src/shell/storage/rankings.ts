import { type Signal, signal } from "@preact/signals";
import { groupBy } from "../../core/group.ts";
import type { RankingEntry } from "../cabinet/ranking_entry.ts";
import type { Wording } from "../cabinet/wording.ts";
import { isSameGame, ranked, versionOf } from "./ranking.ts";
import type { Storage } from "./storage.ts";

/** One game's rankings. Scores compare only on the same level, with the same items and rules. */
export class Rankings {
  /** Counts changes, here or in another tab, for views to follow. */
  readonly version: Signal<number> = signal(0);
  readonly #key: string;
  readonly #currentRules: number;

  /** `itemsOf` names the items of a row that was stored without a `list`. */
  constructor(
    game: { readonly name: string; readonly version?: number },
    private readonly storage: Storage,
    private readonly word: Wording,
    private readonly itemsOf: (entry: RankingEntry) => string,
  ) {
    this.#key = `ranking/${game.name}`;
    this.#currentRules = game.version ?? 1;
  }

  /** The name of the list for games with these items, by a version of the rules. */
  listName(items: string, version: number = this.#currentRules): string {
    if (version === this.#currentRules) return items;
    const rules = this.word(version < this.#currentRules ? "earlierRules" : "laterRules", {
      version,
    });
    return items ? `${items}, ${rules}` : rules;
  }

  listOf(row: RankingEntry): string {
    return this.listName(row.list ?? this.itemsOf(row), versionOf(row));
  }

  /** A level's rows, or with no level the game's, by the name of their list. The newest rules come first. */
  async lists(levelId?: string): Promise<Map<string, RankingEntry[]>> {
    return this.#group(await this.storage.get(this.#keyOf(levelId)) ?? []);
  }

  /** The ids of the levels that have a ranking. */
  async levelIds(): Promise<string[]> {
    return [...(await this.storage.list(`${this.#key}/`)).keys()];
  }

  async add(levelId: string | undefined, ...entries: RankingEntry[]): Promise<void> {
    await this.#update(levelId, (old) => ranked(old, entries, this.#currentRules));
  }

  /** Adds one row. Resolves to its place in its list, from 0; or -1 if it did not get in. */
  async enter(levelId: string | undefined, entry: RankingEntry): Promise<number> {
    const rows = await this.#update(levelId, (old) => ranked(old, [entry], this.#currentRules));
    return this.#group(rows).get(this.listOf(entry))?.indexOf(entry) ?? -1;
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
    const rulesOf = (row: RankingEntry): number => versionOf(row) ?? this.#currentRules;
    return groupBy(rows.toSorted((a, b) => rulesOf(b) - rulesOf(a)), (row) => this.listOf(row));
  }

  #keyOf(levelId: string | undefined): string {
    return levelId ? `${this.#key}/${levelId}` : this.#key;
  }
}
