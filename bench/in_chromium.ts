import { basename } from "node:path";
import { launchChromium } from "../tests/support/browser/chromium.ts";
import { bundle } from "./bundle.ts";
import type { Figures } from "./measure.ts";

/** These headers give the page a fine-grained `performance.now`. */
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Runs a benchmark that frames/page.ts exports, in a page. `ROUNDS=20` in the environment cuts it short. */
export async function inChromium(
  name: string,
  gpu: "software" | "hardware" | "none",
): Promise<Figures> {
  const script = await bundle("./frames/page.ts");
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen(): void {} },
    ({ url }) => {
      const [body, type] = basename(url) === "page.js"
        ? [script, "text/javascript"]
        : ["<!doctype html>", "text/html"];
      return new Response(body, { headers: { "content-type": type, ...ISOLATED } });
    },
  );
  const browser = await launchChromium(gpu);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.addr.port}/?rounds=${Deno.env.get("ROUNDS") ?? ""}`);
    return await page.evaluate(
      `import("/page.js").then((page) => page.${name}(${gpu === "software"}))`,
    );
  } finally {
    await browser.close();
  }
}
