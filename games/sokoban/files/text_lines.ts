// Sorts the lines between two boards into blanks, moves and text.
import type { Rows } from "../board.ts";
import { followMoves } from "../follow_moves.ts";

/** A line between boards. */
export interface TextLine {
  readonly written: string;
  /** Without the `;` of a comment. */
  readonly text: string;
  /** A rule such as `~` or `-----` is a blank. `quoted` lines are inside a `Comment:` block. */
  readonly kind: "blank" | "moves" | "text" | "quoted";
}

const MOVE_LETTERS = /^[lurd\d()*[\]{} ]+$/i;
const RULE = /^;*[\s~=*_#+.-]*$/;
/** Moves up to this long could as well be a title, such as "Dull". */
const LONGEST_WORD = 12;

export const SOLUTION_LABEL = /^(best |optimal )?(solution|save ?game|saved game|snapshot)/i;
/** The keys that say whose a set or a level is, as a pattern. */
export const CREDIT_KEYS = "copyright|e-?mail|homepage|url|web ?site";
const KEY = new RegExp(
  `^(title|author|comment|comment[-_]end|collection|set|${CREDIT_KEYS}|(date|solver|optimizer)[\\w ]{0,40})\\s*:`,
  "i",
);

export const isComment = ({ written }: TextLine): boolean => written.startsWith(";");
export const isKey = ({ text }: TextLine): boolean => KEY.test(text);
export const isMoves = (text: string): boolean => MOVE_LETTERS.test(text) && /[lurd]/i.test(text);

/** Whether a line is `key: value`. `key` is a pattern. */
export function hasKey(key: string): (line: TextLine) => boolean {
  const pattern = new RegExp(`^(${key})\\s*:`, "i");
  return ({ text, kind }) => kind === "text" && pattern.test(text);
}

export function valueOf(line: TextLine | undefined): string | undefined {
  return line?.text.slice(line.text.indexOf(":") + 1).trim() || undefined;
}

/** The places of the lines of moves. Each has more than digits, and a count cannot end the last. */
function findMoves(lines: readonly string[]): Set<number> {
  const found = new Set<number>();
  const goesOn = (line = ""): boolean => MOVE_LETTERS.test(line) && /[lurd()[\]{}]/i.test(line);
  for (let i = 0; i < lines.length; i++) {
    if (!isMoves(lines[i])) continue;
    const start = i;
    while (goesOn(lines[i + 1])) i++;
    let last = i;
    while (last >= start && /\d$/.test(lines[last])) last--;
    for (let at = start; at <= last; at++) found.add(at);
  }
  return found;
}

function solves(rows: Rows, moves: string): boolean {
  // Counts could make it long, and a whole file of such lines slow to read.
  return !/\d\d|\(/.test(moves) && followMoves(rows, moves).solved;
}

/** A short word on its own before the next board is that board's title, unless it is known to be moves. */
function isLoneTitle(lines: readonly TextLine[], at: number, board: Rows): boolean {
  const before = lines.slice(0, at).findLast(({ kind }) => kind !== "blank");
  return lines[at].text.length <= LONGEST_WORD && (at === 0 || lines[at - 1].kind === "blank") &&
    !SOLUTION_LABEL.test(before?.text ?? "") && !solves(board, lines[at].text);
}

/** `board` is the one before these lines. With none, they hold no moves. */
export function sortLines(
  gap: readonly string[],
  board: Rows | undefined,
  boardFollows: boolean,
): TextLine[] {
  const all = gap.map((line) => line.trim()).filter((line) => !line.startsWith("::"));
  const lastClose = all.findLastIndex((line) => /^comment[-_]end\s*:/i.test(line));
  const moves = findMoves(board ? all : []);
  let quoting = false;
  const lines = all.map((written, i): TextLine => {
    const text = written.replace(/^;+/, "").trim();
    if (/^comment[-_]end\s*:/i.test(written)) quoting = false;
    if (quoting) return { written, text, kind: "quoted" };
    quoting = i < lastClose && /^comment\s*:/i.test(written);
    return { written, text, kind: moves.has(i) ? "moves" : RULE.test(written) ? "blank" : "text" };
  });
  const last = lines.findLastIndex(({ kind }) => kind !== "blank");
  if (boardFollows && lines[last]?.kind === "moves" && isLoneTitle(lines, last, board!)) {
    lines[last] = { ...lines[last], kind: "text" };
  }
  return lines;
}
