import { checkLength } from "../../shared/text_file.ts";
import { MAX_SIDE, type Rows, tidy } from "../board.ts";
import { checkLevelCount, MAX_LINES, MAX_MEGABYTES } from "./limits.ts";
import { expandRuns } from "./run_length.ts";

/** A board among a file's lines: from `start` up to, but not including, `end` (both from 0). */
export interface FoundBoard {
  readonly start: number;
  readonly end: number;
  readonly rows: readonly { readonly text: string; readonly line: number }[];
  readonly fault?: { readonly row: number; readonly reason: string };
  /** The rows that it has if a banner beside it is taken for a row. */
  readonly formerRows?: Rows;
}

const MIN_ROWS = 3;
/** A number with room around it, or between long runs. A run-length row would have counted those. */
const BANNER = /^ *(?:(?:\*+|##+) +[#(]?\d[\d.-]{0,12}(?<=\d)\)? +[*#]+|[*#]{3,}\d+[*#]{3,})$/;
const PLAIN_LETTERS = Object.entries({
  "p": "@",
  "P": "+",
  "b": "$",
  "B": "*",
  "-": " ",
  "_": " ",
});

/** Rewrites the letters that some programs use in place of the usual ones. */
export function plainRow(row: string): string {
  return /[pPbB_-]/.test(row)
    ? PLAIN_LETTERS.reduce((text, [letter, plain]) => text.replaceAll(letter, plain), row)
    : row;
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
  const strays = line.replace(/[#@+$*.pPbB _-]+/g, "").length;
  return walled && strays <= 2 ? { rows, sure: false } : undefined;
}

/** A doubtful line at a board's top or bottom is a row if it is walled or holds pieces, and is no heading. */
function isRow({ sure }: Line, line: string): boolean {
  const looksLikeOne = /^\s*#.*#$/.test(line) || (line.includes("#") && /[$@]/.test(line));
  return sure || (looksLikeOne && !/^\s*#+ \w+ #+$/.test(line));
}

/** The board in a run of lines that could all be rows. `first` is the run's place in `lines`. */
function boardAmong(
  run: readonly Line[],
  first: number,
  lines: readonly string[],
): FoundBoard | undefined {
  const belongs = (line: Line, i: number): boolean => isRow(line, lines[first + i]);
  const from = run.findIndex(belongs), to = run.findLastIndex(belongs) + 1;
  const group = run.slice(Math.max(0, from), to), start = first + from, end = first + to;
  const rows = group.flatMap((line, i) => line.rows.map((text) => ({ text, line: start + i + 1 })));
  const faulty = group.findIndex(({ fault }) => fault);
  if (!group.some(({ sure }) => sure) || (rows.length < MIN_ROWS && faulty < 0)) return undefined;
  if (faulty < 0) return { start, end, rows };
  const row = rows.findIndex(({ line }) => line === start + faulty + 1);
  return { start, end, rows, fault: { row, reason: group[faulty].fault! } };
}

function boardsOutside(
  banners: ReadonlySet<number>,
  lines: readonly string[],
  fileName: string,
): FoundBoard[] {
  const boards: FoundBoard[] = [];
  const lineAt = (i: number): Line | undefined =>
    i < lines.length && !banners.has(i) ? classify(lines[i]) : undefined;
  let squares = 0, rows = 0;
  for (let next = 0; next < lines.length; next++) {
    const first = next, run: Line[] = [];
    for (let line; (line = lineAt(next)); next++) {
      for (const row of line.rows) squares += row.length + 1;
      checkLength(squares, fileName, "a level file, with its runs written out,", MAX_MEGABYTES);
      if ((rows += line.rows.length) > MAX_LINES) {
        throw new Error(`${fileName} has too many rows: the most is ${MAX_LINES}`);
      }
      run.push(line);
    }
    const board = run.length > 0 && boardAmong(run, first, lines);
    if (board) checkLevelCount(boards.push(board), fileName);
  }
  return boards;
}

/** The places of headings such as `*** 1 ***`, which could be read as run-length rows, and of their frames. */
function findBanners(lines: readonly string[]): Set<number> {
  const banners = new Set<number>(), isFrame = (line = ""): boolean => /^ *\*{3,}$/.test(line);
  lines.forEach((line, i) => {
    const isBanner = BANNER.test(line);
    if (isBanner) banners.add(i);
    if (isFrame(lines[i - 1]) && isFrame(lines[i + 1]) && (isBanner || !classify(line)?.sure)) {
      banners.add(i - 1).add(i).add(i + 1);
    }
  });
  return banners;
}

/** Finds the boards: three or more rows together. */
export function findBoards(lines: readonly string[], fileName: string): FoundBoard[] {
  const banners = findBanners(lines), boards = boardsOutside(banners, lines, fileName);
  if (banners.size === 0) return boards;
  // The first release took a banner for a row, and kept progress under the board that it then had.
  const former = boardsOutside(new Set(), lines, fileName);
  let at = 0;
  return boards.map((board, i) => {
    while (former[at]?.end < board.end) at++;
    const old = former[at];
    // Boards that ran together could not be played, so they have no progress.
    const isAlone = old && !(boards[i - 1]?.end > old.start || boards[i + 1]?.start < old.end);
    return isAlone && old.rows.length > board.rows.length
      ? { ...board, formerRows: tidy(old.rows.map(({ text }) => text)) }
      : board;
  });
}
