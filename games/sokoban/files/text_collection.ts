// XSB, TXT and SOK collections: boards with titles, notes and solutions between them.
import { checkedLevel, type Collection, refusal, type StoredSolution } from "./collection.ts";
import { isTitle, readHeading, takeHeadings } from "./headings.ts";
import { findBoards } from "./text_boards.ts";
import {
  CREDIT_KEYS,
  hasKey,
  isComment,
  isKey,
  isMoves,
  SOLUTION_LABEL,
  sortLines,
  type TextLine,
  valueOf,
} from "./text_lines.ts";

const LONGEST_TITLE = 60;

const isAuthor = hasKey("author"), namesSet = hasKey("collection|set|title");
/** These stay in a level's note, so that an export keeps them. */
const isCredit = hasKey(`${CREDIT_KEYS}|date`);

/** Removes and returns the label of the moves that follow `notes`. Across a blank, it must stand alone. */
function takeLabel(notes: TextLine[], floor: number): string {
  let at = notes.length - 1;
  while (at >= floor && notes[at].kind === "blank") at--;
  if (at < floor || isKey(notes[at])) return "";
  const isAlone = at === floor || notes[at - 1].kind === "blank";
  const isLabel = at === notes.length - 1 || isAlone || SOLUTION_LABEL.test(notes[at].text);
  return isLabel ? notes.splice(at)[0].text : "";
}

/** Parts the lines after a board into its solutions and its notes. */
function readSolutions(
  lines: readonly TextLine[],
): { solutions: StoredSolution[]; notes: TextLine[] } {
  const solutions: StoredSolution[] = [], notes: TextLine[] = [];
  for (let i = 0, floor = 0; i < lines.length; i++) {
    const { text, kind } = lines[i];
    const inline = kind === "text" && SOLUTION_LABEL.test(text) && text.match(/^([^:]*):\s*(.+)$/);
    if (kind !== "moves" && !(inline && isMoves(inline[2]))) {
      notes.push(lines[i]);
      continue;
    }
    let moves = inline ? inline[2] : text;
    while (lines[i + 1]?.kind === "moves") moves += lines[++i].text;
    solutions.push({ label: inline ? inline[1].trim() : takeLabel(notes, floor), moves });
    floor = notes.length;
  }
  return { solutions, notes };
}

function commentOf(notes: readonly TextLine[]): string | undefined {
  return notes.filter(({ kind }) => kind !== "blank")
    .map((line) => ({ ...line, text: line.text.replace(/^comment\s*:\s*/i, "") }))
    .filter((line) => line.text && (line.kind === "quoted" || !isKey(line) || isCredit(line)))
    .map(({ text }) => text).join("\n") || undefined;
}

function readHeader(header: readonly TextLine[], fileName: string): Omit<Collection, "levels"> {
  const first = header.find(({ kind }) => kind !== "blank"), names = header.filter(namesSet);
  // A comment may quote such a line, so one that is no comment comes first.
  const title = valueOf(names.find((line) => !isComment(line))) ?? valueOf(names[0]) ??
    (first && first.text.length <= LONGEST_TITLE && !isKey(first) ? first.text : fileName);
  const credit = header.slice(0, header.findLastIndex(({ kind }) => kind !== "blank") + 1)
    .filter((line) => line.text !== title && !namesSet(line));
  return {
    title,
    credit: credit.map(({ text }) => text).join("\n").replace(/\n{3,}/g, "\n\n").trim(),
  };
}

export function readTextCollection(lines: readonly string[], fileName: string): Collection {
  const boards = findBoards(lines, fileName);
  if (boards.length === 0) return { title: fileName, credit: "", levels: [] };
  const gaps = [...boards.map(({ start }) => start), lines.length].map((end, i) =>
    sortLines(
      lines.slice(boards[i - 1]?.end ?? 0, end),
      boards[i - 1]?.rows.map(({ text }) => text),
      i < boards.length,
    )
  );
  const headings = takeHeadings(gaps);

  const levels = boards.map(({ rows, fault, formerRows }, i) => {
    const source = { fileName, number: i + 1, lineOf: (row: number) => rows[row].line };
    const heading = readHeading(headings[i]), { solutions, notes } = readSolutions(gaps[i + 1]);
    const all = [...heading.notes, ...notes];
    return checkedLevel({
      title: valueOf(notes.find(isTitle)) ?? heading.title ?? null,
      author: valueOf(all.find(isAuthor)),
      comment: commentOf(all),
      solutions,
      rows: rows.map(({ text }) => text),
      ...formerRows && { formerRows },
      ...fault && { error: refusal(source, fault.row, fault.reason) },
    }, source);
  });
  return { ...readHeader(gaps[0], fileName), levels };
}
