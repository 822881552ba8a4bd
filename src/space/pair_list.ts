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

  /** Keeps, in order, the pairs that `test` accepts. */
  filter(test: (a: number, b: number) => boolean): void {
    const { ids, size } = this;
    this.size = 0;
    for (let at = 0; at < size * 2; at += 2) {
      if (test(ids[at], ids[at + 1])) this.add(ids[at], ids[at + 1]);
    }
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
