// Thousands of boxes may be added in a frame, and thousands tested, so neither goes over a box's
// tiles. Adding one only puts +1 or -1 at its four corners. `resolve` then sums those across and down,
// which gives the number of boxes over each tile. It also builds a summed-area table of the damaged
// tiles, from which four look-ups tell whether a box touches any.
import type { Rect } from "../../core/geometry.ts";

const TILE_BITS = 3;

/** The parts of a picture that must be drawn again, in tiles of 8 pixels. */
export class Damage {
  readonly #columns: number;
  readonly #rows: number;
  /** Each box's corners, with signs, so that adding a box of any size costs the same. */
  readonly #corners: Int32Array;
  /** How many damaged tiles lie above and to the left of each corner of a tile. */
  readonly #sums: Int32Array;
  /** After `resolve`: the damaged stretches of each row. */
  runs: Rect[] = [];
  #any = false;

  constructor(readonly width: number, readonly height: number) {
    this.#columns = (width - 1 >> TILE_BITS) + 2;
    this.#rows = (height - 1 >> TILE_BITS) + 2;
    this.#corners = new Int32Array(this.#columns * this.#rows);
    this.#sums = new Int32Array(this.#columns * this.#rows);
  }

  add(left: number, top: number, right: number, bottom: number): void {
    if (!this.shows(left, top, right, bottom)) return;
    const x = Math.max(0, left) >> TILE_BITS,
      endX = (Math.min(this.width, right) - 1 >> TILE_BITS) + 1;
    const y = Math.max(0, top) >> TILE_BITS,
      endY = (Math.min(this.height, bottom) - 1 >> TILE_BITS) + 1;
    const corners = this.#corners, stride = this.#columns;
    corners[y * stride + x]++;
    corners[y * stride + endX]--;
    corners[endY * stride + x]--;
    corners[endY * stride + endX]++;
    this.#any = true;
  }

  /** Whether a box covers any of the picture. */
  shows(left: number, top: number, right: number, bottom: number): boolean {
    return Math.max(0, left) < Math.min(this.width, right) &&
      Math.max(0, top) < Math.min(this.height, bottom);
  }

  /** Turns the boxes added since the last call into `runs`, and readies `touches`. */
  resolve(): void {
    const runs: Rect[] = this.runs = [];
    if (!this.#any) return;
    const corners = this.#corners, sums = this.#sums, stride = this.#columns;
    for (let row = 0; row < this.#rows - 1; row++) {
      for (
        let column = 0, at = row * stride, boxes = 0, tiles = 0, start = -1;
        column < stride;
        column++, at++
      ) {
        corners[at + stride] += corners[at];
        boxes += corners[at];
        sums[at + stride] = sums[at] + tiles;
        if (boxes > 0) {
          tiles++;
          if (start < 0) start = column;
        } else if (start >= 0) {
          const x = start << TILE_BITS, y = row << TILE_BITS;
          const width = Math.min(this.width, column << TILE_BITS) - x;
          runs.push({ x, y, width, height: Math.min(1 << TILE_BITS, this.height - y) });
          start = -1;
        }
      }
    }
    corners.fill(0);
    this.#any = false;
  }

  touches(left: number, top: number, right: number, bottom: number): boolean {
    if (!this.shows(left, top, right, bottom)) return false;
    const x = Math.max(0, left) >> TILE_BITS,
      endX = (Math.min(this.width, right) - 1 >> TILE_BITS) + 1;
    const y = Math.max(0, top) >> TILE_BITS,
      endY = (Math.min(this.height, bottom) - 1 >> TILE_BITS) + 1;
    const sums = this.#sums, stride = this.#columns;
    return sums[endY * stride + endX] - sums[endY * stride + x] - sums[y * stride + endX] +
        sums[y * stride + x] > 0;
  }
}
