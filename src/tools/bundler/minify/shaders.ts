import type { Plugin } from "esbuild";
import { installed } from "../../installation.ts";
import { isInside, pathKey } from "../../paths.ts";

/** No author's code is joined to this shader, so its names are its own. */
const SELF_CONTAINED = pathKey(installed("src/render/gpu/quads.wgsl"));

const DECLARED = /(?<=\b(?:let|var|const|fn|struct) )\w+|\w+(?=:)/g;
/** A name, unless it is an attribute or a built-in value. */
const NAME = /(?<!@|@builtin\()\b[a-z]\w*/gi;
const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4})$/;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

function withoutSpaces(shader: string): string {
  return shader
    .replace(/\/\/.*/g, "")
    .replace(/\s+/g, " ")
    // An operator keeps its spaces if another follows, since the two could read as one.
    .replace(/ ([-+*/%&|=!<>]{1,2}) (?=[\w(])/g, "$1")
    .replace(/ ?([(){}[\],;:]) ?/g, "$1");
}

function withShortNames(shader: string): string {
  const taken = new Set(shader.match(NAME));
  const free = ["", "0", "1"].flatMap((digit) => LETTERS.map((letter) => letter + digit))
    .filter((name) => !taken.has(name) && !SWIZZLE.test(name));
  const declared = [...new Set(shader.match(DECLARED))].filter((name) => !SWIZZLE.test(name));
  const short = new Map(declared.map((name, i) => [name, free[i]]));
  return shader.replace(NAME, (name) => short.get(name) ?? name);
}

/** Minifies the engine's shaders. */
export const trimShaders: Plugin = {
  name: "trim",
  setup(build): void {
    build.onLoad({ filter: /\.wgsl$/ }, async ({ path }) => {
      if (!isInside(installed("src"), path)) return undefined;
      const shader = withoutSpaces(await Deno.readTextFile(path));
      const contents = pathKey(path) === SELF_CONTAINED ? withShortNames(shader) : shader;
      return { contents, loader: "text" };
    });
  },
};
