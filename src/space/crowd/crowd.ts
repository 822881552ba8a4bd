// Sweeps any number of bodies that can meet, at a cost that grows only with their contacts. Each
// mover is linked to its neighbours, and waits in a queue for its next contact or for the end of its
// bounds. A contact changes two movers at most, and only their links are looked at again. Places are
// exact until the tick ends. Ties go by id and never by direction, so mirror images agree.
import { IdSet, withRoom } from "../../core/arrays.ts";
import { type Arena, AT_LIMIT } from "../arena.ts";
import type { Groups } from "../groups.ts";
import { SIDE } from "../mover.ts";
import type { MoverTable } from "../mover_table.ts";
import { ALL_SIDES, BLOCKS, Links, opposite } from "./links.ts";
import { Neighbours } from "./neighbours.ts";
import { INSTANTS, Paths } from "./paths.ts";
import { heeded, isCorner, NEVER, predict, RANKS } from "./predict.ts";
import { Queue } from "./queue.ts";
import { Responses } from "./responses.ts";

export class Crowd {
  readonly #movers: MoverTable;
  readonly #groups: Groups;
  readonly #paths = new Paths();
  readonly #links = new Links();
  readonly #queue = new Queue();
  readonly #neighbours: Neighbours;
  readonly #responses: Responses;
  readonly #found = new IdSet();
  /** For each passing mover, the ids that it has been reported to enter. */
  readonly #passed = new Map<number, Set<number>>();
  /** The links of the hit in hand. */
  #hit = new Int32Array(16);
  /** By number: the key at which it needs new bounds. */
  #renewal = new Float64Array(0);
  /** By axis: how far it had gone when its path was last reported, in units. */
  #reported = new Int32Array(0);
  #arena!: Arena;

  constructor(movers: MoverTable, groups: Groups) {
    const { spanX, spanY } = groups.reaches;
    this.#movers = movers;
    this.#groups = groups;
    this.#neighbours = new Neighbours(movers, this.#paths, this.#links, spanX, spanY);
    this.#responses = new Responses(movers, this.#paths, this.#links);
  }

  /** Moves the crowd, and each group that it comes to reach, through one tick. */
  sweep(arena: Arena): void {
    const { place } = this.#movers, groups = this.#groups, { crowd } = groups;
    this.#reset(arena);
    for (let i = 0; i < groups.crowdSize; i++) {
      this.#setOff(crowd[i]);
      this.#neighbours.renew(crowd[i], 0, arena);
    }
    for (let i = 0; i < groups.crowdSize; i++) this.#begin(crowd[i]);
    while (this.#queue.size > 0) this.#takeTurn();
    for (let i = 0; i < groups.crowdSize; i++) {
      const number = crowd[i];
      this.#reportPath(number, INSTANTS);
      place[2 * number] += this.#reported[2 * number];
      place[2 * number + 1] += this.#reported[2 * number + 1];
      this.#neighbours.boxes.remove(number);
    }
  }

  #setOff(number: number): void {
    for (let k = 2 * number; k < 2 * number + 2; k++) {
      this.#paths.speed[k] = this.#movers.velocity[k];
    }
  }

