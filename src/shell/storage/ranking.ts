/** One finished game. */
export interface RankingEntry {
  /** When it ended, in milliseconds since 1970. */
  readonly time: number;
  readonly score: number;
  /** What was played: the level, or the choices. */
  readonly detail?: string;
  /** The text of its replay. Only an imported entry has none. */
  readonly replay?: string;
  readonly rewound?: boolean;
  readonly imported?: boolean;
}

const RANKING_LENGTH = 100;
export const ROWS_A_PAGE = 6;

/** Best first, and the older first on a tie; so on a full list, a tie with the last is left out. One that is there already is not added again. */
export function ranked(entries: readonly RankingEntry[], ...added: RankingEntry[]): RankingEntry[] {
  const isNew = (entry: RankingEntry): boolean =>
    !entries.some(({ time, score }) => time === entry.time && score === entry.score);
  return [...entries, ...added.filter(isNew)].sort((a, b) => b.score - a.score || a.time - b.time)
    .slice(
      0,
      RANKING_LENGTH,
    );
}
