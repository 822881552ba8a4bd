import { LIBRARY_FORMAT } from "../../core/decode.ts";
import type { TextFile } from "../cabinet/editor_types.ts";

/** Apart from the reader, so that a page can tell such a file without loading it. */
export function isLibraryFile({ text }: TextFile): boolean {
  return new RegExp(`"format"\\s*:\\s*"${LIBRARY_FORMAT}"`).test(text);
}
