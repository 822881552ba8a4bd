import { TokenReader } from "./tokens.ts";

/** The config and the map that a file refers to. */
export interface SnakeNames {
  configName: string;
  mapName: string;
}

const LONGEST_NAME = 64;
/** The longest file name that common file systems allow. */
const LONGEST_READ = 255;
/** `q` cancels the original's prompts, and Windows keeps the others for devices. */
const RESERVED = /^(q|con|prn|aux|nul|com\d|lpt\d)$/i;

export function readNames(reader: TokenReader): SnakeNames {
  const name = (what: string): string => reader.word(what, ({ length }) => length <= LONGEST_READ);
  return { configName: name("a config's name"), mapName: name("a map's name") };
}

/** Reads SnakeFoP's `last.txt`. */
export function readLast(text: string, fileName: string): SnakeNames {
  const reader = new TokenReader(text, fileName), names = readNames(reader);
  reader.end();
  return names;
}

/**
 * A name of ASCII letters, digits and `_`, as SnakeFoP wants. Accents are dropped, and letters of
 * other scripts become their code points, so that different names mostly stay different.
 */
export function originalName(name: string): string {
  const plain = name.trim().normalize("NFKD").replace(/(?<=[a-z])\p{M}+/giu, "").normalize("NFC")
    .replace(/[\s\p{P}]+/gu, (gap) => /^_+$/.test(gap) ? gap : "_")
    .replace(/\W/gu, (sign) => sign < "\x80" ? "_" : `u${sign.codePointAt(0)!.toString(16)}`)
    .slice(0, LONGEST_NAME);
  return RESERVED.test(plain) ? `${plain}_` : plain || "unnamed";
}
