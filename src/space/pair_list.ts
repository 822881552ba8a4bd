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
    const { ids, size } = this;
    let end = 2;
    for (let at = 2; at < size * 2; at += 2) {
      const a = ids[end] = ids[at], b = ids[end + 1] = ids[at + 1];
      if ((a ^ ids[end - 2] | b ^ ids[end - 1]) !== 0) end += 2;
    }
    this.size = end / 2;
  }

  #sortByDigit(word: number, shift: number): void {
    const from = this.ids, to = this.#spare, end = this.size * 2;
    const starts = this.#starts.fill(0), mask = starts.length - 1;
    for (let at = word; at < end; at += 2) starts[from[at] >> shift & mask] += 2;
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const count = starts[digit];
      starts[digit] = start;
      start += count;
    }
    for (let at = 0; at < end; at += 2) {
      const digit = from[at + word] >> shift & mask, place = starts[digit];
      starts[digit] = place + 2;
      to[place] = from[at];
      to[place + 1] = from[at + 1];
    }
    this.ids = to;
    this.#spare = from;
  }
}
