// XSB, TXT and SOK collections: boards with titles, notes and solutions between them.
import {
  checkedLevel,
  type Collection,
  type Level,
  refusal,
  type StoredSolution,
} from "./collection.ts";
import { findBoards } from "./text_boards.ts";

const MOVES = /^(?=.*[lurd])[lurd\d()*[\]{} ]+$/i;
const MORE_MOVES = /^[lurd\d()*[\]{} ]+$/i;
const SOLUTION_LABEL = /^(;\s*)?(best |optimal )?(solution|save ?game|saved game|snapshot)/i;
const KEY_AND_VALUE =
  /^(title|author|comment|comment-end|collection|set|copyright|e-?mail|homepage|url|web ?site|(date|solver|optimizer)[\w ]{0,40})\s*:/i;

const uncommented = (line: string): string => line.replace(/^\s*;+/, "").trim();

function valueOf(lines: readonly string[], key: string): string | undefined {
  const pattern = new RegExp(`^${key}\\s*:`, "i");
  return lines.map(uncommented).find((line) => pattern.test(line))?.replace(pattern, "").trim() ||
    undefined;
}

/** Removes and returns the title of the board that comes after these lines, if they end in one. */
function takeTitleBefore(gap: string[], startsFile: boolean): string | undefined {
  const last = gap.findLastIndex(Boolean);
  if (last < 0) return undefined;
  const title = uncommented(gap[last]), isComment = gap[last].startsWith(";");
  const alone = last === 0 || gap[last - 1] === "";
  if (/^title\s*:/i.test(title) && alone && (last > 0 || startsFile) && last === gap.length - 1) {
    return valueOf(gap.splice(last, 1), "title");
  }
  if (!title || KEY_AND_VALUE.test(title) || (MOVES.test(title) && !isComment && !alone)) {
    return undefined;
  }
  if (alone || (isComment && startsFile)) return gap.splice(last, 1), title;
  // In a run of comments, the first is the title.
  const first = gap.lastIndexOf("", last) + 1;
  if (first === 0 || !gap.slice(first, last + 1).every((line) => line.startsWith(";"))) {
    return undefined;
  }
  return uncommented(gap.splice(first)[0]) || undefined;
}

/** Reads the lines after a board. */
function readNotes(
  lines: readonly string[],
): Pick<Level, "author" | "comment" | "solutions"> & { title?: string } {
  const solutions: StoredSolution[] = [], notes: string[] = [];
  const blockEnd = lines.findLastIndex((line) => /^comment[-_]end\s*:/i.test(line));
  const blockStart = lines.findIndex((line) => /^comment\s*:/i.test(line));
  for (let i = 0; i < lines.length; i++) {
    const inComment = blockStart >= 0 && i > blockStart && i < blockEnd;
    const inline = SOLUTION_LABEL.test(lines[i]) ? lines[i].match(/^([^:]*):\s*(.+)$/) : null;
    if (inline && MOVES.test(inline[2])) {
      solutions.push({ label: uncommented(inline[1]), moves: inline[2] });
    } else if (inComment || !MOVES.test(lines[i])) notes.push(lines[i]);
    else {
      const label = lines[i - 1] && !KEY_AND_VALUE.test(lines[i - 1])
        ? uncommented(notes.pop() ?? "")
        : "";
      let moves = lines[i];
      while (MORE_MOVES.test(lines[i + 1] ?? "")) moves += lines[++i];
      solutions.push({ label, moves });
    }
  }
  const comment = notes.map(uncommented)
    .map((line) => line.replace(/^comment\s*:\s*/i, ""))
    .filter((line) => line && !KEY_AND_VALUE.test(line)).join("\n") || undefined;
  return { title: valueOf(notes, "title"), author: valueOf(notes, "author"), comment, solutions };
}

export function readTextCollection(lines: readonly string[], fileName: string): Collection {
  const boards = findBoards(lines, fileName);
  const gaps = [...boards.map(({ start }) => start), lines.length].map((end, i) =>
    lines.slice(boards[i - 1]?.end ?? 0, end).map((line) => line.trim()).filter((line) =>
      !line.startsWith("::")
    )
  );
  // A comment between two boards could title either. It titles the one before only if all do.
  const titlesFollow = boards.every((_, i) => gaps[i + 1][0]?.startsWith(";"));
  const titles = boards.map((_, i) =>
    titlesFollow
      ? uncommented(gaps[i + 1].shift()!).replace(/^title\s*:\s*/i, "")
      : takeTitleBefore(gaps[i], i === 0)
  );

  const levels = boards.map(({ rows, fault }, i) => {
    const source = { fileName, number: i + 1, lineOf: (row: number) => rows[row].line };
    const { title, ...notes } = readNotes(gaps[i + 1]);
    return checkedLevel({
      ...notes,
      title: title ?? (titles[i] || null),
      rows: rows.map(({ text }) => text),
      ...fault && { error: refusal(source, fault.row, fault.reason) },
    }, source);
  });

  const header = gaps[0].map(uncommented), first = header.find(Boolean);
  // A comment may quote such a line, so one that is no comment comes first.
  const named = [gaps[0].filter((line) => !line.startsWith(";")), header].map((lines) =>
    valueOf(lines, "(collection|set|title)")
  ).find(Boolean);
  const title = named ??
    (first && first.length <= 60 && !KEY_AND_VALUE.test(first) ? first : fileName);
  const credit = header.filter((line) =>
    line !== title && !/^(collection|set|title)\s*:/i.test(line)
  );
  return { title, credit: credit.join("\n").replace(/\n{3,}/g, "\n\n").trim(), levels };
}
