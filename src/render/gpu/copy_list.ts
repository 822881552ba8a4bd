import { lowerBound, withRoom } from "../../core/arrays.ts";
import type { QuadTable } from "../quad_table.ts";
import { Crossings } from "./crossings.ts";

/** quads.wgsl finds which copy an instance is above this many bits of id. */
const COPY_SHIFT = 30;

/**
 * A table's order, with copies just after each quad that crosses an edge. A quad that hangs over a
 * joined edge must show on the far side too, so it gets one copy for each axis that it crosses, and a
 * third in a corner. From one frame to the next most copies stay, so the list is written again, and
 * sent to the GPU, only from the first that differs.
 */
export class CopyList {
  /** The first `count` are in use. */
  list: Uint32Array = new Uint32Array(0);
  count = 0;
  /** How many at the start are as they were before the last `update`. */
  freshUpTo = 0;
  readonly #crossings: Crossings;
  /** Ascending, for each copy: four times its quad's place in the order, plus the axes that it is moved on. */
  #copies: Uint32Array = new Uint32Array(0);
  #room: Uint32Array = new Uint32Array(0);
  #spareRoom: Uint32Array = new Uint32Array(0);

  constructor(private readonly table: QuadTable) {
    this.#crossings = new Crossings(table);
  }

  update(order: Uint32Array, reordered: boolean, interpolating: boolean): void {
    const old = this.#copies;
    if (this.#crossings.update(interpolating) || reordered) this.#listCopies(this.#crossings);
    const copies = this.#copies;
    this.count = order.length + copies.length;
    let same = 0;
    while (!reordered && same < copies.length && same < old.length && copies[same] === old[same]) {
      same++;
    }
    const firstChange = Math.min(copies[same] ?? Infinity, old[same] ?? Infinity);
    const from = reordered ? 0 : Math.min(order.length, Math.floor(firstChange / 4));
    this.freshUpTo = this.placeOf(from);
    if (from < order.length) this.#fill(order, from);
  }

  /** Where a place in the table's order is among the instances. */
  placeOf(place: number): number {
    return place + lowerBound(this.#copies, place * 4);
  }

  #listCopies({ found, count }: Crossings): void {
    // The last list is still to be compared with this one, so two arrays take turns.
    const room = withRoom(this.#spareRoom, count * 3);
    this.#spareRoom = this.#room;
    this.#room = room;
    let length = 0;
    for (let i = 0; i < count; i++) {
      const place = this.table.placeInOrder(found[i] >>> 2), axes = found[i] & 3;
      for (let copy = 1; place >= 0 && copy <= axes; copy++) {
        if ((copy & axes) === copy) room[length++] = place * 4 + copy;
      }
    }
    this.#copies = room.subarray(0, length).sort();
  }

  /** Writes the instances of the order from a place on. */
  #fill(order: Uint32Array, from: number): void {
    const list = this.list = withRoom(this.list, this.count), copies = this.#copies;
    const kept = this.freshUpTo - from;
    list.set(order.subarray(from), this.freshUpTo);
    // From the back, each stretch moves up to make room for the copies before it.
    for (let i = copies.length - 1, end = order.length; i >= kept; i--) {
      const next = (copies[i] >>> 2) + 1;
      list.copyWithin(next + i + 1, next + kept, end + kept);
      list[next + i] = order[next - 1] | copies[i] << COPY_SHIFT;
      end = next;
    }
  }
}
