import { join } from "node:path";
import type { Plugin } from "esbuild";
import { installed } from "../installation.ts";

const NAMESPACE = "quadrille-part";

/**
 * Some parts of the engine are fetched only on need, such as the Canvas 2D renderer. esbuild makes a
 * script for each set of parts that share code, and many small scripts compress badly. So each part
 * is made to import the whole engine, of which all that is used then stays in one script.
 */
export const keepEngineTogether: Plugin = {
  name: "engine-parts",
  setup(build): void {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, importer, kind, resolveDir }) => {
      const isEngine = importer.startsWith(installed("src/")) &&
        !importer.startsWith(installed("src/shell/"));
      if (kind !== "dynamic-import" || !isEngine) return undefined;
      const part = join(resolveDir, path);
      // The path shows in comments and source maps, so it is not this machine's.
      return { path: part.slice(installed(".").length), namespace: NAMESPACE };
    });
    build.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
      contents: `import "./mod.ts"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: installed("."),
    }));
  },
};
