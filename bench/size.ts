import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSite } from "../src/tools/site.ts";
import { bundle } from "./bundle.ts";
import type { Figures } from "./measure.ts";

/** Every file that `build` writes counts, whether or not a page with WebGPU fetches it. */
export async function size(): Promise<Figures> {
  const site = await buildSite(join(import.meta.dirname!, "one_sprite.ts"), false);
  const sizes = [...site].map(([name, text]) => [name, gzipSync(text).length] as const);
  return {
    unit: "bytes gzipped",
    ours: sizes.reduce((sum, [, bytes]) => sum + bytes, 0),
    peers: { littlejs: gzipSync(await bundle("./one_sprite_littlejs.ts")).length },
    note: sizes.map(([name, bytes]) => `${name} ${bytes}`).join(", "),
  };
}
