// Finds the solid boxes of tile layers and grids. It reads the cells themselves, so there is no
// index to keep up to date, and a search costs its own area whatever the size of the map.
import { withRoom } from "../../core/arrays.ts";
import { type Field, loopSpans } from "../../core/field.ts";
import { toUnits, UNITS_PER_CELL } from "../../core/units.ts";

/** One tile of a tile layer, or one letter of a grid. */
export interface TilePlace {
  /** The name of the tile layer, or of the grid. */
  readonly layer: string;
  /** In that layer's own tiles. */
  readonly column: number;
  /** In that layer's own tiles. */
  readonly row: number;
}

/** What one tile blocks. */
export interface Shape {
  readonly oneWay: boolean;
  /** The left, top, right and bottom of each box, in tiles from the corner of the cell. */
  readonly sides: readonly number[];
}

/** A tile layer or a grid, as collision sees it. */
export interface SolidLayer {
  readonly name: string;
  /** The collision layers that it is on. */
  readonly bits: number;
  /** The corner of the cell (0, 0), in units. */
  readonly x: number;
  readonly y: number;
  /** In cells of the field. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The furthest that a box reaches out of its cell, in tiles. */
  readonly overhang: number;
  /** The columns and rows that `shapeAt` may be asked for, up to but not including the ends. */
  readonly firstColumn: number;
  readonly endColumn: number;
  readonly firstRow: number;
  readonly endRow: number;
  shapeAt(column: number, row: number): Shape | undefined;
}

/** The words of a box in a {@link BoxList}. A side plus 2 is the opposite side. */
export const LEFT = 0, TOP = 1, RIGHT = 2, BOTTOM = 3;
export const ONE_WAY = 4, LAYER = 5, COLUMN = 6, ROW = 7, WORDS = 8;

/** The boxes that a search found. `LAYER` is a place in {@link SolidCells.layers}. */
export class BoxList {
  words: Float64Array = new Float64Array(16 * WORDS);
  end = 0;
}

/** The solid cells of one world. On an axis that loops, those inside the field repeat. */
export class SolidCells {
  layers: readonly SolidLayer[] = [];
  readonly spanX: number;
  readonly spanY: number;

  constructor(readonly field: Field) {
    [this.spanX, this.spanY] = loopSpans(field);
  }

  /**
   * Fills `found` with the boxes on the layers in `mask` that share some area with this one, each
   * where it lies on that lap. They come layer by layer, in reading order. Lengths are in units.
   */
  search(
    left: number,
    top: number,
    right: number,
    bottom: number,
    mask: number,
    found: BoxList,
    stopAtSolid = false,
  ): void {
    const { layers, spanX, spanY } = this;
    const firstX = spanX && Math.floor(left / spanX), lastX = spanX && Math.ceil(right / spanX) - 1;
    const firstY = spanY && Math.floor(top / spanY), lastY = spanY && Math.ceil(bottom / spanY) - 1;
    found.end = 0;
    for (let index = 0; index < layers.length; index++) {
      if (!(layers[index].bits & mask)) continue;
      for (let lapY = firstY; lapY <= lastY; lapY++) {
        for (let lapX = firstX; lapX <= lastX; lapX++) {
          const x = lapX * spanX, y = lapY * spanY;
          if (this.#searchLap(index, x, y, left, top, right, bottom, found, stopAtSolid)) return;
        }
      }
    }
  }

  /** The tile that a found box belongs to. */
  placeOf({ words }: BoxList, at: number): TilePlace {
    const layer = this.layers[words[at + LAYER]].name;
    return { layer, column: words[at + COLUMN], row: words[at + ROW] };
  }

  /** Returns true if it stopped at a solid box. */
  #searchLap(
    index: number,
    lapX: number,
    lapY: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    found: BoxList,
    stopAtSolid: boolean,
  ): boolean {
    const layer = this.layers[index], { tileWidth, tileHeight, overhang } = layer;
    const { spanX, spanY } = this, x = lapX + layer.x, y = lapY + layer.y;
    if (spanX) left = Math.max(left, lapX), right = Math.min(right, lapX + spanX);
    if (spanY) top = Math.max(top, lapY), bottom = Math.min(bottom, lapY + spanY);
    const width = tileWidth * UNITS_PER_CELL, height = tileHeight * UNITS_PER_CELL;
    const firstColumn = Math.max(layer.firstColumn, Math.floor((left - x) / width - overhang));
    const firstRow = Math.max(layer.firstRow, Math.floor((top - y) / height - overhang));
    const endColumn = Math.min(layer.endColumn, (right - x) / width + overhang);
    const endRow = Math.min(layer.endRow, (bottom - y) / height + overhang);
    if (firstColumn >= endColumn || firstRow >= endRow) return false;
    for (let row = firstRow | 0; row < endRow; row++) {
      for (let column = firstColumn | 0; column < endColumn; column++) {
        const shape = layer.shapeAt(column, row);
        if (shape === undefined) continue;
        for (let i = 0, { sides } = shape; i < sides.length; i += 4) {
          const x0 = x + toUnits((column + sides[i + LEFT]) * tileWidth);
          const x1 = x + toUnits((column + sides[i + RIGHT]) * tileWidth);
          const y0 = y + toUnits((row + sides[i + TOP]) * tileHeight);
          const y1 = y + toUnits((row + sides[i + BOTTOM]) * tileHeight);
          if (x0 >= right || x1 <= left || y0 >= bottom || y1 <= top) continue;
          const at = found.end, words = found.words = withRoom(found.words, found.end += WORDS);
          words[at + LEFT] = spanX ? Math.max(x0, lapX) : x0;
          words[at + TOP] = spanY ? Math.max(y0, lapY) : y0;
          words[at + RIGHT] = spanX ? Math.min(x1, lapX + spanX) : x1;
          words[at + BOTTOM] = spanY ? Math.min(y1, lapY + spanY) : y1;
          words[at + ONE_WAY] = shape.oneWay ? 1 : 0;
          words[at + LAYER] = index;
          words[at + COLUMN] = column;
          words[at + ROW] = row;
          if (stopAtSolid && !shape.oneWay) return true;
        }
      }
    }
    return false;
  }
}

/** The place in the list of the first box that is solid on every side, or -1. */
export function firstSolid({ words, end }: BoxList): number {
  for (let at = 0; at < end; at += WORDS) if (!words[at + ONE_WAY]) return at;
  return -1;
}
