// Runs a module in JavaScriptCore's shell, which has the language but no web platform.
import assert from "node:assert/strict";
import * as esbuild from "esbuild";
import { denoResolver } from "../../../src/tools/bundler/deno_resolver.ts";
import { ROOT } from "../tools/dev_server.ts";
import { folder } from "../tools/project.ts";

/** Just enough for the real readers of maps and sheets. An address is a path. */
const PLATFORM = `
globalThis.URL = class {
  hash = "";
  constructor(path, base = "") {
    this.href = this.pathname = (base.href ?? base).replace(/[^/]*$/, "") + (path.href ?? path);
  }
};
globalThis.TextDecoder = class {
  decode(bytes) {
    return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  }
};`;

/** Files are read by the shell. It cannot unpack pixels, which no rule reads, so they stay blank. */
const readsFiles: esbuild.Plugin = {
  name: "jsc-files",
  setup(build) {
    build.onLoad({ filter: /src\/core\/files\.ts$/ }, async ({ path }) => ({
      loader: "ts",
      contents: (await Deno.readTextFile(path)).replace(
        "export async function loadFile",
        "async function _",
      ) +
        `export const loadFile = async (url) => readFile(url.pathname, "binary");`,
    }));
    build.onLoad({ filter: /src\/render\/art\/inflate\.ts$/ }, () => ({
      contents: "export const inflate = async (_, size) => new Uint8Array(size);",
    }));
  },
};

/** Returns the JSON that `entry` prints. Its modules find their files in the folder `content`. */
export async function runInJsc(entry: string, content?: string) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [ROOT + entry],
    bundle: true,
    format: "esm",
    write: false,
    plugins: [...content ? [readsFiles] : [], denoResolver([ROOT + entry], ROOT)],
    ...content &&
      { banner: { js: PLATFORM }, define: { "import.meta.url": JSON.stringify(ROOT + content) } },
    logLevel: "error",
  });
  await esbuild.stop();
  await using dir = await folder({ "main.mjs": outputFiles[0].text });
  const { stdout, stderr } = await new Deno.Command(Deno.env.get("JSC") ?? "jsc", {
    args: ["-m", dir.file("main.mjs")],
  }).output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(out.startsWith("{"), out + err);
  return JSON.parse(out);
}
