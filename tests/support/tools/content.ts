import { dirname } from "node:path";
import { encode } from "fast-png";
import { createRandom } from "../../../mod.ts";
import { project } from "./project.ts";

/** A PNG whose top left 16 by 16 pixels have one colour. Noise fills the rest, so that it is large. */
export function tilesPng(color: number, side = 96) {
  const random = createRandom(1), data = new Uint8Array(side * side * 3);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const value = pixel % side < 16 && pixel < 16 * side ? color : random.range(0, 0xffffff);
    data.set([value >> 16, value >> 8, value], pixel * 3);
  }
  return encode({ width: side, height: side, channels: 3, data });
}

export const MAP = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../tile sets/king's #1.tsx"/>
 <layer id="1" name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
</map>`;

export const TILESET = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="t" tilewidth="16" tileheight="16" tilecount="36" columns="6">
 <image source="art/100% gräs.png" width="96" height="96"/>
</tileset>`;

export const TILESET_FILE = "tile sets/king's #1.tsx", IMAGE_FILE = "tile sets/art/100% gräs.png";

/** A project with a map, whose tileset and image are in other folders and have awkward names. */
export async function mapProject(files: Record<string, string | Uint8Array>) {
  const dir = await project({});
  async function put(name: string, content: string | Uint8Array) {
    await Deno.mkdir(dirname(dir.file(name)), { recursive: true });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    await Deno.writeFile(dir.file(name), bytes);
  }
  const all = {
    "maps/one.tmx": MAP,
    [TILESET_FILE]: TILESET,
    [IMAGE_FILE]: tilesPng(0x01c803),
    ...files,
  };
  for (const [name, content] of Object.entries(all)) await put(name, content);
  return { ...dir, put };
}
