import { withRoom } from "../../core/arrays.ts";
import { SIDE } from "../mover.ts";

export const ALL_SIDES = SIDE.bothX | SIDE.bothY;
/** With `SIDE` bits: the two overlap already, or such a contact counts. */
export const INSIDE = 16;
/** With `SIDE` bits: what is met can block the mover. */
export const BLOCKS = 32;

/** The same `SIDE` bits, as the other body sees them. */
export function opposite(sides: number): number {
  return (sides & 5) << 1 | (sides & 10) >> 1 | sides & INSIDE;
}

/**
 * What each mover of a crowd could meet next. Links come in pairs, `link` and `link ^ 1`, one for
 * each end, and a mover's own are in a list. What is still has no list.
 */
export class Links {
  /** By number: the first link of the mover, or 0. */
  first: Int32Array = new Int32Array(0);
  next: Int32Array = new Int32Array(0);
  /** The number of what is at the far end, and its id. */
  other: Int32Array = new Int32Array(0);
  otherId: Int32Array = new Int32Array(0);
  /** The normals that the mover heeds, with {@link INSIDE} and {@link BLOCKS}. */
  heeds: Uint8Array = new Uint8Array(0);
  /** The contact that the mover is to deal with: its place in the queue, and its normal. */
  due: Float64Array = new Float64Array(0);
  normal: Uint8Array = new Uint8Array(0);
  /**
   * From `2 * link`: the low and the high side in x, in units, of the far end as the mover saw it
   * when the tick began, with the mover shrunk to a point at 0. The odd link's place has those in y.
   */
  box: Float64Array = new Float64Array(0);
  #previous = new Int32Array(0);
  #end = 2;
  #free = 0;

  reset(count: number): void {
    this.first = withRoom(this.first, count + 1).fill(0);
    this.#end = 2;
    this.#free = 0;
  }

  /** Returns the even link, which is `a`'s. The caller fills in `otherId` and `heeds`. */
  add(a: number, b: number, left: number, right: number, top: number, bottom: number): number {
    let link = this.#free;
    if (link !== 0) this.#free = this.next[link];
    else if ((this.#end = (link = this.#end) + 2) > this.next.length) this.#grow();
    const { box } = this;
    box[2 * link] = left;
    box[2 * link + 1] = right;
    box[2 * link + 2] = top;
    box[2 * link + 3] = bottom;
    this.other[link] = b;
    this.other[link + 1] = a;
    this.#insert(link, a);
    if (b !== 0) this.#insert(link + 1, b);
    return link;
  }

  removeAll(number: number): void {
    const { first, next, other } = this, previous = this.#previous;
    for (let link = first[number], after; link !== 0; link = after) {
      after = next[link];
      if (other[link] !== 0) {
        const ahead = next[link ^ 1], behind = previous[link ^ 1];
        if (behind !== 0) next[behind] = ahead;
        else first[other[link]] = ahead;
        previous[ahead] = behind;
      }
      next[link & ~1] = this.#free;
      this.#free = link & ~1;
    }
    first[number] = 0;
  }

  #insert(link: number, number: number): void {
    const head = this.next[link] = this.first[number];
    this.#previous[head] = this.first[number] = link;
    this.#previous[link] = 0;
  }

  #grow(): void {
    const length = Math.max(256, 2 * this.#end);
    this.next = withRoom(this.next, length);
    this.other = withRoom(this.other, length);
    this.otherId = withRoom(this.otherId, length);
    this.heeds = withRoom(this.heeds, length);
    this.due = withRoom(this.due, length);
    this.normal = withRoom(this.normal, length);
    this.box = withRoom(this.box, 2 * length);
    this.#previous = withRoom(this.#previous, length);
  }
}
