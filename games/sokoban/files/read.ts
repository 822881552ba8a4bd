import { checkLength, countOf, linesOf } from "../../shared/text_file.ts";
import type { Collection } from "./collection.ts";
import { MAX_LINES, MAX_MEGABYTES } from "./limits.ts";
import { readSlc } from "./slc.ts";
import { readTextCollection } from "./text_collection.ts";
import { isCompact, isGrid, readCompact, readGrids } from "./waffle.ts";

const TAB_STOP = 8;

/** Undoes what web pages and editors do to spaces. */
function cleanLine(line: string): string {
  if (!/[^ -~]/.test(line)) return line.trimEnd();
  return line.replace(/[\u00a0\u2007\u202f]/g, " ").replace(/[\ufeff\u200b]/g, "")
    .split("\t").reduce((left, part) => left + " ".repeat(TAB_STOP - left.length % TAB_STOP) + part)
    .trimEnd();
}

/** False if there is no sign of any level format. */
export function mayHoldLevels(text: string): boolean {
  return /[#*]|B.*B|^\s*</.test(text) || isCompact(text) || isGrid(text);
}

function readAnyKind(lines: readonly string[], fileName: string): Collection {
  const text = lines.join("\n"), plain = { title: fileName, credit: "" };
  if (/^\s*</.test(text)) {
    // A title or a mail address may be in angle brackets too.
    const isSlc = /^\s*<\?xml|<SokobanLevels[\s>]|<\/L>/.test(text);
    const asText = isSlc ? undefined : readTextCollection(lines, fileName);
    return asText?.levels.length ? asText : readSlc(text, fileName);
  }
  if (isCompact(text)) return { ...plain, levels: readCompact(lines, fileName) };
  if (isGrid(text)) return { ...plain, levels: readGrids(lines, fileName) };
  return readTextCollection(lines, fileName);
}

/**
 * Reads a level file, whose kind is told from its content. A level that cannot be played has an
 * `error`, and the rest still open. It throws if the file holds no level at all.
 */
export function readLevels(file: string, fileName: string): Collection {
  checkLength(file.length, fileName, "a level file", MAX_MEGABYTES);
  checkLength(
    file.length + countOf(file, "\t") * (TAB_STOP - 1),
    fileName,
    "a level file, with tabs as spaces,",
    MAX_MEGABYTES,
  );
  const written = linesOf(file, MAX_LINES + 1);
  if (written.length > MAX_LINES) {
    throw new Error(`${fileName} has too many lines: the most is ${MAX_LINES}`);
  }
  const lines = written.map(cleanLine);
  const collection = readAnyKind(lines, fileName);
  if (collection.levels.length > 0) return collection;
  throw new Error(
    `${fileName} holds no Sokoban level: a board is three or more rows such as #@$.#`,
  );
}
