import { Buffer } from "node:buffer";
import { basename, relative } from "node:path";
import * as esbuild from "esbuild";
import { bundleOptions, pageHtml } from "./bundler/bundle.ts";
import type { SeparateFiles } from "./bundler/file_store.ts";
import { reportErrors, reportWarnings } from "./bundler/messages.ts";
import { minifyScripts } from "./bundler/minify/scripts.ts";
import { plainBitecs } from "./bundler/minify/plain_bitecs.ts";
import { trimShaders } from "./bundler/minify/shaders.ts";
import { sourceOf } from "./bundler/sources.ts";

/** A site's files by name, with the page last. */
export type Site = ReadonlyMap<string, string | Uint8Array>;

/** Hears what an author should know of a build that worked. */
type Warn = (report: string) => void;

/** From disk, or in a sandbox with no CORS header, the browser would only show an empty page. */
const NOT_LOADED =
  "document.querySelector('main').dataset.hint = 'The game could not be loaded.' + " +
  "(self.origin == 'null' ? ' Here it needs a build with --single-file.' : '')";

async function hasDefaultExport(entry: string): Promise<boolean> {
  const source = await sourceOf({ path: entry, namespace: "file", pluginData: undefined });
  if (!source) throw new Error(`${entry} is not a module of JavaScript or TypeScript`);
  const { metafile } = await esbuild.build({
    stdin: { ...source, sourcefile: relative(".", entry) },
    format: "esm",
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  return Object.values(metafile.outputs).some(({ exports }) => exports.includes("default"));
}

function inlineScript(code: string): string {
  // `</script` would end the element early, and `<script` after `<!--` would stop it from ending.
  // No escape is right in strings, raw templates and patterns alike, so such code goes in encoded.
  if (!/<\/?script/i.test(code)) return `<script type="module">${code}</script>`;
  const encoded = Buffer.from(code).toString("base64");
  return `<script type="module" src="data:text/javascript;base64,${encoded}"></script>`;
}

/** The scripts that `main` imports, directly or not, before it can start. */
function eagerParts(main: string, { outputs }: esbuild.Metafile): string[] {
  const found = new Set(Object.keys(outputs).filter((path) => basename(path) === main));
  for (const script of found) {
    for (const { path, kind, external } of outputs[script].imports) {
      if (kind === "import-statement" && !external) found.add(path);
    }
  }
  return [...found].slice(1).map((path) => basename(path));
}

async function bundleSite(
  entry: string,
  singleFile: boolean,
  warn: Warn,
  tags: string,
): Promise<Site> {
  const separate: SeparateFiles = new Map();
  const options = bundleOptions(entry, {
    devTools: false,
    shell: await hasDefaultExport(entry),
    separate: singleFile ? undefined : separate,
  });
  const { outputFiles = [], metafile, warnings } = await esbuild.build({
    ...options,
    metafile: true,
    plugins: [plainBitecs, ...options.plugins!, trimShaders],
    // What follows this label only helps an author, who meets it under `dev` and in tests.
    dropLabels: ["QUADRILLE_DEV"],
    splitting: !singleFile,
    // Named by content, so that no cache can pair a new page with an old script.
    entryNames: "[name]-[hash]",
    chunkNames: "part-[hash]",
  });
  warn(await reportWarnings(warnings));
  const bundled = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  if ([...bundled.keys()].some((name) => !name.endsWith(".js"))) {
    throw new Error('A page cannot import a style sheet: import it with { type: "text" }');
  }
  const first = [...bundled.keys()].find((name) => name.startsWith("main-"))!;
  // esbuild writes a part for each `import()` that it saw, even in code that it then dropped.
  const used = new Set([first]);
  for (const name of used) {
    for (const other of bundled.keys()) if (bundled.get(name)!.includes(other)) used.add(other);
  }
  const entries = Object.entries(metafile.outputs).filter(([, { entryPoint }]) => entryPoint);
  const scripts = await minifyScripts(
    new Map([...used].map((name) => [name, bundled.get(name)!])),
    entries.map(([path]) => basename(path)),
  );
  const names = [...scripts.keys()], [main] = names;
  if (singleFile) {
    return new Map([["index.html", pageHtml(tags + inlineScript(scripts.get(main)!))]]);
  }
  // Named in the page, the parts that it always needs are fetched beside it, and not after it.
  const early = eagerParts(first, metafile).map((name) =>
    `<link rel="modulepreload" href="./${names[[...used].indexOf(name)]}">`
  );
  const loads = [
    ...early,
    `<script type="module" src="./${main}" onerror="${NOT_LOADED}"></script>`,
  ];
  const code = [...scripts.values()].join("");
  const files = [...separate].filter(([name]) => code.includes(name)).sort(([a], [b]) =>
    a < b ? -1 : 1
  );
  return new Map<string, string | Uint8Array>([...files, ...scripts, [
    "index.html",
    pageHtml(tags + loads.join("\n")),
  ]]);
}

/** Bundles and minifies the page for `entry`, an absolute path. It writes nothing. `tags` is HTML for the page. */
export async function buildSite(
  entry: string,
  singleFile: boolean,
  warn: Warn = () => {},
  tags = "",
): Promise<Site> {
  try {
    return await bundleSite(entry, singleFile, warn, tags);
  } catch (error) {
    const { errors } = error as Partial<esbuild.BuildFailure>;
    if (!errors) throw error;
    throw new Error(`The build failed.\n\n${(await reportErrors(errors)).trimEnd()}`);
  } finally {
    await esbuild.stop();
  }
}
