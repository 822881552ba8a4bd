import { IdSet, withRoom } from "../core/arrays.ts";
import { meet } from "./chains.ts";
import type { Mover } from "./mover.ts";
import type { MoverTable } from "./mover_table.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/** Rounding can carry a pushed body a few units further than any speed in its group. */
const SLACK = 64;

/**
 * Splits movers into groups that cannot affect each other in this tick. A mover can take on the
 * speed of any in its group, so its reach grows until the groups stop changing. A group that passes
 * a given size is a crowd, and grows no more: so one fast body does not join up the whole world.
 */
export class Groups {
  /** The box that each mover can reach. */
  readonly reaches: SpatialHash;
  /** The movers that are in a crowd, up to `crowdSize`. */
  crowd: Int32Array = new Int32Array(0);
  crowdSize = 0;
  readonly #movers: MoverTable;
  readonly #found = new IdSet();
  #count = 0;
  #most = 0;
  /** A group is known by its lowest number, to which `#parent` leads. */
  #parent = new Int32Array(0);
  /** The members of each group form a ring. */
  #next = new Int32Array(0);
  #size = new Int32Array(0);
  /** For each axis: a mover's reach, and the top speed in the group that it is the lowest of. */
  #reach = new Int32Array(0);
  #topSpeed = new Int32Array(0);
  #grown = new Int32Array(0);

  constructor(movers: MoverTable, emptyHash: SpatialHash) {
    this.#movers = movers;
    this.reaches = emptyHash;
  }

  /** Groups the movers that are now in the table. A group of more than `most` is a crowd. */
  form(most: number): void {
    this.#most = most;
    let first = true;
    for (let grown = this.#reset(); grown > 0; grown = this.#spread(), first = false) {
      for (let i = 0; i < grown; i++) this.#place(this.#grown[i]);
      for (let i = 0; i < grown; i++) {
        // In the first round all look, so a member of a crowd is found by any that is not yet.
        if (!first || !this.inCrowd(this.#grown[i])) this.#joinNear(this.#grown[i]);
      }
    }
  }

  inCrowd(number: number): boolean {
    return this.#size[this.#lowest(number)] > this.#most;
  }

  /** Adds a mover's whole group to the end of `crowd`. */
  addToCrowd(number: number): void {
    this.#size[this.#lowest(number)] = this.#most + 1;
    let member = number;
    do this.crowd[this.crowdSize++] = member = this.#next[member]; while (member !== number);
  }

  /** Visits each group that is no crowd, in order of id, with `near` filled in. */
  eachSmall(visit: (group: Mover[], numbers: readonly number[]) => void): void {
    const movers = this.#movers;
    for (let first = 1; first <= this.#count; first++) {
      if (this.#parent[first] !== first || this.#size[first] > this.#most) continue;
      const numbers = [first];
      for (let n = this.#next[first]; n !== first; n = this.#next[n]) numbers.push(n);
      if (numbers.length > 2) numbers.sort((a, b) => a - b);
      const group = numbers.map((number) => movers.toMover(number));
      for (let i = 1; i < numbers.length; i++) {
        for (let j = 0; j < i; j++) {
          if (!this.#areNear(numbers[i], numbers[j])) continue;
          group[i].near.push(group[j]);
          group[j].near.push(group[i]);
        }
      }
      visit(group, numbers);
    }
  }

  /** Makes each mover a group, and lists in `#grown` those that could meet another. */
  #reset(): number {
    const { count, velocity, layer, mask } = this.#movers;
    for (let number = count + 1; number <= this.#count; number++) this.reaches.remove(number);
    this.#count = count;
    this.crowdSize = 0;
    this.#parent = withRoom(this.#parent, count + 1);
    this.#next = withRoom(this.#next, count + 1);
    this.#size = withRoom(this.#size, count + 1).fill(1);
    this.crowd = withRoom(this.crowd, count);
    this.#grown = withRoom(this.#grown, count);
    this.#reach = withRoom(this.#reach, 2 * count + 2);
    this.#topSpeed = withRoom(this.#topSpeed, 2 * count + 2);
    let layers = 0, masks = 0, listed = 0;
    for (let number = 1; number <= count; number++) {
      layers |= layer[number];
      masks |= mask[number];
    }
    for (let number = 1; number <= count; number++) {
      this.#parent[number] = this.#next[number] = number;
      for (let k = 2 * number; k < 2 * number + 2; k++) {
        this.#reach[k] = this.#topSpeed[k] = Math.abs(velocity[k]);
      }
      if (mask[number] & layers | layer[number] & masks) this.#grown[listed++] = number;
      else this.reaches.remove(number);
    }
    return listed;
  }

  #place(number: number): void {
    const { place, size } = this.#movers, k = 2 * number;
    const x = this.#reach[k] + SLACK, y = this.#reach[k + 1] + SLACK;
    this.reaches.set(number, place[k] - x, place[k + 1] - y, size[k] + 2 * x, size[k + 1] + 2 * y);
  }

  #areNear(a: number, b: number): boolean {
    const { x, y, width, height, spanX, spanY } = this.reaches;
    return this.#movers.canMeet(a, b) && meet(x[a], width[a], x[b], width[b], spanX) &&
      meet(y[a], height[a], y[b], height[b], spanY);
  }

  #joinNear(number: number): void {
    const { reaches } = this, { x, y, width, height } = reaches, found = this.#found;
    found.clear();
    reaches.search(x[number], y[number], width[number], height[number], found);
    if (found.size === 1) return;
    const { ids } = found;
    for (let i = 0; i < ids.length; i++) {
      if (this.#movers.canMeet(number, ids[i])) this.#join(number, ids[i]);
    }
  }

  #lowest(number: number): number {
    const parent = this.#parent;
    while (parent[number] !== number) number = parent[number] = parent[parent[number]];
    return number;
  }

  #join(one: number, other: number): void {
    const a = this.#lowest(one), b = this.#lowest(other);
    if (a === b) return;
    const low = Math.min(a, b), next = this.#next, top = this.#topSpeed, afterA = next[a];
    this.#parent[a] = this.#parent[b] = low;
    next[a] = next[b];
    next[b] = afterA;
    top[2 * low] = Math.max(top[2 * a], top[2 * b]);
    top[2 * low + 1] = Math.max(top[2 * a + 1], top[2 * b + 1]);
    this.#size[low] = this.#size[a] + this.#size[b];
  }

  /** Lists the crowd. Others get their group's top speed as their reach, and are listed if it grew. */
  #spread(): number {
    const reach = this.#reach, top = this.#topSpeed;
    let grown = 0, crowdSize = 0;
    for (let number = 1; number <= this.#count; number++) {
      const k = 2 * number, low = 2 * this.#lowest(number), crowded = this.inCrowd(number);
      this.crowd[crowdSize] = number;
      crowdSize += crowded ? 1 : 0;
      if (crowded || reach[k] === top[low] && reach[k + 1] === top[low + 1]) continue;
      reach[k] = top[low];
      reach[k + 1] = top[low + 1];
      this.#grown[grown++] = number;
    }
    this.crowdSize = crowdSize;
    return grown;
  }
}
