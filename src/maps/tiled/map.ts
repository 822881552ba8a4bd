import * as v from "valibot";
import { describe } from "../../core/describe.ts";
import { nameOfFile } from "../../core/files.ts";
import type { Rect } from "../../core/geometry.ts";
import { check, COLOR, FLAG, LIST, NUMBER, or, TEXT, whole } from "../fields.ts";
import { MAX_LEVEL_SIDE, MAX_TILE_SIDE } from "../limits.ts";
import type { LayerInfo, LevelInfo, MapFile } from "../map.ts";
import type { Reading } from "../reading.ts";
import type { Node } from "./document.ts";
import { LayerReader } from "./layers.ts";
import { propertiesOf } from "./properties.ts";
import { Tilesets } from "./tilesets.ts";

const KIND = v.object({ orientation: or(TEXT, "orthogonal"), infinite: or(FLAG, false) });
const SIZE = v.object({ width: whole(1, MAX_LEVEL_SIDE), height: whole(1, MAX_LEVEL_SIDE) });
const MAP = v.object({
  tilewidth: whole(1, MAX_TILE_SIDE),
  tileheight: whole(1, MAX_TILE_SIDE),
  renderorder: v.nullish(
    v.picklist(["right-down", "right-up", "left-down", "left-up"]),
    "right-down",
  ),
  backgroundcolor: v.nullish(COLOR),
  parallaxoriginx: or(NUMBER, 0),
  parallaxoriginy: or(NUMBER, 0),
  tilesets: LIST,
  layers: LIST,
});

/** Tiled keeps chunks of this side, whatever size it saves them in, and none that is empty. */
const CHUNK = 16;

/** The cells that the layers' chunks cover, if there are any. */
function boundsOf(layers: readonly LayerInfo[], place: string): Rect | undefined {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const layer of layers) {
    for (const { x, y, width, cells } of layer.kind === "tiles" ? layer.planes[0] : []) {
      for (let i = 0; i < cells.length; i++) {
        if (cells[i] === 0) continue;
        const column = x + i % width & -CHUNK, row = y + Math.floor(i / width) & -CHUNK;
        left = Math.min(left, column);
        top = Math.min(top, row);
        right = Math.max(right, column + CHUNK);
        bottom = Math.max(bottom, row + CHUNK);
      }
    }
  }
  if (left > right) return undefined;
  const size = { width: right - left, height: bottom - top };
  return { x: left, y: top, ...check(SIZE, size, `${place}, the bounds of its chunks`) };
}

export async function readTiled(reading: Reading, url: URL, root: Node): Promise<MapFile> {
  const place = nameOfFile(url), { orientation, infinite } = check(KIND, root, place);
  if (orientation !== "orthogonal") {
    throw new Error(
      `${place}: its orientation is ${
        describe(orientation)
      }, and only orthogonal maps are supported`,
    );
  }
  const map = check(MAP, root, place), { tilewidth: tileWidth, tileheight: tileHeight } = map;
  // An infinite map's own size means little.
  const size = infinite && !v.is(SIZE, root) ? { width: 1, height: 1 } : check(SIZE, root, place);
  const grid = { tileWidth, tileHeight }, tilesets = new Tilesets(reading, grid);
  await tilesets.readAll(url, map.tilesets, place);
  const reader = new LayerReader(reading, url, tilesets, { ...grid, ...size, infinite });
  await reader.read(map.layers, place);
  const properties = propertiesOf(root, place, reading.budget);
  await reader.unpack();
  const bounds = infinite && boundsOf(reader.layers, place) || { x: 0, y: 0, ...size };

  const origin = { x: bounds.x * tileWidth, y: bounds.y * tileHeight };
  const layers = reader.layers.map((layer): LayerInfo => {
    if (layer.kind !== "tiles") {
      return { ...layer, offset: { x: layer.offset.x - origin.x, y: layer.offset.y - origin.y } };
    }
    const blocks = layer.planes[0].filter(({ cells }) => cells.some(Boolean)).map((block) => ({
      ...block,
      x: block.x - bounds.x,
      y: block.y - bounds.y,
    }));
    return { ...layer, planes: [blocks] };
  });
  const level: LevelInfo = {
    name: place.replace(/^.*\/|\.[^./]*$/g, ""),
    world: "",
    origin,
    pixelWidth: bounds.width * tileWidth,
    pixelHeight: bounds.height * tileHeight,
    ...grid,
    background: map.backgroundcolor?.rgb,
    parallaxOrigin: { x: map.parallaxoriginx - origin.x, y: map.parallaxoriginy - origin.y },
    renderOrder: map.renderorder,
    properties,
    layers,
  };
  const { tiles } = tilesets, classes = [...tiles.values()].flatMap((tile) => tile.classes);
  return { format: "Tiled", levels: [level], tiles, classes, warnings: [...reading.warnings] };
}
