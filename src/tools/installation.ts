import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path in the copy of Quadrille that is running. */
export function installed(path: string): string {
  return join(fileURLToPath(new URL("../..", import.meta.url)), path);
}

/** As {@link installed}, for a module named by its source. A packed copy may run as JavaScript. */
export function installedModule(path: string): string {
  return installed(path.replace(/\.ts$/, extname(new URL(import.meta.url).pathname)));
}
