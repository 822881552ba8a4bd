function encodingOf(bytes: Uint8Array): string | undefined {
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe || first > 0 && second === 0) return "utf-16le";
  if (first === 0xfe && second === 0xff || first === 0 && second > 0) return "utf-16be";
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  return start.match(/^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i)?.[1];
}

const MEGABYTE = 2 ** 20;
/** Far above real use, and low enough that a file is decoded and refused in little memory. */
export const MAX_FILE_BYTES = 32 * MEGABYTE;
/** How much of a file is read to find which size limit it has. */
export const HEAD_BYTES = 128;

/** Throws before a file that is too large is read. */
export function checkFileSize(size: number, fileName: string, most: number): void {
  if (size > most) {
    throw new RangeError(`${fileName} is too large: the most is ${most / MEGABYTE} MB`);
  }
}

export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A file's text. It honours a byte order mark or an XML declaration; otherwise tries UTF-8, then Windows-1252. */
export function decodeText(bytes: Uint8Array, fileName: string): string {
  const text = decode(bytes);
  if (!/\S/.test(text)) throw new Error(`${fileName} is empty`);
  if (text.slice(0, 1000).includes("\0")) {
    throw new Error(`${fileName} is not text${text.startsWith("PK") ? ": unzip it first" : ""}`);
  }
  return text;
}
