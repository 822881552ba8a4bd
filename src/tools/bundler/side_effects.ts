import { join } from "node:path";
import type { Plugin } from "esbuild";
import { installed } from "../installation.ts";
import { isInside } from "../paths.ts";

/** Importing these does nothing but define names. A Worker is an entry, so it is never dropped. */
const PURE = ["src/", "systems/", "components/", "games/", "entries/define_game.ts"].map(
  installed,
);

/** Lets esbuild drop those of our modules that a page does not use, as `sideEffects` does on npm. */
export const dropUnusedModules: Plugin = {
  name: "side-effects",
  setup(build): void {
    build.onResolve({ filter: /^\..*\.[jt]sx?$/ }, async ({ path: written, resolveDir }) => {
      if (!resolveDir) return undefined;
      const path = join(resolveDir, written);
      if (!PURE.some((place) => isInside(place, path))) return undefined;
      // A missing file is left to esbuild, which names the import and watches for the file.
      return await Deno.stat(path).then(() => ({ path, sideEffects: false }), () => undefined);
    });
  },
};
