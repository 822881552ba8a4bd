// In the hot loops here, `| 0` after a sum spares the engine a check for overflow.
import { IdSet, withRoom } from "../core/arrays.ts";
import { onLoop } from "../core/units.ts";
import type { PairList } from "./pair_list.ts";
import type { StillBoxes } from "./still_boxes.ts";

type Column = { readonly [id: number]: number };

/** A box is five words: its left, top, right and bottom, then its id. */
const WORDS = 5;
const TOP = 1, RIGHT = 2, BOTTOM = 3, ID = 4;

const SAMPLES = 1000;
/** The quick loop writes ahead of what it has found, so it is given room for this many more. */
const SPARE_PAIRS = 1024;

function bucketOf(x: number, y: number, level: number, stride: number, mask: number): number {
  return (x >> level) + Math.imul(y >> level, stride) & mask;
}

/**
 * 1 if the boxes overlap, or else 0. They do when all four differences are negative, so their sign
 * bits are joined with `&`, and there is no branch for the processor to mispredict.
 */
function overlaps(
  boxes: Int32Array,
  at: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): number {
  return (boxes[at] - right & left - boxes[at + RIGHT | 0] & boxes[at + TOP | 0] - bottom &
    top - boxes[at + BOTTOM | 0]) >>> 31;
}

/** The power of two that a box's longer side fits in. */
function levelOf(boxes: Int32Array, at: number): number {
  const width = boxes[at + RIGHT] - boxes[at], height = boxes[at + BOTTOM] - boxes[at + TOP];
  return 32 - Math.clz32((width - 1) | (height - 1));
}

/**
 * Finds every overlap among boxes from scratch, by sorting them into squares. Where most of them
 * have moved, that is several times as fast as updating a `SpatialHash` and searching it.
 *
 * It works in rounds. A round picks a square whose side is a power of two, just large enough for
 * half of the boxes or more to fit in. Those "small" boxes are sorted, by counting, on the square
 * that holds their top left corner. Two small boxes can overlap only if their squares are the same
 * or neighbours, so each is tested against its own square, the one to its right and the three
 * below; the other four neighbours test it in their turn. Each larger box is then tested against
 * the small ones in the squares that it covers. That finishes with the small boxes, and the larger
 * ones go into the next round, which has larger squares. The grid has no bounds: squares share a
 * table of buckets, and two squares in one bucket cost extra tests but lose no pair.
 */
export class AllPairs {
  #boxes = new Int32Array(16 * WORDS);
  #count = 0;
  /** The boxes that fit a square, by bucket, and where each bucket starts among them. */
  #sorted = new Int32Array(0);
  #starts = new Int32Array(0);
  #buckets = new Int32Array(0);
  /** A square's side is 2 to this power. */
  #level = 0;
  /** The square at (column, row) is in the bucket `column + row * stride & mask`. */
  #stride = 1;
  #mask = 0;
  /** Scratch for `setAll` and `findAmong`. */
  readonly #others = new IdSet();

  /** An axis with a span above 0 is a loop of that length. Overlaps are added to `found`. */
  constructor(
    private readonly spanX: number,
    private readonly spanY: number,
    private readonly found: PairList,
  ) {}

  clear(): void {
    this.#count = 0;
  }

  set(id: number, x: number, y: number, width: number, height: number): void {
    const { spanX, spanY } = this;
    x = onLoop(x, spanX);
    y = onLoop(y, spanY);
    this.#add(id, x, y, width, height);
    // A box that crosses a joined edge is added again on the opposite side.
    const overX = spanX > 0 && x + width > spanX, overY = spanY > 0 && y + height > spanY;
    if (overX) this.#add(id, x - spanX, y, width, height);
    if (overY) this.#add(id, x, y - spanY, width, height);
    if (overX && overY) this.#add(id, x - spanX, y - spanY, width, height);
  }

  /**
   * As `set` for many boxes, and several times as fast. It hands to `setOther` those that are marked
   * in `special`, that have no area, or that reach beyond a joined edge.
   */
  setAll(
    ids: Uint32Array,
    [xs, ys, widths, heights, special]: readonly Column[],
    setOther: (id: number) => void,
  ): void {
    const count = ids.length | 0, others = this.#others;
    const boxes = this.#boxes = withRoom(this.#boxes, (this.#count + count) * WORDS);
    const spanX = this.spanX | 0, spanY = this.spanY | 0;
    const loopsX = spanX ? -1 : 0, loopsY = spanY ? -1 : 0;
    let at = this.#count * WORDS | 0;
    others.clear();
    for (let i = 0; i < count; i++) {
      const id = ids[i] | 0, x = xs[id], y = ys[id], width = widths[id], height = heights[id];
      const right = x + width | 0, bottom = y + height | 0;
      const outside = (x | spanX - right) & loopsX | (y | spanY - bottom) & loopsY;
      if ((outside | width - 1 | height - 1 | -special[id]) < 0) {
        others.add(id);
        continue;
      }
      boxes[at] = x;
      boxes[at + TOP | 0] = y;
      boxes[at + RIGHT | 0] = right;
      boxes[at + BOTTOM | 0] = bottom;
      boxes[at + ID | 0] = id;
      at = at + WORDS | 0;
    }
    this.#count = at / WORDS | 0;
    others.forEach(setOther);
  }

