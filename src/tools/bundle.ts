import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuildOptions } from "esbuild";
import { denoResolver } from "./deno_resolver.ts";
import { inlineWorkers } from "./inline_workers.ts";

/** A module of this package. In a packed copy they end in .js, and so does this file. */
function ownModule(path: string): string {
  return fileURLToPath(new URL(path + import.meta.url.slice(-3), import.meta.url));
}

/**
 * How to bundle a page for `entry`, an absolute path. If its default export is a game or a cabinet,
 * the page plays that; otherwise the module is the page's own script. The result is `main.js`.
 */
export function bundleOptions(entry: string, withDevTools: boolean): BuildOptions {
  const shell = ownModule("../../shell"),
    devTools = withDevTools ? [ownModule("../../dev_tools")] : [];
  const contents = `
    ${devTools.map((path) => `import ${JSON.stringify(path)};`).join("")}
    import * as entry from ${JSON.stringify(entry)};
    export * from ${JSON.stringify(entry)};
    const subject = Reflect.get(entry, "default"), game = subject?.game ?? subject;
    export const playing = game?.systems && import(${JSON.stringify(shell)}).then(({ play }) => {
      document.title = subject.title ?? game.name;
      return play(subject, document.querySelector("main"));
    });
    const named = Object.keys(entry).find((name) => entry[name]?.drawSprites || entry[name]?.game?.drawSprites);
    if (!playing && named && !document.querySelector("main *")) {
      document.querySelector("main").dataset.hint = "To play it here, make the game the default export: export default " + named + ";";
    }`;
  const resolver = denoResolver([entry, shell, ...devTools]);
  return {
    entryPoints: { main: "quadrille:page" },
    outdir: dirname(entry),
    bundle: true,
    splitting: true,
    format: "esm",
    // Errors and the inspector name systems by their functions.
    keepNames: true,
    target: "es2022",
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
      inlineWorkers(resolver),
      resolver,
    ],
  };
}

const ICON = "data:image/svg+xml," + encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 7 7"><path d="M0 0h7v7H0z" fill="#14152b"/>' +
    '<path d="M1 1h2v2H1zM4 4h2v2H4z" fill="#ffd45e"/><path d="M4 1h2v2H4zM1 4h2v2H1z" fill="#41a6f6"/></svg>',
);

/** The page around a bundle. `scripts` is HTML of our own making, never a user's text. */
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
<noscript>This game needs JavaScript.</noscript>
${scripts}
</html>
`;
}
