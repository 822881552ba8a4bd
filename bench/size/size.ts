import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSite } from "../../src/tools/site.ts";
import { bundle } from "../bundle.ts";
import type { Figures } from "../measure.ts";

/** The page and the scripts that it names, which is all that it fetches where there is WebGPU. */
export async function size(): Promise<Figures> {
  const site = await buildSite(join(import.meta.dirname!, "one_sprite.ts"), false);
  const sizes = [...site].map(([name, text]) => [name, gzipSync(text).length] as const);
  const page = site.get("index.html") as string;
  const fetched = sizes.filter(([name]) => name === "index.html" || page.includes(name));
  const total = (files: typeof sizes): number => files.reduce((sum, [, bytes]) => sum + bytes, 0);
  return {
    unit: "bytes gzipped",
    ours: total(fetched),
    peers: { littlejs: gzipSync(await bundle("./size/one_sprite_littlejs.ts")).length },
    note: `${total(sizes)} with the parts that are fetched only on need; ${
      sizes.map(([name, bytes]) => `${name} ${bytes}`).join(", ")
    }`,
  };
}
