import { resolve } from "node:path";
import { type Plugin, transform } from "esbuild";
import { minify } from "terser";
import { installed } from "../installation.ts";
import { isInside } from "../paths.ts";

/** The comment that esbuild puts above each module of a bundle that is not minified. */
const MODULE_START = /^(?=\/\/ (?:.+\.[cm]?[jt]sx?|remote:.+|[^\s.]+)$)/im;

/** The three forms in which esbuild's `keepNames` gives a function or a class its name. */
const NAME_STATEMENT =
  /^ *(static \{\s*__name\(this, "[\w$#]+"\);\s*\}|__name\([\w$]+, "[\w$]+"\);)$/gm;
const NAME_EXPRESSION = /\/\* @__PURE__ \*\/ __name\(/g;

/** A built-in system is a function of the world alone. */
const SYSTEM = /^function (\w+)\(world\d*\)/gm;

const ENGINE = ["src/", "systems/", "components/", "entries/"].map(installed);

/**
 * Errors name systems by their functions, and an author's code may read names too, so a bundle keeps
 * them. Nothing reads those of the engine's other parts, which would be 6% of a small game.
 */
function dropEngineNames(code: string): string {
  return code.split(MODULE_START).map((module) => {
    const path = resolve(module.slice("// ".length, module.indexOf("\n")));
    const isEngine = !module.startsWith("// remote:") &&
      ENGINE.some((folder) => isInside(folder, path));
    if (!isEngine && !/[\\/]bitecs[\\/]/.test(path)) {
      return module;
    }
    const systems = [...module.matchAll(SYSTEM)].map(([, name]) => `__name(${name},`);
    return module
      .replace(
        NAME_STATEMENT,
        (line) => systems.some((start) => line.startsWith(start)) ? line : "",
      )
      .replace(NAME_EXPRESSION, "((f) => f)(");
  }).join("");
}

/** A module that esbuild has to wrap is filed under its path, which would tell of this machine. */
const WRAPPED_PATH = /(= __(?:commonJS|esm)\(\{\s*(?:async )?)"[^\n]+"(?=\()/g;

/** Minifies one script that esbuild has bundled with `keepNames`. Terser takes 3% more off. */
export async function minifyScript(script: string): Promise<string> {
  const { code } = await transform(dropEngineNames(script).replace(WRAPPED_PATH, "$1m"), {
    minify: true,
    format: "esm",
    target: "es2022",
  });
  const result = await minify(code, {
    module: true,
    ecma: 2020,
    // A function that is moved into its one caller is made anew at each call.
    compress: { passes: 2, reduce_funcs: false },
    format: { comments: /^!|@license|@preserve/ },
  });
  return result.code!;
}

/** Leaves the comments and spare spaces out of the engine's shaders. */
export const trimShaders: Plugin = {
  name: "trim",
  setup(build): void {
    build.onLoad({ filter: /\.wgsl$/ }, async ({ path }) => {
      if (!isInside(installed("src"), path)) return undefined;
      const contents = (await Deno.readTextFile(path))
        .replace(/\/\/.*/g, "")
        .replace(/\s+/g, " ")
        .replace(/ ?([(){}[\],;:]| [=*/] ) ?/g, (_, mark) => mark.trim());
      return { contents, loader: "text" };
    });
  },
};
