import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { denoResolver } from "../src/tools/bundler/deno_resolver.ts";

/** A module of this folder and all that it imports, as one minified script. */
export async function bundle(module: string): Promise<string> {
  const entry = fileURLToPath(new URL(module, import.meta.url));
  const { outputFiles: [script] } = await esbuild.build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
    logLevel: "error",
    plugins: [denoResolver([entry], import.meta.dirname!)],
  }).finally(esbuild.stop);
  return script.text;
}
