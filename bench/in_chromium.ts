import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { denoResolver } from "../src/tools/deno_resolver.ts";
import { launchChromium } from "../tests/support/chromium.ts";
import type { Result } from "./measure.ts";

/** These headers give the page a fine-grained `performance.now`. */
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Runs a benchmark that `module` exports, in a page. */
export async function inChromium(
  module: string,
  name: string,
  gpu: "software" | "hardware",
): Promise<Result> {
  const entry = fileURLToPath(new URL(module, import.meta.url));
  const { outputFiles: [script] } = await esbuild.build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
    logLevel: "error",
    plugins: [denoResolver([entry], import.meta.dirname!)],
  });
  await esbuild.stop();
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen(): void {} },
    ({ url }) => {
      const [body, type] = basename(url) === "page.js"
        ? [script.text, "text/javascript"]
        : ["<!doctype html>", "text/html"];
      return new Response(body, { headers: { "content-type": type, ...ISOLATED } });
    },
  );
  const browser = await launchChromium(gpu);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.addr.port}/`);
    return await page.evaluate(
      `import("/page.js").then((page) => page.${name}(${gpu === "software"}))`,
    );
  } finally {
    await browser.close();
  }
}
