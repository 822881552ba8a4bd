import { dirname } from "node:path";
import type { BuildOptions } from "esbuild";
import { carryFiles } from "./carry_files.ts";
import { compilerOptionsOf } from "../deno_config.ts";
import { denoResolver } from "./deno_resolver.ts";
import { keepEngineTogether } from "./engine_parts.ts";
import type { SeparateFiles } from "./file_store.ts";
import { installed } from "../installation.ts";
import { isInside } from "../paths.ts";
import { dropUnusedModules } from "./side_effects.ts";

/** What a page holds beside its entry. */
export interface PageParts {
  /** The inspector, and a reload that keeps the place. */
  readonly devTools: boolean;
  /** The shell, which plays a default export. A page that has none is smaller without it. */
  readonly shell: boolean;
  /** Receives the large files that the page refers to. Without it, they go in the script. */
  readonly separate?: SeparateFiles;
}

/**
 * How to bundle a page for `entry`, an absolute path. If its default export is a game or a cabinet,
 * the page plays that; otherwise the module is the page's own script. The result is `main.js`.
 */
export function bundleOptions(entry: string, parts: PageParts): BuildOptions {
  const shell = installed("entries/shell.ts"),
    devTools = parts.devTools ? [installed("entries/dev_tools.ts")] : [];
  // The arcade builds in any folder, even one whose deno.json does not link us.
  const project = isInside(installed("games/arcade"), entry) ? installed(".") : Deno.cwd();
  // Under `dev` it is not yet known whether the entry needs the shell, so it is fetched only if so.
  const playDefault = `
    ${
    parts.devTools
      ? `const play = async (...given) => (await import(${JSON.stringify(shell)})).play(...given);`
      : `import { play } from ${JSON.stringify(shell)};`
  }
    const subject = Reflect.get(entry, "default"), game = subject?.game ?? subject;
    if (game?.systems) document.title = subject.title ?? game.name;
    export const playing = game?.systems && play(subject, document.querySelector("main"));`;
  const contents = `
    ${devTools.map((path) => `import ${JSON.stringify(path)};`).join("")}
    import * as entry from ${JSON.stringify(entry)};
    export * from ${JSON.stringify(entry)};
    ${parts.shell ? playDefault : "const playing = false;"}
    QUADRILLE_DEV: {
    const named = Object.keys(entry).find((name) => entry[name]?.drawSprites || entry[name]?.game?.drawSprites);
    if (!playing && named && !document.querySelector("main *")) {
      document.querySelector("main").dataset.hint = "To play it here, make the game the default export: export default " + named + ";";
    }}`;
  return {
    entryPoints: { main: "quadrille:page" },
    outdir: dirname(entry),
    bundle: true,
    splitting: true,
    format: "esm",
    // Errors and the inspector name systems by their functions.
    keepNames: true,
    target: "es2022",
    ...compilerOptionsOf(entry).experimentalDecorators === true &&
      { tsconfigRaw: { compilerOptions: { experimentalDecorators: true } } },
    write: false,
    logLevel: "silent",
    plugins: [
      {
        name: "page",
        setup(build): void {
          build.onResolve(
            { filter: /^quadrille:page$/ },
            () => ({ path: "page", namespace: "quadrille" }),
          );
          build.onLoad(
            { filter: /^/, namespace: "quadrille" },
            () => ({ contents, resolveDir: dirname(entry) }),
          );
        },
      },
      carryFiles({ project, workers: true, separate: parts.separate }),
      keepEngineTogether,
      dropUnusedModules,
      denoResolver([entry, shell, ...devTools, installed("mod.ts")], project),
    ],
  };
}

const ICON = "data:image/svg+xml," +
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 7 7'><path d='M0 0h7v7H0z' fill='%2314152b'/>" +
  "<path d='M1 1h2v2H1zM4 4h2v2H4z' fill='%23ffd45e'/><path d='M4 1h2v2H4zM1 4h2v2H1z' fill='%2341a6f6'/></svg>";

/**
 * For a page in another site's frame. Any click gives the game the keys, even one beside its canvas or
 * on a button that refuses the focus. A key that nothing here has a use for must not scroll that site.
 */
const FRAME_SCRIPT = `
  if (parent != self) {
    addEventListener("click", () => {
      focus();
      if (document.activeElement == document.body) document.querySelector("canvas[tabindex]")?.focus();
    }, true);
    addEventListener("keydown", (event) => {
      const { code } = event, [target] = event.composedPath();
      const scrolls = (box) => box && (
        (!box.parentElement || /auto|scroll/.test(getComputedStyle(box).overflowY)) &&
        (/Up|Home/.test(code) ? box.scrollTop : box.scrollHeight - box.clientHeight - box.scrollTop > 1) ||
        scrolls(box.parentElement));
      if (
        /^(Arrow|Space|Page|Home|End)/.test(code) && !event.altKey &&
        !target.closest("input,textarea,select,[contenteditable]" + (code == "Space" ? ",button,summary" : "")) &&
        (/Left|Right/.test(code) || !scrolls(target))
      ) event.preventDefault();
    });
  }`.replace(/\s*([^\w\s"])\s*/g, "$1");

/** The page around a bundle. `scripts` is HTML, and goes in as it is. */
export function pageHtml(scripts: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Quadrille</title>
<link rel="icon" href="${ICON}">
<style>body { margin: 0; background: #14152b; color: #f4f1e8; } main { height: 100dvh; }
main:empty::before { content: attr(data-hint); display: block; padding: 24px; font: 16px monospace; }</style>
<main></main>
<script>addEventListener("error", ({ message }) => message && (document.querySelector("main").dataset.hint = "The game could not start. " + message.replace(/^Uncaught \\w*Error: /, "")));${FRAME_SCRIPT}</script>
<noscript>This game needs JavaScript.</noscript>
${scripts}
</html>
`;
}
