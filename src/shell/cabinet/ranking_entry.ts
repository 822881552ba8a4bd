import type { Origin } from "./origin.ts";

/** One finished game. */
export interface RankingEntry {
  /** When it ended, in milliseconds since 1970. */
  readonly time: number;
  readonly score: number;
  /** What was played: the level, or the choices. */
  readonly detail?: string;
  /** The text of its replay. An imported entry has none, and nor has one too long to record. */
  readonly replay?: string;
  readonly rewound?: boolean;
  readonly imported?: boolean;
  /** @internal */
  readonly origin?: Origin;
  /** @internal The items that it was played with, such as a config and a map. Each choice is ranked apart. */
  readonly list?: string;
  /** @internal Its replay did not give its score. */
  readonly doubtful?: boolean;
}
