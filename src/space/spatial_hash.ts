import { type IdSet, withRoom } from "../core/arrays.ts";
import { onLoop, UNITS_PER_CELL } from "../core/units.ts";

/** Odd and large, so that rows of cells fall on different buckets in a table of any size. */
const ROW_STRIDE = 92_821;

/** A line is searched in stretches of this many squares. */
const LINE_STEP = 2;

/** The boxes no larger than `size`, each filed under the one square that holds its corner. */
interface Tier {
  readonly size: number;
  /** The first id in each bucket, or 0. Its length is a power of two. */
  buckets: Int32Array;
  count: number;
}

/**
 * Finds the boxes that overlap a box, in whole units. Each tier doubles the square of the one
 * before, so a long wall is filed once and slows no search among small boxes. Ids start at 1.
 */
export class SpatialHash {
  x: Int32Array = new Int32Array(16);
  y: Int32Array = new Int32Array(16);
  width: Int32Array = new Int32Array(16);
  height: Int32Array = new Int32Array(16);
  /** By id: the tier's number plus 1, or 0 if the id is absent. */
  #tierOf = new Uint8Array(16);
  #column = new Int32Array(16);
  #row = new Int32Array(16);
  #next = new Int32Array(16);
  #previous = new Int32Array(16);
  #tiers: Tier[] = [];

  /** An axis with a span above 0 is a loop of that length. */
  constructor(readonly spanX: number, readonly spanY: number) {}

  has(id: number): boolean {
    return id < this.#tierOf.length && this.#tierOf[id] !== 0;
  }

