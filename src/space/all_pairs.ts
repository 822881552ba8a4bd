import { withRoom } from "../core/arrays.ts";
import { onLoop } from "../core/units.ts";
import type { PairList } from "./pair_list.ts";

/** A box is five words: its left, top, right and bottom, then its id. */
const WORDS = 5;
const TOP = 1, RIGHT = 2, BOTTOM = 3, ID = 4;

const SAMPLES = 1000;

function bucketOf(x: number, y: number, level: number, stride: number, mask: number): number {
  return (x >> level) + Math.imul(y >> level, stride) & mask;
}

/**
 * Boxes overlap when all four differences are negative, so their sign bits are joined with `&`.
 * The processor mispredicts that one branch less often than it would four comparisons.
 */
function overlaps(
  boxes: Int32Array,
  at: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean {
  return (boxes[at] - right & left - boxes[at + RIGHT] & boxes[at + TOP] - bottom &
    top - boxes[at + BOTTOM]) < 0;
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

  #add(id: number, x: number, y: number, width: number, height: number): void {
    const at = this.#count++ * WORDS;
    if (at === this.#boxes.length) this.#boxes = withRoom(this.#boxes, at + WORDS);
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
    this.#mask = Math.max(8, 1 << 32 - Math.clz32(count)) - 1;
  }

  /** Moves the boxes that fit a square to `sorted`, and returns how many words they take. */
  #sortSmall(): number {
    const boxes = this.#boxes, count = this.#count;
    const level = this.#level, stride = this.#stride, mask = this.#mask, tooLarge = mask + 1;
    const sorted = this.#sorted = withRoom(this.#sorted, count * WORDS);
    const starts = this.#starts = withRoom(this.#starts, mask + 2).fill(0, 0, mask + 2);
    const buckets = this.#buckets = withRoom(this.#buckets, count);
    for (let i = 0, at = 0; i < count; i++, at += WORDS) {
      const bucket = levelOf(boxes, at) > level
        ? tooLarge
        : bucketOf(boxes[at], boxes[at + TOP], level, stride, mask);
      starts[buckets[i] = bucket] += WORDS;
    }
    for (let bucket = 0, sum = 0; bucket <= tooLarge; bucket++) {
      starts[bucket] = sum += starts[bucket];
    }
    // Places are found in one loop and boxes copied in another, so that cache misses overlap.
    for (let i = 0; i < count; i++) buckets[i] = starts[buckets[i]] -= WORDS;
    for (let i = 0, at = 0; i < count; i++, at += WORDS) {
      const to = buckets[i];
      sorted[to] = boxes[at];
      sorted[to + TOP] = boxes[at + TOP];
      sorted[to + RIGHT] = boxes[at + RIGHT];
      sorted[to + BOTTOM] = boxes[at + BOTTOM];
      sorted[to + ID] = boxes[at + ID];
    }
    const end = starts[tooLarge];
    boxes.set(sorted.subarray(end, count * WORDS));
    this.#count = count - end / WORDS;
    return end;
  }

  /** Tests each small box against the rest of its square, the next square, and the three below. */
  #pairSorted(end: number): void {
    const sorted = this.#sorted, starts = this.#starts, { found } = this;
    const level = this.#level, stride = this.#stride, mask = this.#mask;
    for (let at = 0; at < end; at += WORDS) {
      const left = sorted[at],
        top = sorted[at + TOP],
        right = sorted[at + RIGHT],
        bottom = sorted[at + BOTTOM];
      const bucket = bucketOf(left, top, level, stride, mask), below = bucket + stride - 1 & mask;
      if (bucket + 2 > mask || below + 3 > mask) {
        this.#testBuckets(sorted, at, at + WORDS, bucket + 2);
        this.#testBuckets(sorted, at, starts[below], below + 3);
        continue;
      }
      // One loop covers both rows, since a loop's end is the branch most often mispredicted.
      // Once `next` passes `rowEnd`, the shift gives all ones, and `jump` leads to the row below.
      const rowEnd = starts[bucket + 2],
        jump = starts[below] - rowEnd,
        last = starts[below + 3] - jump;
      for (let next = at + WORDS; next < last; next += WORDS) {
        const other = next + (jump & rowEnd - next - 1 >> 31);
        if (overlaps(sorted, other, left, top, right, bottom)) {
          found.add(sorted[at + ID], sorted[other + ID]);
        }
      }
    }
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
