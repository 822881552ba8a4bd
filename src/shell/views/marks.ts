import type { RankingEntry } from "../cabinet/ranking_entry.ts";
import type { Wording } from "../cabinet/wording.ts";

type Marked = Pick<RankingEntry, "origin" | "rewound" | "imported" | "doubtful">;

/** What sets a result apart from one that was played straight through, alone and here. */
export function marksOf({ origin, rewound, imported, doubtful }: Marked, word: Wording): string[] {
  return [
    origin?.help?.includes("hints") && word("hintsMark"),
    origin?.help?.includes("replay") && word("replayMark"),
    rewound && word("rewoundMark"),
    imported && word("importedMark"),
    doubtful && word("doubtfulMark"),
  ].filter((mark) => typeof mark === "string");
}
