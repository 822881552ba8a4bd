import type { RankingEntry } from "../cabinet/ranking_entry.ts";

const RANKING_LENGTH = 100;

export function isSameGame(one: RankingEntry, other: RankingEntry): boolean {
  return one.origin && other.origin
    ? one.origin.game === other.origin.game
    : one.time === other.time && one.score === other.score;
}

/**
 * Best first, and the older first on a tie; so on a full list, a tie with the last is left out. A
 * game that ends again, after a rewind, keeps one row: its best.
 */
export function ranked(entries: readonly RankingEntry[], ...added: RankingEntry[]): RankingEntry[] {
  const beats = (entry: RankingEntry, old: RankingEntry): boolean => entry.score > old.score;
  const fresh = added.filter((entry) =>
    entries.every((old) => !isSameGame(entry, old) || beats(entry, old))
  );
  const kept = entries.filter((old) => !fresh.some((entry) => isSameGame(entry, old)));
  const counts = new Map<string | undefined, number>();
  return [...kept, ...fresh].sort((a, b) => b.score - a.score || a.time - b.time).filter((
    { list },
  ) => counts.set(list, (counts.get(list) ?? 0) + 1).get(list)! <= RANKING_LENGTH);
}
