import { MAX_SIDE } from "../board.ts";
import { expandRuns } from "./run_length.ts";

/** A board among a file's lines: from `start` up to, but not including, `end` (both from 0). */
export interface FoundBoard {
  readonly start: number;
  readonly end: number;
  readonly rows: readonly { readonly text: string; readonly line: number }[];
  readonly fault?: { readonly row: number; readonly reason: string };
}

const MIN_ROWS = 3;
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  p: "@",
  P: "+",
  b: "$",
  B: "*",
  "-": " ",
  _: " ",
};

/** Rewrites the letters that some programs use in place of the usual ones. */
export function plainRow(row: string): string {
  return row.replace(/[pPbB_-]/g, (letter) => PLAIN_LETTERS[letter]);
}

interface Line {
  readonly rows: readonly string[];
  /** Whether it starts and ends with a wall, as a row must and text does not. */
  readonly sure: boolean;
  readonly fault?: string;
}

function classify(line: string): Line | undefined {
  if (/^[-_]$/.test(line.trim())) return { rows: [""], sure: false };
  if (/^\s*(;|::)/.test(line) || !/[#*]|B.*B/.test(line)) return undefined;
  let rows = [line];
  const onlySquares = /^[#@+$*.pPbB _\-\d()|]+$/.test(line);
  if (onlySquares && /[\d(|]/.test(line)) {
    try {
      rows = expandRuns(line, MAX_SIDE * (MAX_SIDE + 1)).replace(/\|$/, "").split("|");
    } catch (error) {
      return { rows, sure: line.includes("|"), fault: (error as Error).message };
    }
  }
  rows = rows.map(plainRow);
  const walled = rows.every((row) => /^([#*](.*[#*])?)?$/.test(row.trim()));
  if (onlySquares) return { rows, sure: walled };
  // A row with a typing slip stays in its board, to be reported there; a banner of text does not.
  const strays = line.replace(/[#@+$*.pPbB _-]/g, "").length;
  return walled && strays <= 2 ? { rows, sure: false } : undefined;
}

/** Finds the boards: three or more rows together. */
export function findBoards(lines: readonly string[]): FoundBoard[] {
  const kinds = lines.map(classify), boards: FoundBoard[] = [];
  for (let next = 0; next < lines.length; next++) {
    let start = next;
    while (kinds[next]) next++;
    // A doubtful line counts as a row only between sure ones, or if it is walled or holds pieces.
    const belongs = (index: number): boolean =>
      kinds[index]!.sure ||
      /^\s*#.*#$|#.*[$@]|[$@].*#/.test(lines[index]) && !/^\s*#+ \w+ #+$/.test(lines[index]);
    let end = next;
    while (start < end && !belongs(start)) start++;
    while (start < end && !belongs(end - 1)) end--;
    const group = kinds.slice(start, end) as Line[];
    const rows = group.flatMap((kind, i) =>
      kind.rows.map((text) => ({ text, line: start + i + 1 }))
    );
    const faulty = group.findIndex((kind) => kind.fault);
    if (!group.some((kind) => kind.sure) || (rows.length < MIN_ROWS && faulty < 0)) continue;
    const fault = faulty < 0 ? undefined : {
      row: rows.findIndex(({ line }) => line === start + faulty + 1),
      reason: group[faulty].fault!,
    };
    boards.push({ start, end, rows, fault });
  }
  return boards;
}
