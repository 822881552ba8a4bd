import { readBoard, type Rows, tidy } from "../board.ts";

/** Moves stored with a level. Only a replay can tell whether they solve it. */
export interface StoredSolution {
  readonly label: string;
  /** LURD as written, perhaps run-length coded. */
  readonly moves: string;
}

/** One level of a file. */
export interface Level {
  readonly title: string | null;
  readonly author?: string;
  readonly comment?: string;
  readonly rows: Rows;
  /** The rows that the first release read, if they differ. Progress may be stored under them. */
  readonly formerRows?: Rows;
  readonly solutions: readonly StoredSolution[];
  /** Why it cannot be played, with the file and the line. */
  readonly error?: string;
}

/** What a level file holds. */
export interface Collection {
  readonly title: string;
  /** What the file says about the set: its author, its terms, its description. */
  readonly credit: string;
  readonly levels: readonly Level[];
}

/** Where a board was found. */
export interface Source {
  readonly fileName: string;
  /** The level's place in the file, from 1. */
  readonly number: number;
  /** The file's line, from 1, for a row of the board. */
  lineOf(row: number): number;
}

export function refusal({ fileName, number, lineOf }: Source, row: number, reason: string): string {
  return `${fileName}, line ${lineOf(row)}: level ${number} cannot be played: ${reason}`;
}

/** A level with tidy rows, and an `error` if it cannot be played. */
export function checkedLevel(level: Level, source: Source): Level {
  const rows = tidy(level.rows), skipped = Math.max(0, level.rows.findIndex((row) => row.trim()));
  const problem = level.error ? undefined : readBoard(rows).problem;
  return {
    ...level,
    rows,
    ...problem && { error: refusal(source, skipped + problem.row, problem.reason) },
  };
}
