type TypedArray = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** `array` itself if it has `length` items, or else a copy with at least double the room. */
export function withRoom<T extends TypedArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (n: number) => T)(Math.max(length, array.length * 2));
  grown.set(array);
  return grown;
}

/** A set of ids with constant-time `add` and `has`, which allocates only to grow. */
export class IdSet {
  size = 0;
  #ids = new Uint32Array(16);
  #marks = new Uint8Array(16);

  add(id: number): void {
    if (id >= this.#marks.length) this.#marks = withRoom(this.#marks, id + 1);
    if (this.#marks[id]) return;
    this.#marks[id] = 1;
    if (this.size === this.#ids.length) this.#ids = withRoom(this.#ids, this.size + 1);
    this.#ids[this.size++] = id;
  }

  has(id: number): boolean {
    return id < this.#marks.length && this.#marks[id] === 1;
  }

  /** A view of the ids in the order that they came, valid until the next `add`. */
  get ids(): Uint32Array {
    return this.#ids.subarray(0, this.size);
  }

  forEach(visit: (id: number) => void): void {
    for (let i = 0; i < this.size; i++) visit(this.#ids[i]);
  }

  clear(): void {
    for (let i = 0; i < this.size; i++) this.#marks[this.#ids[i]] = 0;
    this.size = 0;
  }
}

/** The first place in `sorted` that holds `id` or more. */
export function lowerBound(sorted: Uint32Array, id: number, low = 0, high = sorted.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Ascending ids as pairs of a first id and an end. A long run is crossed in doubling steps. */
export function runsOf(ids: Uint32Array): Uint32Array {
  const runs: number[] = [];
  for (let first = 0, last = 0; first < ids.length; first = ++last) {
    for (let step = 1; step > 0;) {
      if (last + step < ids.length && ids[last + step] === ids[last] + step) {
        last += step;
        step *= 2;
      } else step >>= 1;
    }
    runs.push(ids[first], ids[last] + 1);
  }
  return Uint32Array.from(runs);
}
