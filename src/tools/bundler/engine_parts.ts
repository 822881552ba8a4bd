import { join } from "node:path";
import type { Plugin } from "esbuild";
import { installed } from "../installation.ts";
import { isInside, wayTo } from "../paths.ts";

const NAMESPACE = "quadrille-part";

/**
 * Some parts of the engine are fetched only on need, such as the Canvas 2D renderer. esbuild makes a
 * script for each set of parts that share code, and many small scripts compress badly. So each part
 * is made to import the whole engine, of which all that is used then stays in one script.
 */
export const keepEngineTogether: Plugin = {
  name: "engine-parts",
  setup(build): void {
    build.onResolve({ filter: /^\..*\.[jt]s$/ }, ({ path, importer, kind, resolveDir }) => {
      if (kind !== "dynamic-import" || !isInside(installed("src"), importer)) return undefined;
      if (isInside(installed("src/shell"), importer)) return undefined;
      const part = join(resolveDir, path);
      // The path shows in comments and source maps, so it is not this machine's.
      return { path: wayTo(installed("."), part), namespace: NAMESPACE };
    });
    build.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
      contents: `import ${JSON.stringify(installed("mod.ts"))};
        export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: installed("."),
    }));
  },
};