  #reset(arena: Arena): void {
    const { count } = this.#movers;
    this.#arena = arena;
    this.#paths.reset(this.#movers);
    this.#links.reset(count);
    this.#queue.reset(count);
    this.#neighbours.reset();
    this.#responses.reset();
    this.#passed.clear();
    this.#renewal = withRoom(this.#renewal, count + 1).fill(0);
    this.#reported = withRoom(this.#reported, 2 * count + 2).fill(0);
  }

  /** Queues a mover at the start. Even links are those of the later number, so each is met once. */
  #begin(number: number): void {
    const links = this.#links;
    let key = this.#renewal[number] = this.#neighbours.lastInstant(number) * RANKS;
    for (let link = links.first[number]; link !== 0; link = links.next(link)) {
      if (link & 1 || links.other(link) === 0) predict(links, this.#paths, link & ~1);
      if (links.due(link) < key) key = links.due(link);
    }
    if (key < NEVER) this.#queue.offer(number, key);
  }

  #takeTurn(): void {
    const queue = this.#queue, key = queue.firstKey, number = queue.take();
    const links = this.#links, now = Math.floor(key / RANKS) | 0;
    let least = this.#renewal[number];
    if (least === key) return this.#renew(number, now);
    for (let link = links.first[number]; link !== 0; link = links.next(link)) {
      if (links.due(link) < least) least = links.due(link);
    }
    // What it was waiting for may have been turned aside since.
    if (least === key) this.#takeHit(number, now);
    else if (least < NEVER) queue.offer(number, least);
  }

  #renew(number: number, now: number): void {
    this.#neighbours.renew(number, now, this.#arena);
    this.#review(number, now);
    if (this.#groups.crowdSize < this.#movers.count) this.#takeInNear(number);
  }

  /**
   * Takes in the groups whose reach a mover's new bounds overlap. Nothing has touched them so far,
   * so they start at instant 0, and the queue lets them catch up before anything else goes on.
   */
  #takeInNear(number: number): void {
    const groups = this.#groups, found = this.#found;
    const { x, y, width, height } = this.#neighbours.boxes;
    found.clear();
    groups.reaches.search(x[number], y[number], width[number], height[number], found);
    const before = groups.crowdSize;
    for (const near of found.ids) {
      if (!groups.inCrowd(near) && this.#movers.canMeet(number, near)) groups.addToCrowd(near);
    }
    // The order of the search depends on the hash's history, and must not show in the order of paths.
    for (const member of groups.crowd.subarray(before, groups.crowdSize).sort()) {
      this.#setOff(member);
      this.#queue.offer(member, 0);
    }
  }

  /** Works out again when a mover meets each neighbour, and queues both ends. */
  #review(number: number, now: number): void {
    const links = this.#links, paths = this.#paths, queue = this.#queue;
    paths.since[number] = now;
    let key = this.#renewal[number] = this.#neighbours.lastInstant(number) * RANKS;
    for (let link = links.first[number]; link !== 0; link = links.next(link)) {
      predict(links, paths, link & ~1);
      if (links.due(link) < key) key = links.due(link);
      if (links.due(link ^ 1) < NEVER) queue.offer(links.other(link), links.due(link ^ 1));
    }
    if (key < NEVER) queue.offer(number, key);
  }

  /** Deals with all of a mover's contacts of this instant. */
  #takeHit(number: number, now: number): void {
    const size = this.#gather(number, now), hit = this.#hit;
    const links = this.#links, { normal } = links, { speed, squeezed } = this.#paths;
    this.#responses.now = now;
    this.#reportPath(number, now);
    let changed = 0, faces = 0;
    for (let i = 0, lastId = AT_LIMIT, lastNormal = 0; i < size; i++) {
      const link = hit[i], b = links.other(link);
      if (!isCorner(normal[link])) faces |= normal[link] & ALL_SIDES;
      else if (!this.#flatten(number, link, faces)) continue;
      // A body that straddles a joined edge can meet the same surface on two laps at once.
      if (links.otherId(link) === lastId && normal[link] === lastNormal) continue;
      lastId = links.otherId(link);
      lastNormal = normal[link];
      const x = speed[2 * b], y = speed[2 * b + 1], before = squeezed[b];
      this.#meet(number, link, now);
      if (x !== speed[2 * b] || y !== speed[2 * b + 1] || before !== squeezed[b]) {
        hit[changed++] = b;
      }
    }
    this.#paths.since[number] = now;
    for (let i = 0; i < changed; i++) this.#review(hit[i], now);
    this.#review(number, now);
  }

  /** Fills `#hit` with a mover's links that are due in this instant, in order, and counts them. */
  #gather(number: number, now: number): number {
    const links = this.#links, end = (now + 1) * RANKS;
    let size = 0, hit = this.#hit;
    for (let link = links.first[number]; link !== 0; link = links.next(link)) {
      if (links.due(link) >= end) continue;
      if (size === hit.length) hit = this.#hit = withRoom(hit, size + 1);
      let at = size++;
      for (; at > 0; at--) {
        const before = hit[at - 1];
        if (
          (links.due(before) - links.due(link) || links.otherId(before) - links.otherId(link)) <= 0
        ) break;
        hit[at] = before;
      }
      hit[at] = link;
    }
    return size;
  }

  /**
   * Makes a corner that is met along with `faces` part of them, so that a joint is flat. Returns
   * false if it is the corner of another mover, which then waits its turn.
   */
  #flatten(number: number, link: number, faces: number): boolean {
    const links = this.#links, { normal, heeds } = links, { response } = this.#movers;
    const mutual = (heeds[link] & heeds[link ^ 1] & BLOCKS) !== 0;
    if (faces !== 0 && mutual) return false;
    const slides = response[number] === "slide" ||
      mutual && response[links.other(link)] === "slide";
    if (faces & normal[link] & SIDE.bothY) normal[link] &= SIDE.bothY;
    else if (faces & normal[link]) normal[link] &= SIDE.bothX;
    else if (slides) normal[link] &= SIDE.bothY;
    return true;
  }

  /** Reports one contact, and responds on each axis on which the two are still closing. */
  #meet(a: number, link: number, now: number): void {
    const links = this.#links, { heeds } = links, { speed, squeezed } = this.#paths;
    const b = links.other(link), id = links.otherId(link), normal = links.normal[link];
    if (!(heeds[link] & BLOCKS)) return this.#pass(a, link, now);
    const back = heeds[link ^ 1] & BLOCKS
      ? heeded(opposite(normal), heeds[link ^ 1], squeezed[b])
      : 0;
    if (id !== AT_LIMIT) this.#reportContact(a, id, normal);
    if (back !== 0) {
      this.#reportPath(b, now);
      this.#reportContact(b, links.otherId(link ^ 1), back);
    } else if (heeds[link ^ 1] !== 0 && links.due(link ^ 1) < (now + 1) * RANKS) {
      // A passing body is met by one that it turns aside, and so would never enter it.
      if (!(heeds[link ^ 1] & BLOCKS)) this.#pass(b, link ^ 1, now);
    }
    for (let axis = 0, both: number = SIDE.bothX; axis < 2; axis++, both = SIDE.bothY) {
      const side = normal & both & ~squeezed[a], k = 2 * a + axis, j = 2 * b + axis;
      const way = side & (SIDE.left | SIDE.up) ? 1 : -1;
      if (side === 0 || speed[k] * way <= speed[j] * way) continue;
      if (id === AT_LIMIT) this.#responses.holdAtLimit(k, way);
      else if (back & both) this.#responses.meetMutual(link, k, j, way);
      else this.#responses.meetFirm(link, k, j, way);
    }
  }

  #pass(number: number, link: number, now: number): void {
    const links = this.#links, { heeds, normal } = links;
    heeds[link] = 0;
    links.setDue(link, NEVER);
    const passed = this.#passed.get(number) ?? new Set();
    if (passed.has(links.otherId(link))) return;
    this.#passed.set(number, passed.add(links.otherId(link)));
    this.#reportPath(number, now);
    this.#reportContact(number, links.otherId(link), normal[link]);
  }

  /** Reports the stretch that a mover has gone since the last. */
  #reportPath(number: number, now: number): void {
    if (now === 0) return;
    const { id, place } = this.#movers, reported = this.#reported, k = 2 * number;
    const x = reported[k], y = reported[k + 1];
    const dx = (reported[k] = this.#paths.units(k, now)) - x;
    const dy = (reported[k + 1] = this.#paths.units(k + 1, now)) - y;
    this.#arena.onSegment(id[number], place[k] + x, place[k + 1] + y, dx, dy);
  }

  /** Reports a contact at the end of the path so far. */
  #reportContact(number: number, otherId: number, normal: number): void {
    const { id, place } = this.#movers, reported = this.#reported, k = 2 * number;
    this.#arena.onContact(
      id[number],
      otherId,
      (normal >> 1 & 1) - (normal & 1),
      (normal >> 3 & 1) - (normal >> 2 & 1),
      place[k] + reported[k],
      place[k + 1] + reported[k + 1],
    );
  }
}
