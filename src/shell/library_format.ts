import type { TextFile } from "./makers.ts";

export const LIBRARY_FORMAT = "quadrille-library";

/** Apart from the reader, so that a page can tell such a file without loading it. */
export function isLibraryFile({ text }: TextFile): boolean {
  return new RegExp(`"format"\\s*:\\s*"${LIBRARY_FORMAT}"`).test(text);
}