  /** The corner and the size of the square that a box is filed under. */
  squareOf(id: number): [x: number, y: number, size: number] {
    const { size } = this.#tiers[this.#tierOf[id] - 1];
    return [this.#column[id] * size, this.#row[id] * size, size];
  }

  clear(): void {
    this.#tierOf.fill(0);
    this.#tiers = [];
  }

  set(id: number, x: number, y: number, width: number, height: number): void {
    if (id >= this.#tierOf.length) this.#grow(id + 1);
    this.x[id] = x = onLoop(x, this.spanX);
    this.y[id] = y = onLoop(y, this.spanY);
    this.width[id] = width;
    this.height[id] = height;

    let level = 0, size = UNITS_PER_CELL;
    for (; size < width || size < height; size *= 2) level++;
    const column = Math.floor(x / size), row = Math.floor(y / size);
    if (this.#tierOf[id] === level + 1 && this.#column[id] === column && this.#row[id] === row) {
      return;
    }
    this.remove(id);
    while (this.#tiers.length <= level) {
      const size = UNITS_PER_CELL << this.#tiers.length;
      this.#tiers.push({ size, buckets: new Int32Array(4), count: 0 });
    }
    const tier = this.#tiers[level];
    if (++tier.count * 2 > tier.buckets.length) this.#rehash(tier);
    this.#tierOf[id] = level + 1;
    this.#column[id] = column;
    this.#row[id] = row;
    this.#link(tier.buckets, id);
  }

  remove(id: number): void {
    if (!this.has(id)) return;
    const tier = this.#tiers[this.#tierOf[id] - 1];
    const next = this.#next[id], previous = this.#previous[id];
    if (previous) this.#next[previous] = next;
    else tier.buckets[bucketOf(tier.buckets, this.#column[id], this.#row[id])] = next;
    if (next) this.#previous[next] = previous;
    tier.count--;
    this.#tierOf[id] = 0;
  }

  /**
   * Adds to `found` each box that shares some area with this one. Touching is not enough. Tiers
   * below `firstTier` are left out; tier 0 has the boxes that fit a cell.
   */
  search(x: number, y: number, width: number, height: number, found: IdSet, firstTier = 0): void {
    const tiers = this.#tiers;
    for (let level = firstTier; level < tiers.length; level++) {
      if (tiers[level].count > 0) this.#searchLaps(tiers[level], x, y, width, height, found);
    }
  }

  /**
   * Adds to `found` each box within `margin` of a line, and some more that lie near it. It costs the
   * squares that the line crosses, where a search of the box around it would cost that whole area.
   */
  searchLine(x: number, y: number, dx: number, dy: number, margin: number, found: IdSet): void {
    for (const tier of this.#tiers) {
      if (tier.count === 0) continue;
      const needed = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1) / (tier.size * LINE_STEP));
      // With fewer boxes than steps, it is quicker to look at them all.
      const steps = needed > tier.count ? 1 : needed, stepX = dx / steps, stepY = dy / steps;
      const width = Math.ceil(Math.abs(stepX)) + 2 * margin + 1;
      const height = Math.ceil(Math.abs(stepY)) + 2 * margin + 1;
      for (let step = 0; step < steps; step++) {
        const left = Math.floor(x + stepX * step + Math.min(0, stepX)) - margin;
        const top = Math.floor(y + stepY * step + Math.min(0, stepY)) - margin;
        this.#searchLaps(tier, left, top, width, height, found);
      }
    }
  }

  #searchLaps(tier: Tier, x: number, y: number, width: number, height: number, found: IdSet): void {
    const { spanX, spanY } = this;
    x = onLoop(x, spanX);
    y = onLoop(y, spanY);
    // On a loop, either box may hang over the far edge and so reappear at the near one.
    const firstX = spanX && x + width > spanX ? -1 : 0, lastX = spanX && x < tier.size ? 1 : 0;
    const firstY = spanY && y + height > spanY ? -1 : 0, lastY = spanY && y < tier.size ? 1 : 0;
    for (let lapY = firstY; lapY <= lastY; lapY++) {
      for (let lapX = firstX; lapX <= lastX; lapX++) {
        const left = x + lapX * spanX, top = y + lapY * spanY;
        this.#searchTier(tier, left, top, left + width, top + height, found);
      }
    }
  }

  #searchTier(
    tier: Tier,
    left: number,
    top: number,
    right: number,
    bottom: number,
    found: IdSet,
  ): void {
    const { size, buckets } = tier, lastBucket = buckets.length - 1;
    const { x, y, width, height } = this, next = this.#next;
    let firstColumn = Math.floor((left + 1) / size) - 1,
      lastColumn = Math.floor((right - 1) / size);
    let firstRow = Math.floor((top + 1) / size) - 1, lastRow = Math.floor((bottom - 1) / size);
    if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > buckets.length) {
      // More squares than buckets: one row as long as the table visits every bucket once.
      firstColumn = firstRow = lastRow = 0;
      lastColumn = lastBucket;
    }
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let id = buckets[bucketOf(buckets, column, row)]; id !== 0; id = next[id]) {
          if (
            x[id] < right && left < x[id] + width[id] && y[id] < bottom && top < y[id] + height[id]
          ) {
            found.add(id);
          }
        }
      }
    }
  }

  #link(buckets: Int32Array, id: number): void {
    const bucket = bucketOf(buckets, this.#column[id], this.#row[id]);
    const first = buckets[bucket];
    this.#next[id] = first;
    this.#previous[id] = 0;
    if (first) this.#previous[first] = id;
    buckets[bucket] = id;
  }

  #rehash(tier: Tier): void {
    const old = tier.buckets;
    tier.buckets = new Int32Array(old.length * 2);
    for (let id of old) {
      while (id !== 0) {
        const next = this.#next[id];
        this.#link(tier.buckets, id);
        id = next;
      }
    }
  }

  #grow(length: number): void {
    this.x = withRoom(this.x, length);
    this.y = withRoom(this.y, length);
    this.width = withRoom(this.width, length);
    this.height = withRoom(this.height, length);
    this.#tierOf = withRoom(this.#tierOf, length);
    this.#column = withRoom(this.#column, length);
    this.#row = withRoom(this.#row, length);
    this.#next = withRoom(this.#next, length);
    this.#previous = withRoom(this.#previous, length);
  }
}

function bucketOf(buckets: Int32Array, column: number, row: number): number {
  return (column + Math.imul(row, ROW_STRIDE)) & (buckets.length - 1);
}
