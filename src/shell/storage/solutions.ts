import type { Solution } from "../cabinet/levels.ts";

/**
 * The best solution by each count, once each, in the order of the counts. A tie goes by the other
 * counts, and then to the older.
 */
export function bestSolutions(...all: readonly Solution[]): Solution[] {
  const labels = [...new Set(all.flatMap(({ counts }) => Object.keys(counts)))];
  const by = (first: string) => (a: Solution, b: Solution): number =>
    [first, ...labels].map((label) => (a.counts[label] ?? Infinity) - (b.counts[label] ?? Infinity))
      .find(Boolean) ?? a.time - b.time;
  // With no counts, the first win is kept.
  return [
    ...new Set(
      (labels.length ? labels : [""]).flatMap((label) => all.toSorted(by(label))[0] ?? []),
    ),
  ];
}
