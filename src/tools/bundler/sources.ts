import { Buffer } from "node:buffer";
import { extname } from "node:path";
import type { Loader, OnLoadArgs } from "esbuild";
import { compilerOptionsOf } from "../deno_config.ts";
import { type GraphModule, isRemote } from "./deno_graph.ts";

/** The namespace of modules that come from an address. Each has its `GraphModule` as `pluginData`. */
export const REMOTE = "remote";

/** A module as esbuild should parse it. */
export interface Source {
  readonly contents: string;
  readonly loader: Loader;
}

/** By Deno's name for a kind of module, or by a file's ending. */
const LOADERS: Readonly<Record<string, Loader | "wasm">> = {
  javascript: "js",
  js: "js",
  mjs: "js",
  cjs: "js",
  jsx: "jsx",
  typescript: "ts",
  ts: "ts",
  mts: "ts",
  cts: "ts",
  tsx: "tsx",
  wasm: "wasm",
  // Deno runs a file with no ending as TypeScript.
  "": "ts",
};

/** Deno's cache keeps a response's headers in a last line of the file. */
const CACHE_NOTE = "\n// denoCacheMetadata=";

export async function remoteBytes({ specifier, local }: GraphModule): Promise<Uint8Array> {
  if (!local) return (await fetch(specifier)).bytes();
  const bytes = Buffer.from(await Deno.readFile(local)), end = bytes.lastIndexOf(CACHE_NOTE);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

/** esbuild has one set of JSX options for a build, but a workspace has one for each member. */
function jsxPragmas(place: string, code: string): string {
  if (/@jsxImportSource\s/.test(code)) return "@jsxRuntime automatic";
  if (isRemote(place) || /@jsx(Runtime)?\s/.test(code)) return "";
  const { jsx, jsxImportSource = "react", jsxFactory, jsxFragmentFactory } = compilerOptionsOf(
    place,
  );
  if (/^(react-jsx|precompile)/.test(String(jsx))) {
    return `@jsxRuntime automatic @jsxImportSource ${jsxImportSource}`;
  }
  return (jsxFactory ? `@jsx ${jsxFactory} ` : "") +
    (jsxFragmentFactory ? `@jsxFrag ${jsxFragmentFactory}` : "");
}

/** Deno imports WebAssembly as a module, which browsers cannot yet do. */
function wasmModule(bytes: Uint8Array): string {
  const module = new WebAssembly.Module(bytes as Uint8Array<ArrayBuffer>), quote = JSON.stringify;
  const sources = [...new Set(WebAssembly.Module.imports(module).map((each) => each.module))];
  return [
    ...sources.map((source, i) => `import * as from${i} from ${quote(source)};`),
    `const { instance } = await WebAssembly.instantiate(
      Uint8Array.from(atob("${Buffer.from(bytes).toString("base64")}"), (c) => c.charCodeAt(0)),
      { ${sources.map((source, i) => `${quote(source)}: from${i}`)} });`,
    ...WebAssembly.Module.exports(module).map(({ name }, i) =>
      `const to${i} = instance.exports[${quote(name)}]; export { to${i} as ${quote(name)} };`
    ),
  ].join("\n");
}

/** The code of a module on disk or at an address, or nothing if it is data. */
export async function sourceOf(
  { path, namespace, pluginData }: Pick<OnLoadArgs, "path" | "namespace" | "pluginData">,
): Promise<Source | undefined> {
  const remote: GraphModule | undefined = namespace === REMOTE ? pluginData : undefined;
  const loader = LOADERS[(remote?.mediaType ?? extname(path).slice(1)).toLowerCase()];
  if (!loader) return undefined;
  const bytes = remote ? await remoteBytes(remote) : await Deno.readFile(path);
  if (loader === "wasm") return { contents: wasmModule(bytes), loader: "js" };
  const code = new TextDecoder().decode(bytes);
  // At the end, where they move no line.
  const pragmas = loader.endsWith("x") ? `\n/* ${jsxPragmas(path, code)} */` : "";
  return { contents: code + pragmas, loader };
}
