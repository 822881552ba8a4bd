import { withRoom } from "../../src/core/arrays.ts";

/** More than any `tie`. With it, a cost of 31 bits and its tie make one exact number. */
const TIES = 2 ** 21;

/** A binary heap of whole numbers, which gives the one of the least cost first, then the least tie. */
export class Heap {
  size = 0;
  #items: Int32Array = new Int32Array(256);
  #keys: Float64Array = new Float64Array(256);

  push(item: number, cost: number, tie: number): void {
    let at = this.size++;
    const items = this.#items = withRoom(this.#items, this.size);
    const keys = this.#keys = withRoom(this.#keys, this.size), key = cost * TIES + tie;
    for (let parent; at > 0 && keys[parent = at - 1 >> 1] > key; at = parent) {
      items[at] = items[parent];
      keys[at] = keys[parent];
    }
    items[at] = item;
    keys[at] = key;
  }

  pop(): number {
    const items = this.#items, keys = this.#keys, first = items[0], size = --this.size;
    let at = 0;
    for (let child; (child = 2 * at + 1) < size; at = child) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[size]) break;
      items[at] = items[child];
      keys[at] = keys[child];
    }
    items[at] = items[size];
    keys[at] = keys[size];
    return first;
  }
}
