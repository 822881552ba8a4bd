import { QT_SIDE } from "../settings.ts";
import { DECIMAL, INTEGER, tokensOf } from "./tokens.ts";

/** The originals' kinds of file. */
export type SnakeFileKind = "config" | "map" | "record" | "last" | "qtsave";

/** Enough to tell the kinds apart: only a save or a record has more. */
const ENOUGH_TOKENS = 100;
const ENOUGH_TEXT = 50_000;
const NAME = /^[\p{L}\p{N}_-]{1,255}$/u;

/** Tells a file by its shape, loosely, so that one with a bad value still reaches its reader. */
export function kindOfSnakeFile(text: string): SnakeFileKind | undefined {
  const words: string[] = [], counts = new Map<number, number>();
  for (const token of tokensOf(text.slice(0, ENOUGH_TEXT))) {
    counts.set(token.line, (counts.get(token.line) ?? 0) + 1);
    if (words.push(token.text) === ENOUGH_TOKENS) break;
  }
  const shape = [...counts.values()], [first, second, third] = shape;
  // A decimal comma counts as a number here, so that the file's reader can report it.
  const numbers = words.filter((word) => DECIMAL.test(word.replace(",", "."))).length;
  const numeric = numbers > words.length / 2;

  if (words.length === 6 && numbers === 6 && first !== 2) return "config";
  if (first === 1 && second === 1 && NAME.test(words[0]) && NAME.test(words[1])) {
    if (words.length === 2) return "last";
    if (third >= 3 && INTEGER.test(words[2])) return "record";
  }
  if (!numeric) return undefined;
  if (first === 2 && second >= QT_SIDE / 2) return "qtsave";
  if (first === 2 && second === 4) return "map";
  if (first === 1 && second === 1 && third === 1 && words.length <= 7) return "config";
  // The originals ignore where lines break, so if the lines do not tell, the count of tokens does.
  if (!words.every((word) => INTEGER.test(word))) return undefined;
  if (words.length === 7 + 2 * Number(words[6])) return "map";
  const isGrid = words.length === ENOUGH_TOKENS && words.slice(2).every((w) => /^[0-4]$/.test(w));
  return isGrid ? "qtsave" : undefined;
}
