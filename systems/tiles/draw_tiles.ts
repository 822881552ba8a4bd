import { describe } from "../../src/core/describe.ts";
import type { World } from "../../src/core/world.ts";
import type { TextCell, TileDrawing } from "../../src/render/look.ts";
import { LayerPainter } from "../../src/render/tiles/layer_painter.ts";
import type { LayerLook } from "../../src/render/tiles/looks.ts";
import { lookIn } from "../../src/render/tiles/tile_art.ts";
import { tileReader } from "./reader.ts";

/** For each cell of the field, the top tile under its middle. */
function topTiles(world: World, looks: readonly LayerLook[]): TextCell[] {
  const { width, height } = world.field, cells = new Array<TextCell>(width * height);
  for (const look of looks.toSorted((a, b) => (a.layer ?? 0) - (b.layer ?? 0)).reverse()) {
    const reader = "source" in look && tileReader(world, look.source);
    const { visible = true, alpha = 1, layer = 0, offsetX = 0, offsetY = 0 } = look;
    if (!reader || !visible || alpha <= 0) continue;
    for (let y = 0; y < height; y++) {
      const row = Math.floor((y + 0.5 - offsetY) / reader.tileHeight);
      for (let x = 0; x < width; x++) {
        if (cells[y * width + x]) continue;
        const column = Math.floor((x + 0.5 - offsetX) / reader.tileWidth);
        const tile = reader.at(column, row), key = reader.letters?.[tile] ?? tile;
        const inGrid = column >= 0 && row >= 0 && column < reader.width && row < reader.height;
        const sprite = (reader.letters ? inGrid : tile > 0) && lookIn(look.tileset, key)?.sprite;
        if (!sprite) continue;
        const name = typeof sprite === "string" ? sprite : sprite[0].sprite;
        cells[y * width + x] = { name, x, y, layer, alpha, width: 1, height: 1 };
      }
    }
  }
  return cells.filter(Boolean);
}

/**
 * Says how a game's tile layers and grids look, for its `tiles` option. Give a function where that
 * depends on the world, as when a run moves to another map. It must not change the world.
 */
export function drawTiles<Settings = unknown>(
  looks: readonly LayerLook[] | ((world: World, settings: Settings) => readonly LayerLook[]),
): TileDrawing<Settings> {
  function check(list: unknown): readonly LayerLook[] {
    if (Array.isArray(list)) return list;
    throw new TypeError(`drawTiles needs a list of layers' looks, not ${describe(list)}`);
  }
  const looksOf = (world: World, settings: Settings): readonly LayerLook[] =>
    check(typeof looks === "function" ? looks(world, settings) : looks);
  if (typeof looks !== "function") check(looks);
  return {
    open(world, atlas, settings) {
      const painter = new LayerPainter(world, atlas, tileReader);
      return (screen, passes) => painter.paint(looksOf(world, settings), screen, passes);
    },
    cells: (world, settings) => topTiles(world, looksOf(world, settings)),
  };
}