  /** Finds the pairs that the boxes make with those of an index. Call it before `find`. */
  findAmong(still: StillBoxes): void {
    const boxes = this.#boxes, near = this.#others;
    near.clear();
    for (let at = 0, end = this.#count * WORDS; at < end; at += WORDS) {
      const x = boxes[at], y = boxes[at + TOP];
      still.search(x, y, boxes[at + RIGHT] - x, boxes[at + BOTTOM] - y, near);
      if (near.size > 0) this.#pairWithOthers(boxes[at + ID]);
    }
  }

  #pairWithOthers(id: number): void {
    this.#others.forEach((other) => this.found.add(id, other));
    this.#others.clear();
  }

  #add(id: number, x: number, y: number, width: number, height: number): void {
    const at = this.#count++ * WORDS;
    if (at + WORDS > this.#boxes.length) this.#boxes = withRoom(this.#boxes, at + WORDS);
    const boxes = this.#boxes;
    boxes[at] = x;
    boxes[at + TOP] = y;
    boxes[at + RIGHT] = x + width;
    boxes[at + BOTTOM] = y + height;
    boxes[at + ID] = id;
  }

  /** Finds the pairs, and empties the list. A pair may be found more than once, and a box may be found with itself. */
  find(): void {
    // Each round takes at least the smaller half, so a few long walls slow nothing.
    while (this.#count > 1) {
      this.#chooseSquares();
      this.#pairSorted(this.#sortSmall());
      this.#pairLarger();
    }
  }

  /** Picks this round's square size from a sample. A poor choice costs time, but loses no pair. */
  #chooseSquares(): void {
    const boxes = this.#boxes, count = this.#count, atLevel = new Int32Array(33);
    const step = Math.ceil(count / SAMPLES);
    let left = boxes[0], right = left, level = 0;
    for (let at = 0; at < count * WORDS; at += step * WORDS) {
      atLevel[levelOf(boxes, at)] += step;
      left = Math.min(left, boxes[at]);
      right = Math.max(right, boxes[at]);
    }
    for (let fitting = atLevel[0]; fitting * 2 < count;) fitting += atLevel[++level];
    this.#level = level;
    // One row's buckets follow the last row's, so that neighbours are near in memory.
    this.#stride = (right >> level) - (left >> level) + 2 | 1;
    this.#mask = Math.max(8, 2 << 32 - Math.clz32(count)) - 1;
  }

  /** Moves the boxes that fit a square to `sorted`, and returns how many words they take. */
  #sortSmall(): number {
    const boxes = this.#boxes, count = this.#count | 0, level = this.#level | 0;
    const stride = this.#stride | 0, mask = this.#mask | 0, tooLarge = mask + 1 | 0;
    const sorted = this.#sorted = withRoom(this.#sorted, count * WORDS);
    const starts = this.#starts = withRoom(this.#starts, mask + 2).fill(0, 0, mask + 2);
    const buckets = this.#buckets = withRoom(this.#buckets, count);
    for (let i = 0, at = 0; i < count; i++, at = at + WORDS | 0) {
      const left = boxes[at], top = boxes[at + TOP | 0];
      const sides = boxes[at + RIGHT | 0] - left - 1 | boxes[at + BOTTOM | 0] - top - 1;
      const bucket = sides >> level ? tooLarge : bucketOf(left, top, level, stride, mask);
      starts[buckets[i] = bucket] = starts[bucket] + WORDS | 0;
    }
    for (let bucket = 0, sum = 0; bucket <= tooLarge; bucket++) {
      starts[bucket] = sum = sum + starts[bucket] | 0;
    }
    // Places are found in one loop and boxes copied in another, so that cache misses overlap.
    for (let i = 0; i < count; i++) {
      const bucket = buckets[i];
      buckets[i] = starts[bucket] = starts[bucket] - WORDS | 0;
    }
    for (let i = 0, at = 0; i < count; i++, at = at + WORDS | 0) {
      const to = buckets[i];
      sorted[to] = boxes[at];
      sorted[to + TOP | 0] = boxes[at + TOP | 0];
      sorted[to + RIGHT | 0] = boxes[at + RIGHT | 0];
      sorted[to + BOTTOM | 0] = boxes[at + BOTTOM | 0];
      sorted[to + ID | 0] = boxes[at + ID | 0];
    }
    const end = starts[tooLarge];
    boxes.set(sorted.subarray(end, count * WORDS));
    this.#count = count - end / WORDS;
    return end;
  }

  /** Tests each small box against the rest of its square, the next square, and the three below. */
  #pairSorted(end: number): void {
    const sorted = this.#sorted, { found } = this;
    const level = this.#level, stride = this.#stride, mask = this.#mask;
    for (let at = 0; (at = this.#pairWhileEasy(at, end)) < end; at += WORDS) {
      const bucket = bucketOf(sorted[at], sorted[at + TOP], level, stride, mask);
      const below = bucket + stride - 1 & mask;
      this.#testBuckets(sorted, at, at + WORDS, bucket + 2);
      this.#testBuckets(sorted, at, this.#starts[below], below + 3);
      found.reserve(SPARE_PAIRS);
    }
  }

  /** Returns where it stopped: at a box whose buckets wrap around, or whose pairs may lack room. */
  #pairWhileEasy(at: number, end: number): number {
    const sorted = this.#sorted, starts = this.#starts, { ids } = this.found;
    const level = this.#level | 0, stride = this.#stride | 0, mask = this.#mask | 0;
    const room = ids.length | 0;
    let filled = this.found.size * 2 | 0;
    for (at |= 0, end |= 0; at < end; at = at + WORDS | 0) {
      const left = sorted[at], top = sorted[at + TOP | 0], id = sorted[at + ID | 0];
      const right = sorted[at + RIGHT | 0], bottom = sorted[at + BOTTOM | 0];
      const bucket = bucketOf(left, top, level, stride, mask), below = bucket + stride - 1 & mask;
      if ((mask - bucket - 2 | mask - below - 3) < 0) break;
      // Squares that the box does not reach into are left out: to the right, and the row below.
      const across = (right - 1 >> level) - (left >> level) | 0;
      const down = (top >> level) - (bottom - 1 >> level) >> 31;
      // One loop covers both rows, since a loop's end is the branch most often mispredicted.
      // Once `next` passes `rowEnd`, the shift gives all ones, and `jump` leads to the row below.
      const rowEnd = starts[bucket + 1 + across | 0], belowStart = starts[below];
      const jump = belowStart - rowEnd | 0;
      const last = rowEnd + (starts[below + 2 + across | 0] - belowStart & down) | 0;
      if ((filled + last - at | 0) > room) break;
      for (let next = at + WORDS | 0; next < last; next = next + WORDS | 0) {
        const other = next + (jump & rowEnd - next - 1 >> 31) | 0;
        // Each is written down, and the next is written over it unless it overlaps.
        ids[filled] = id;
        ids[filled + 1 | 0] = sorted[other + ID | 0];
        filled = filled + (overlaps(sorted, other, left, top, right, bottom) << 1) | 0;
      }
    }
    this.found.size = filled >> 1;
    return at;
  }

  #pairLarger(): void {
    const boxes = this.#boxes, level = this.#level, side = 2 ** level, buckets = this.#mask + 1;
    for (let at = 0; at < this.#count * WORDS; at += WORDS) {
      const left = boxes[at] - side, top = boxes[at + TOP] - side;
      const columns = (boxes[at + RIGHT] >> level) - (left >> level) + 1;
      const rows = (boxes[at + BOTTOM] >> level) - (top >> level) + 1;
      if (columns * rows >= buckets) this.#testBuckets(boxes, at, 0, buckets);
      else {
        for (let row = 0; row < rows; row++) {
          const first = bucketOf(left, top + row * side, level, this.#stride, this.#mask);
          this.#testBuckets(boxes, at, this.#starts[first], first + columns);
        }
      }
    }
  }

  /** Tests one box against `sorted`, from the word `from` to `endBucket`, which may wrap around. */
  #testBuckets(boxes: Int32Array, at: number, from: number, endBucket: number): void {
    const sorted = this.#sorted, starts = this.#starts, buckets = this.#mask + 1;
    const left = boxes[at],
      top = boxes[at + TOP],
      right = boxes[at + RIGHT],
      bottom = boxes[at + BOTTOM];
    for (; endBucket > 0; endBucket -= buckets, from = 0) {
      for (
        let other = from, end = starts[Math.min(endBucket, buckets)];
        other < end;
        other += WORDS
      ) {
        if (overlaps(sorted, other, left, top, right, bottom)) {
          this.found.add(boxes[at + ID], sorted[other + ID]);
        }
      }
    }
  }
}
