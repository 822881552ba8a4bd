import { decodeText } from "@quadrille/core";
import type { Collection } from "./collection.ts";
import { readSlc } from "./slc.ts";
import { readTextCollection } from "./text_collection.ts";
import { isCompact, isGrid, readCompact, readGrids } from "./waffle.ts";

/** Far above the largest published collection, and small enough to refuse at once. */
const MAX_FILE_BYTES = 16 * 2 ** 20;
const TAB_STOP = 8;

/** Undoes what web pages and editors do to spaces. */
function cleanLine(line: string): string {
  return line.replace(/[\u00a0\u2007\u202f]/g, " ").replace(/[\ufeff\u200b]/g, "")
    .split("\t").reduce((left, part) => left + " ".repeat(TAB_STOP - left.length % TAB_STOP) + part)
    .trimEnd();
}

/**
 * Reads a level file, whose kind is told from its content. A level that cannot be played has an
 * `error`, and the rest still open. It throws if the file holds no level at all.
 */
export function readLevels(file: Uint8Array | string, fileName: string): Collection {
  if (file.length > MAX_FILE_BYTES) {
    throw new Error(
      `${fileName} is too large: a level file is at most ${MAX_FILE_BYTES / 2 ** 20} MB`,
    );
  }
  const lines = (typeof file === "string" ? file : decodeText(file)).split(/\r\n?|\n/).map(
    cleanLine,
  );
  const text = lines.join("\n"), plain = { title: fileName, credit: "" };
  const collection = /^\s*</.test(text)
    ? readSlc(text, fileName)
    : isCompact(text)
    ? { ...plain, levels: readCompact(lines, fileName) }
    : isGrid(text)
    ? { ...plain, levels: readGrids(lines, fileName) }
    : readTextCollection(lines, fileName);
  if (collection.levels.length > 0) return collection;
  throw new Error(
    `${fileName} holds no Sokoban level: a board is three or more rows such as #@$.#`,
  );
}
