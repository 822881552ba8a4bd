// Apart from the reader, so that a page can tell a library export without loading that.
import { decode, MAX_FILE_BYTES } from "../../core/decode.ts";
import type { TextFile } from "../cabinet/editor_types.ts";

/** What a library export calls itself. */
export const LIBRARY_FORMAT = "quadrille-library";

/** A library export holds many files. */
const MAX_LIBRARY_BYTES = 256 * 2 ** 20;

export function isLibraryFile({ text }: TextFile): boolean {
  return new RegExp(`"format"\\s*:\\s*"${LIBRARY_FORMAT}"`).test(text);
}

/** The most bytes that a file which starts with `head` may have. */
export function sizeLimitOf(head: Uint8Array): number {
  return decode(head).includes(`"${LIBRARY_FORMAT}"`) ? MAX_LIBRARY_BYTES : MAX_FILE_BYTES;
}
