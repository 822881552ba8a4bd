// Beyond what any minifier does, a build drops the names of the engine's functions, drops the methods
// that a page cannot reach, and shortens the engine's internal properties. Each step must leave an
// author's code alone, so each needs to know which file a piece of the bundle came from. It learns
// that from the comment that esbuild puts above each module. Code with no such comment counts as an
// author's, so if esbuild changes its output, pages grow and the test of their size fails, but they
// still work. Patterns of text are tried only on the engine's modules, never on an author's.
import { createHash } from "node:crypto";
import { transform } from "esbuild";
import { minify } from "terser";
import { installed } from "../../installation.ts";
import { isInside } from "../../paths.ts";
import { mountsStayInside } from "./mount_access.ts";
import { isPlainBitecs } from "./plain_bitecs.ts";
import { shortenExports, shortProperties } from "./short_names.ts";
import { edited, parseScript, type Script } from "./syntax.ts";
import { dropUnusedMethods } from "./unused_methods.ts";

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
  return parseScript(code).sections.map(({ path, code: module }) => {
    const isEngine = isPlainBitecs(module) ||
      path && ENGINE.some((folder) => isInside(folder, path));
    if (!isEngine) return module;
    const systems = [...module.matchAll(SYSTEM)].map(([, name]) => `__name(${name},`);
    return dropDeclaredParameters(module)
      .replace(
        NAME_STATEMENT,
        (line) => systems.some((start) => line.startsWith(start)) ? line : "",
      )
      .replace(NAME_EXPRESSION, "((f) => f)(");
  }).join("");
}

/** How esbuild writes `constructor(readonly a)`: it sets `this.a` first, and then declares it. */
const CONSTRUCTOR = /^( {2}constructor\(.*\n(?: {4}.*\n)* {2}\}\n)((?: {2}\w+;\n)+)/gm;

/** A field that its constructor sets need not be declared too. */
function dropDeclaredParameters(module: string): string {
  return module.replace(
    CONSTRUCTOR,
    (_, constructor: string, fields: string) =>
      constructor + fields.replace(
        / {2}(\w+);\n/g,
        (line, name) => constructor.includes(`\n    this.${name} = `) ? "" : line,
      ),
  );
}

/** A module that esbuild has to wrap is filed under its path, which would tell of this machine. */
function dropWrappedPaths(script: Script): Script {
  const paths = script.program.body
    .flatMap((node) => node.type === "VariableDeclaration" ? node.declarations : [])
    .flatMap(({ init }) => {
      if (init?.type !== "CallExpression" || init.callee.type !== "Identifier") return [];
      const [modules] = init.arguments, isWrapper = /^__(commonJS|esm)$/.test(init.callee.name);
      return isWrapper && modules?.type === "ObjectExpression" ? modules.properties : [];
    });
  return edited(script, paths.filter((it) => it.type === "Property").map(({ key }) => [key, "m"]));
}

/** esbuild renames the properties, and terser, which takes 3% more off, does the rest. */
async function minifyScript(script: string, names: Record<string, string>): Promise<string> {
  const { code } = await transform(script, {
    // Not `minifySyntax`: it works out `0.93 ** 17` to other last digits than JavaScript does.
    minifyIdentifiers: true,
    minifyWhitespace: true,
    treeShaking: true,
    mangleProps: new RegExp(`^(${Object.keys(names).join("|")})$`),
    mangleCache: names,
    format: "esm",
    target: "es2022",
  });
  const result = await minify(code, {
    module: true,
    ecma: 2020,
    compress: {
      passes: 2,
      // A function that is moved into its one caller is made anew at each call.
      reduce_funcs: false,
      // A property may be read only for what its getter does.
      pure_getters: false,
    },
    format: { comments: /^!|@license|@preserve/ },
  }).catch(() => ({ code })); // It refuses some valid code, such as String.raw`\u{`.
  return result.code!;
}

/** What is minified away from a script depends on the others, so its name must depend on theirs. */
function renamed(names: readonly string[], codes: readonly string[]): Map<string, string> {
  const all = createHash("sha256").update(codes.join()).digest("hex");
  const rename = (name: string): string => {
    const hash = createHash("sha256").update(all + name).digest("hex").slice(0, 8).toUpperCase();
    return name.replace(/\w+(?=\.js$)/, hash);
  };
  const relink = (code: string): string =>
    names.reduce((text, name) => text.replaceAll(name, rename(name)), code);
  return new Map(names.map((name, i) => [rename(name), relink(codes[i])]));
}

/**
 * Minifies a page's scripts, which esbuild has bundled with `keepNames`. `entries` names those that
 * the page or an `import()` asks for. The result is in the same order, under new names.
 */
export async function minifyScripts(
  bundled: ReadonlyMap<string, string>,
  entries: readonly string[],
): Promise<Map<string, string>> {
  const names = [...bundled.keys()];
  const parsed = [...bundled.values()].map(dropEngineNames).map(parseScript).map(dropWrappedPaths);
  const opened = parsed.filter((_, i) => entries.includes(names[i]));
  const needed = mountsStayInside(parsed, opened) ? dropUnusedMethods(parsed) : parsed;
  const short = shortProperties(needed);
  const linked = shortenExports(
    new Map(names.map((name, i) => [name, needed[i]])),
    names.filter((name) => !entries.includes(name)),
  );
  return renamed(names, await Promise.all(linked.map(({ code }) => minifyScript(code, short))));
}
