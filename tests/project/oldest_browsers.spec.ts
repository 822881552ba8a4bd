import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import ts from "typescript";
import config from "../../deno.json" with { type: "json" };
import {
  OLDEST,
  type Use,
  usesInProgram,
  usesInScript,
  usesInStyles,
} from "../support/browser/compat.ts";
import { ROOT } from "../support/tools/dev_server.ts";
import { deno, folder } from "../support/tools/project.ts";

/** What is used only where it is found, or harms nothing where it is not, and what happens there. */
const OPTIONAL: Record<string, string> = {
  "Navigator.gpu": "Canvas 2D draws, and nothing else of WebGPU is reached",
  "OffscreenCanvasRenderingContext2D.textRendering": "letters are spaced by whole pixels",
  "HTMLCanvasElement.oncontextrestored": "the browser never wipes a canvas",
  "Navigator.share": "a room has no Share button",
  "Clipboard.write": "writeText is used",
  "ClipboardItem": "writeText is used",
  "forced-color-adjust": "the browser forces no colours",
  "font-family: ui-monospace": "the next family is used",
  "Error.captureStackTrace": "fzstd asks first",
  "URL.canParse": "valibot asks first",
  "Symbol.dispose": "signals sets a key of no use",
};

const EXPORTS = Object.entries(config.exports);
/** All that a page may load: the entries but for those of the command line, of the relay and of tests. */
const ENTRIES = [
  ...EXPORTS.filter(([name]) => !["./cli", "./relay", "./testing"].includes(name)).map(([, path]) =>
    path
  ),
  "games/arcade/main.ts",
  "games/sokoban/solver_worker.ts",
  "entries/dev_tools.ts",
  "src/tools/bundler/page_files.ts",
].map((path) => ROOT + path.replace("./", ""));

const programOf = (files: string[]) =>
  ts.createProgram(files, {
    strict: true,
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.Preserve,
    paths: Object.fromEntries(
      EXPORTS.map(([name, to]) => [config.name + name.slice(1), [ROOT + to]]),
    ),
  });
const program = programOf(ENTRIES),
  isOurs = (file: string) => file.startsWith(ROOT) && !file.includes("node_modules");
const sources = program.getSourceFiles().filter(({ fileName }) => isOurs(fileName));
const imported = (pattern: RegExp) =>
  sources.flatMap(({ fileName, text }) =>
    Array.from(text.matchAll(pattern), ([, name]) => ({ name, from: fileName }))
  );

const tooNew = (uses: Use[]) =>
  uses.filter(({ feature }) => !Object.hasOwn(OPTIONAL, feature) && !feature.startsWith("GPU"))
    .map(({ feature, place, needs }) => `${place.replace(ROOT, "")}: ${feature} needs ${needs}`);
const featuresOf = (uses: Use[]) => uses.map(({ feature }) => feature);

/** Whether the oldest browsers could not parse a script, so that esbuild would rewrite it. */
async function hasNewSyntax(code: string, loader: esbuild.Loader = "js") {
  const target = Object.entries(OLDEST).map((pair) => pair.join(""));
  // They lack only the latest Unicode's properties, and a build leaves no import of text.
  const supported = { "regexp-unicode-property-escapes": true, "import-attributes": true };
  const [newest, oldest] = await Promise.all(
    [["esnext"], target].map((target) => esbuild.transform(code, { loader, target, supported })),
  );
  return newest.code !== oldest.code;
}

Deno.test("the page's code uses nothing that the oldest browsers lack", () => {
  assert.ok(sources.length > 300);
  assert.deepEqual(tooNew(usesInProgram(program, isOurs)), []);
});

Deno.test("nor do its styles", () => {
  const sheets = imported(/from "([^"]+\.css)"/g)
    .map(({ name, from }) => fileURLToPath(new URL(name, `file://${from}`)));
  assert.ok(sheets.length > 10);
  const uses = sheets.flatMap((path) => usesInStyles(Deno.readTextFileSync(path), path));
  assert.deepEqual(tooNew(uses), []);
});

Deno.test("nor do its libraries, or its syntax", async () => {
  const names = new Set(imported(/(?:from |import\()"([@a-z][^":]*)"/g).map(({ name }) => name));
  const libraries = [...names].filter((name) => !name.startsWith(config.name));
  assert.ok(libraries.includes("bitecs") && libraries.includes("fontkit"));
  await using dir = await folder({
    "all.ts": libraries.map((name, i) => `export * as l${i} from "${name}";`).join("\n"),
  });
  const bundled = await deno(
    ["bundle", "--platform=browser", "--config", `${ROOT}deno.json`, dir.file("all.ts")],
  );
  assert.equal(bundled.code, 0, bundled.err);
  try {
    assert.deepEqual(tooNew(usesInScript(bundled.out, "a library")), []);
    assert.ok(!await hasNewSyntax(bundled.out));
    for (const { fileName, text } of sources) {
      assert.ok(!await hasNewSyntax(text, fileName.endsWith("x") ? "tsx" : "ts"), fileName);
    }
    assert.ok(await hasNewSyntax("{ using a = b(); }") && await hasNewSyntax("/[a--b]/v.test(c)"));
  } finally {
    await esbuild.stop();
  }
});

Deno.test("the check finds each kind of newer feature", async () => {
  const code = `new Response("").bytes(); AbortSignal.any([]); Promise.withResolvers();
    Array.fromAsync([]); Map.groupBy([], String); new Set().values().map(String);
    new Set().union(new Set()); document.body.ariaOwnsElements = []; new Intl.DurationFormat();
    Object.assign(document.body, { popover: "auto" }); requestIdleCallback(() => {});
    for await (const _ of new Blob().stream()); [1].toSorted().findLast(Boolean);`;
  await using dir = await folder({ "new.ts": code });
  assert.deepEqual(
    featuresOf(usesInProgram(programOf([dir.file("new.ts")]), (file) => file.startsWith(dir.path))),
    [
      "Response.bytes",
      "AbortSignal.any",
      "Promise.withResolvers",
      "Array.fromAsync",
      "Map.groupBy",
      "Iterator.map",
      "Set.union",
      "Element.ariaOwnsElements",
      "Intl.DurationFormat",
      "HTMLElement.popover",
      "requestIdleCallback",
      "for await over a stream",
    ],
  );
  assert.deepEqual(
    featuresOf(usesInScript("Object.groupBy(a.union(b).at(new Float16Array))", "")),
    ["Object.groupBy", "Float16Array", ".union()"],
  );
  const styles = "a:open { user-select: none; color: light-dark(red, blue); i { top: 1rcap; } }";
  assert.deepEqual(featuresOf(usesInStyles(styles, "")), [
    ":open",
    "user-select",
    "light-dark()",
    'nested "i"',
    "rcap",
  ]);
});

Deno.test("the manual states those browsers", () => {
  const { chrome, firefox, safari } = OLDEST,
    page = Deno.readTextFileSync(`${ROOT}docs/browsers.md`);
  assert.ok(page.includes(`Chrome and Edge ${chrome}, Firefox ${firefox} and Safari ${safari}`));
});
