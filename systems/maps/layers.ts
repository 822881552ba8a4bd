// How a level's layers become the world's tile layers.
import type { World } from "../../src/core/world.ts";
import {
  type Block,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  type LayerInfo,
  type LevelInfo,
  TILE_NUMBER,
} from "../../src/maps/map.ts";
import { TILE_FLIP } from "../../src/render/tiles/tile.ts";
import { tileLayers } from "../tiles/tile_layers.ts";
import { Names } from "./names.ts";

/** What becomes one tile layer of the world. */
export interface Plane {
  readonly name: string;
  readonly blocks: readonly Block[];
  /** It holds an int grid's values, which are not drawn. */
  readonly isGrid: boolean;
}

export interface LevelLayer {
  /** No other layer of the level has it. */
  readonly name: string;
  readonly info: LayerInfo;
  readonly spriteLayer: number;
  readonly planes: readonly Plane[];
}

/** A map's cell as the world holds it. */
export function toTile(cell: number): number {
  return cell & TILE_NUMBER | (cell & FLIP_X ? TILE_FLIP.x : 0) |
    (cell & FLIP_Y ? TILE_FLIP.y : 0) | (cell & FLIP_DIAGONAL ? TILE_FLIP.diagonal : 0);
}

/** Sprites are on layer 0 unless told otherwise, so that is where the top object layer goes. */
export function arrangeLayers({ layers }: LevelInfo): LevelLayer[] {
  const top = layers.findLastIndex(({ kind }) => kind === "objects");
  const zero = top < 0 ? layers.length - 1 : top, names = new Names();
  const own = layers.map((info) => names.claim(info.name, info));
  return layers.map((info, i) => {
    const name = own[i], planes: Plane[] = [];
    if (info.kind === "tiles") {
      if (info.values) planes.push({ name, blocks: [info.values], isGrid: true });
      // Even an empty layer is there for rules to fill.
      for (const blocks of info.planes.length > 0 || info.values ? info.planes : [[]]) {
        planes.push({ name: planes[0] ? names.claim(name, blocks) : name, blocks, isGrid: false });
      }
    }
    return { name, info, spriteLayer: i - zero, planes };
  });
}

export function addLayer(world: World, level: LevelInfo, { info, planes }: LevelLayer): void {
  if (info.kind !== "tiles") return;
  for (const { name, blocks } of planes) {
    let x = 0, right = Math.ceil(level.pixelWidth / info.tileWidth);
    let y = 0, bottom = Math.ceil(level.pixelHeight / info.tileHeight);
    for (const block of blocks) {
      [x, right] = [Math.min(x, block.x), Math.max(right, block.x + block.width)];
      [y, bottom] = [Math.min(y, block.y), Math.max(bottom, block.y + block.height)];
    }
    const layer = tileLayers(world).add(name, {
      x,
      y,
      width: right - x,
      height: bottom - y,
      tileWidth: info.tileWidth / level.tileWidth,
      tileHeight: info.tileHeight / level.tileWidth,
    });
    for (const block of blocks) layer.load(block, block.cells.map(toTile));
  }
}
