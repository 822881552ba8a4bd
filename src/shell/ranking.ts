/** One finished game. */
export interface RankingEntry {
  /** When it ended, in milliseconds since 1970. */
  readonly time: number;
  readonly score: number;
  /** What was played: the level, or the choices. */
  readonly detail?: string;
}

export const RANKING_LENGTH = 100;
export const ROWS_A_PAGE = 6;

/** Best first, and the older first on a tie; so on a full list, a tie with the last is left out. */
export function ranked(entries: readonly RankingEntry[], ...added: RankingEntry[]): RankingEntry[] {
  return [...entries, ...added].sort((a, b) => b.score - a.score || a.time - b.time).slice(
    0,
    RANKING_LENGTH,
  );
}
