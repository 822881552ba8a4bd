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

/** The words of a link's record. The first two hold its `due`. */
const LOW = 2, HIGH = 3, NEXT = 4, PREVIOUS = 5, OTHER = 6, OTHER_ID = 7, WORDS = 8;

/**
 * What each mover of a crowd could meet next. Links come in pairs, `link` and `link ^ 1`, one for
 * each end, and a mover's own are in a list. What is still has no list. A large crowd visits them in
 * no order, so a pair's records lie together, and fit one line of the processor's cache.
 */
export class Links {
  /** By number: the first link of the mover, or 0. */
  first: Int32Array = new Int32Array(0);
  /** The normals that the mover heeds, with {@link INSIDE} and {@link BLOCKS}. */
  heeds: Uint8Array = new Uint8Array(0);
  /** The normal of the contact that is due. */
  normal: Uint8Array = new Uint8Array(0);
  #words = new Int32Array(0);
  #dues = new Float64Array(0);
  #end = 2;
  #free = 0;

  reset(count: number): void {
    this.first = withRoom(this.first, count + 1).fill(0);
    this.#end = 2;
    this.#free = 0;
  }

  next(link: number): number {
    return this.#words[link * WORDS + NEXT];
  }

  /** The number of what is at the far end. */
  other(link: number): number {
    return this.#words[link * WORDS + OTHER];
  }

  otherId(link: number): number {
    return this.#words[link * WORDS + OTHER_ID];
  }

  /**
   * A side of the far end of an even link, in units, as the mover saw it when the tick began, with
   * the mover shrunk to a point at 0. The even link gives that in x, and its twin that in y.
   */
  low(link: number): number {
    return this.#words[link * WORDS + LOW];
  }

  high(link: number): number {
    return this.#words[link * WORDS + HIGH];
  }

  /** The key in the queue of the contact that the mover is to deal with. */
  due(link: number): number {
    return this.#dues[link * (WORDS / 2)];
  }

  setDue(link: number, key: number): void {
    this.#dues[link * (WORDS / 2)] = key;
  }

  /** Returns the even link, which is `a`'s. The caller then calls `describe` for both ends. */
  add(a: number, b: number, left: number, right: number, top: number, bottom: number): number {
    let link = this.#free;
    if (link !== 0) this.#free = this.next(link);
    else if ((this.#end = (link = this.#end) + 2) > this.heeds.length) this.#grow();
    this.#insert(link, a, b, left, right);
    this.#insert(link + 1, b, a, top, bottom);
    return link;
  }

  describe(link: number, otherId: number, heeds: number): void {
    this.#words[link * WORDS + OTHER_ID] = otherId;
    this.heeds[link] = heeds;
  }

  removeAll(number: number): void {
    const { first } = this, words = this.#words;
    for (let link = first[number], after; link !== 0; link = after) {
      after = this.next(link);
      if (this.other(link) !== 0) {
        const ahead = this.next(link ^ 1), behind = words[(link ^ 1) * WORDS + PREVIOUS];
        if (behind !== 0) words[behind * WORDS + NEXT] = ahead;
        else first[this.other(link)] = ahead;
        words[ahead * WORDS + PREVIOUS] = behind;
      }
      words[(link & ~1) * WORDS + NEXT] = this.#free;
      this.#free = link & ~1;
    }
    first[number] = 0;
  }

  #insert(link: number, number: number, other: number, low: number, high: number): void {
    const words = this.#words, at = link * WORDS;
    words[at + LOW] = low;
    words[at + HIGH] = high;
    words[at + OTHER] = other;
    if (number === 0) return;
    const head = words[at + NEXT] = this.first[number];
    words[head * WORDS + PREVIOUS] = this.first[number] = link;
    words[at + PREVIOUS] = 0;
  }

  #grow(): void {
    const length = Math.max(256, 2 * this.#end);
    this.heeds = withRoom(this.heeds, length);
    this.normal = withRoom(this.normal, length);
    this.#words = withRoom(this.#words, length * WORDS);
    this.#dues = new Float64Array(this.#words.buffer);
  }
}
