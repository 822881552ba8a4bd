import type { IdSet } from "../core/arrays.ts";
import { cellOfUnits, onLoop, UNITS_PER_CELL } from "../core/units.ts";
import { SpatialHash } from "./spatial_hash.ts";

/** Boxes in the hash's tiers below this one mark their cells: those of up to 8 cells a side. */
const MARKED_TIERS = 4;
const MARKED_SIDE = UNITS_PER_CELL << MARKED_TIERS - 1;
/** Odd and large, so that rows of cells fall on different bits in a table of any size. */
const ROW_STRIDE = 0x1e37_79b1;
/** The table is made again once more than one bit in this many is set. */
const SPARSENESS = 16;
/** An engine can fold a constant of the same module into its code, but not an imported one. */
const CELL = UNITS_PER_CELL;

/** The cell that holds a coordinate, on a loop of `cells` if that is above 0. */
function cellOn(units: number, cells: number): number {
  const cell = (units - (CELL - 1 & units >> 31) | 0) / CELL | 0;
  return cells === 0 || (cell >= 0 && cell < cells) ? cell : onLoop(cell, cells) | 0;
}

function bitAt(bits: Int32Array, place: number): number {
  return bits[place >> 5 & bits.length - 1] >> place & 1;
}

/**
 * A `SpatialHash` for boxes that seldom change and are searched often. Most searches find nothing,
 * and a table with a bit for each covered cell tells so several times as fast as the hash can.
 * Cells share bits, and a box that goes leaves its bits set: both cost time, but lose no box.
 */
export class StillBoxes {
  readonly #hash: SpatialHash;
  /** The lengths in cells of the axes that are loops, or 0. */
  readonly #columns: number;
  readonly #rows: number;
  #bits = new Int32Array(32);
  #bitsSet = 0;
  #anyLarge = false;

  /** An axis with a span above 0 is a loop of that length, in whole cells. */
  constructor(spanX: number, spanY: number) {
    this.#hash = new SpatialHash(spanX, spanY);
    this.#columns = cellOfUnits(spanX);
    this.#rows = cellOfUnits(spanY);
  }

  clear(): void {
    this.#hash.clear();
    this.#anyLarge = false;
    this.#bits.fill(this.#bitsSet = 0);
  }

  set(id: number, x: number, y: number, width: number, height: number): void {
    this.#hash.set(id, x, y, width, height);
    this.#mark(id);
    if (this.#bitsSet * SPARSENESS > this.#bits.length * 32) this.#markAfresh();
  }

  remove(id: number): void {
    this.#hash.remove(id);
  }

  /** Adds to `found` each box that shares some area with this one. */
  search(x: number, y: number, width: number, height: number, found: IdSet): void {
    const clear = width <= CELL && height <= CELL
      ? !this.#cornersMarked(x, y, width, height)
      : width <= MARKED_SIDE && height <= MARKED_SIDE &&
        !this.#visitCells(x, y, width, height, false);
    if (!clear) this.#hash.search(x, y, width, height, found);
    else if (this.#anyLarge) this.#hash.search(x, y, width, height, found, MARKED_TIERS);
  }

  /** A box that fits a cell covers only the cells of its corners, which takes no loop to check. */
  #cornersMarked(x: number, y: number, width: number, height: number): boolean {
    const bits = this.#bits, columns = this.#columns, rows = this.#rows;
    const left = cellOn(x, columns), right = cellOn(x + width - 1 | 0, columns);
    const top = Math.imul(cellOn(y, rows), ROW_STRIDE);
    const bottom = Math.imul(cellOn(y + height - 1 | 0, rows), ROW_STRIDE);
    return (bitAt(bits, top + left | 0) | bitAt(bits, top + right | 0) |
      bitAt(bits, bottom + left | 0) | bitAt(bits, bottom + right | 0)) !== 0;
  }

  #mark(id: number): void {
    const { x, y, width, height } = this.#hash;
    if (width[id] > MARKED_SIDE || height[id] > MARKED_SIDE) this.#anyLarge = true;
    else this.#visitCells(x[id], y[id], width[id], height[id], true);
  }

  /** Whether any of a box's cells was marked. With `mark`, they all are afterwards. */
  #visitCells(x: number, y: number, width: number, height: number, mark: boolean): boolean {
    const bits = this.#bits, mask = bits.length - 1, columns = this.#columns;
    const first = cellOfUnits(x), last = cellOfUnits(x + width - 1);
    let any = 0;
    for (let row = cellOfUnits(y), end = cellOfUnits(y + height - 1); row <= end; row++) {
      const start = Math.imul(onLoop(row, this.#rows), ROW_STRIDE);
      for (let column = first; column <= last; column++) {
        const place = start + onLoop(column, columns) | 0, word = place >> 5 & mask;
        const bit = 1 << place, old = bits[word] & bit;
        any |= old;
        if (!mark || old) continue;
        bits[word] |= bit;
        this.#bitsSet++;
      }
    }
    return any !== 0;
  }

  /** Drops the marks of boxes that have gone, and grows the table unless that left ample room. */
  #markAfresh(): void {
    const hash = this.#hash, idLimit = hash.x.length;
    for (let words = this.#bits.length;; words *= 2) {
      // With a word for every few ids, so many marks come between two scans as to pay for them.
      if (words * 4 < idLimit) continue;
      this.#bits = new Int32Array(words);
      this.#bitsSet = 0;
      for (let id = 1; id < idLimit; id++) if (hash.has(id)) this.#mark(id);
      if (this.#bitsSet * SPARSENESS * 2 <= words * 32) return;
    }
  }
}
