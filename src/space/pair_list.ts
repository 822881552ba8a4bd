import { withRoom } from "../core/arrays.ts";

/** Ordered pairs of ids, which allocates only to grow. */
export class PairList {
  size = 0;
  /** Two words a pair. */
  ids: Int32Array = new Int32Array(16);
  #spare: Int32Array = new Int32Array(16);
  #starts = new Int32Array(0);

  add(a: number, b: number): void {
    const at = this.size++ * 2;
    if (at === this.ids.length) this.ids = withRoom(this.ids, at + 2);
    this.ids[at] = a;
    this.ids[at + 1] = b;
  }

  /** `ids`, with room for this many more pairs. */
  reserve(pairs: number): Int32Array {
    return this.ids = withRoom(this.ids, (this.size + pairs) * 2);
  }

  /** Drops the pairs with an id that is not 0 in `marks`, and keeps the rest in order. */
  dropMarked(marks: Uint8Array): void {
    const { ids } = this, words = this.size * 2 | 0;
    let end = 0;
    for (let at = 0; at < words; at = at + 2 | 0) {
      const a = ids[at], b = ids[at + 1 | 0];
      if (marks[a] | marks[b]) continue;
      ids[end] = a;
      ids[end + 1 | 0] = b;
      end = end + 2 | 0;
    }
    this.size = end >> 1;
  }

  /** Takes in the pairs of another list. Both are sorted, and they have none in common. */
  merge({ ids: added, size }: PairList): void {
    const ids = this.reserve(size);
    let end = this.size * 2;
    for (let at = size * 2 - 2; at >= 0; at -= 2) {
      const a = added[at], b = added[at + 1];
      // From the back, each of these moves once, by the room that those yet to come will take.
      for (; end > 0 && (ids[end - 2] - a || ids[end - 1] - b) > 0; end -= 2) {
        ids[end + at] = ids[end - 2];
        ids[end + at + 1] = ids[end - 1];
      }
      ids[end + at] = a;
      ids[end + at + 1] = b;
    }
    this.size += size;
  }

  /** Sorts by the first id and then the second, and drops repeats. Ids are below `limit`. */
  sort(limit: number): void {
    if (this.size < 2) return;
    // A radix sort with two digits to an id is several times as fast as a comparing one.
    const bits = Math.ceil((32 - Math.clz32(limit)) / 2);
    this.#spare = withRoom(this.#spare, this.ids.length);
    if (this.#starts.length !== 1 << bits) this.#starts = new Int32Array(1 << bits);
    for (let word = 1; word >= 0; word--) {
      this.#sortByDigit(word, 0);
      this.#sortByDigit(word, bits);
    }
    const { ids } = this, words = this.size * 2 | 0;
    let end = 2;
    for (let at = 2, lastA = ids[0], lastB = ids[1]; at < words; at = at + 2 | 0) {
      const a = ids[at], b = ids[at + 1 | 0];
      if ((a ^ lastA | b ^ lastB) === 0) continue;
      ids[end] = lastA = a;
      ids[end + 1 | 0] = lastB = b;
      end = end + 2 | 0;
    }
    this.size = end >> 1;
  }

  /** `| 0` after a sum spares a check for overflow. */
  #sortByDigit(word: number, shift: number): void {
    const from = this.ids, to = this.#spare, end = this.size * 2 | 0;
    const starts = this.#starts.fill(0), mask = starts.length - 1 | 0;
    word |= 0;
    shift |= 0;
    for (let at = word; at < end; at = at + 2 | 0) {
      const digit = from[at] >> shift & mask;
      starts[digit] = starts[digit] + 2 | 0;
    }
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const count = starts[digit];
      starts[digit] = start;
      start = start + count | 0;
    }
    for (let at = 0; at < end; at = at + 2 | 0) {
      const a = from[at], b = from[at + 1 | 0];
      const digit = (word ? b : a) >> shift & mask, place = starts[digit];
      starts[digit] = place + 2 | 0;
      to[place] = a;
      to[place + 1 | 0] = b;
    }
    this.ids = to;
    this.#spare = from;
  }
}
