import type { RankingEntry } from "../cabinet/ranking_entry.ts";

const RANKING_LENGTH = 100;

export function isSameGame(one: RankingEntry, other: RankingEntry): boolean {
  return one.origin && other.origin
    ? one.origin.game === other.origin.game
    : one.time === other.time && one.score === other.score;
}

/**
 * The version of the rules that a row was played by, which its replay gives. Only that line is read,
 * so a row stays in its list even if its replay does not open.
 */
export function versionOf({ replay }: RankingEntry): number | undefined {
  const version = replay?.match(/^rules (\d+)/m)?.[1];
  return version ? Number(version) : undefined;
}

/**
 * Best first, and the older first on a tie; so on a full list, a tie with the last is left out. A
 * game that ends again, after a rewind, keeps one row: its best. Each version of the rules has its own
 * lists, and a row with no replay is in those of `current`.
 */
export function ranked(
  entries: readonly RankingEntry[],
  added: readonly RankingEntry[],
  current?: number,
): RankingEntry[] {
  const fresh = added.filter((entry) =>
    entries.every((old) => !isSameGame(entry, old) || entry.score > old.score)
  );
  const kept = entries.filter((old) => !fresh.some((entry) => isSameGame(entry, old)));
  const lengths = new Map<string, number>();
  return [...kept, ...fresh].sort((a, b) => b.score - a.score || a.time - b.time).filter((row) => {
    const list = `${versionOf(row) ?? current}/${row.list}`, length = (lengths.get(list) ?? 0) + 1;
    lengths.set(list, length);
    return length <= RANKING_LENGTH;
  });
}
