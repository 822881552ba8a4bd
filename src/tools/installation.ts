import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path in the copy of Quadrille that is running. */
export function installed(path: string): string {
  return join(fileURLToPath(new URL("../..", import.meta.url)), path);
}
