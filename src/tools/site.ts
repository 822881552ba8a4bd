import { Buffer } from "node:buffer";
import { basename } from "node:path";
import * as esbuild from "esbuild";
import { bundleOptions, pageHtml } from "./bundle.ts";

/** A site's files by name, with the page last. */
export type Site = ReadonlyMap<string, string>;

async function hasDefaultExport(entry: string): Promise<boolean> {
  const { metafile } = await esbuild.build({
    entryPoints: [entry],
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

async function bundleSite(entry: string, singleFile: boolean): Promise<Site> {
  const { outputFiles = [] } = await esbuild.build({
    ...bundleOptions(entry, { devTools: false, shell: await hasDefaultExport(entry) }),
    minify: true,
    splitting: !singleFile,
    // Named by content, so that no cache can pair a new page with an old script.
    entryNames: "[name]-[hash]",
    chunkNames: "part-[hash]",
  });
  const scripts = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const styleSheet = [...scripts.keys()].find((name) => !name.endsWith(".js"));
  if (styleSheet) {
    throw new Error('A page cannot import a style sheet: import it with { type: "text" }');
  }
  const main = [...scripts.keys()].find((name) => name.startsWith("main-"))!;
  // esbuild writes a part for each `import()` that it saw, even in code that it then dropped.
  const used = new Set([main]);
  for (const name of used) {
    for (const other of scripts.keys()) if (scripts.get(name)!.includes(other)) used.add(other);
  }
  for (const name of scripts.keys()) if (!used.has(name)) scripts.delete(name);
  return singleFile
    ? new Map([["index.html", pageHtml(inlineScript(scripts.get(main)!))]])
    : scripts.set("index.html", pageHtml(`<script type="module" src="./${main}"></script>`));
}

/** Bundles and minifies the page for `entry`, an absolute path. It writes nothing. */
export async function buildSite(entry: string, singleFile: boolean): Promise<Site> {
  try {
    return await bundleSite(entry, singleFile);
  } catch (error) {
    const { errors } = error as Partial<esbuild.BuildFailure>;
    if (!errors) throw error;
    // An error from a plugin comes with our own stack trace, which is of no use to an author.
    const messages = errors.map((each) => ({
      ...each,
      pluginName: "",
      notes: each.detail ? [] : each.notes,
    }));
    const report = await esbuild.formatMessages(messages, { kind: "error" });
    throw new Error(`The build failed.\n\n${report.join("").trimEnd()}`);
  } finally {
    await esbuild.stop();
  }
}
