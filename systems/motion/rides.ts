// Carries riders through one sweep. A rider is swept at its own velocity plus that of what it stands
// on, so it meets all else as any mover does. Where its support then goes another way, because that
// bounced or was blocked, the rider slides by the difference. Lengths are in units.
import { groupBy } from "../../src/core/group.ts";
import { UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Arena } from "../../src/space/arena.ts";
import { meet } from "../../src/space/chains.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";
import { scratchIds } from "../collision/box_index.ts";
import { numberOf, reindex, shorterWay, slideAlone } from "./sweep_tools.ts";

const TOP_SPEED = 4000 * UNITS_PER_CELL;
/** Rounding can leave a unit under each body of a stack that lands in one tick. */
const LANDING_GAP = 8;

export function withinTopSpeed(speed: number): number {
  return Math.max(-TOP_SPEED, Math.min(TOP_SPEED, speed));
}

/** One rider's tick. Movers go by their numbers in the table. */
interface Ride {
  readonly rider: number;
  readonly support: number;
  /** The carrier at the foot of its stack. */
  readonly base: number;
  readonly ownX: number;
  readonly carriedX: number;
  readonly jumps: boolean;
  readonly stops: boolean;
  /** Whether its support has left the course on which it set out. */
  offCourse: boolean;
}

export class Rides {
  readonly #world: World;
  readonly #movers: MoverTable;
  readonly #arena: Arena;
  /** How many movers are in order of id. Carriers that were added come after them. */
  readonly #swept: number;
  /** The numbers of the carriers, by id. */
  readonly #carriers: Map<number, number>;
  /** By the rider's id, with each after the ride of its support. */
  readonly #rides = new Map<number, Ride>();
  /** Where each carrier and rider began, by its place in the table. */
  readonly #start = new Map<number, number>();
  /** The ids of each body that came down on another, and of that other. */
  readonly #landings: [id: number, otherId: number][] = [];
  #reindexed = false;

  constructor(
    world: World,
    movers: MoverTable,
    arena: Arena,
    carriers: readonly number[],
    swept: number,
  ) {
    this.#world = world;
    this.#movers = movers;
    this.#arena = arena;
    this.#swept = swept;
    this.#carriers = new Map(carriers.map((number) => [movers.id[number], number]));
  }

  /** Adds to each rider's velocity, and returns the arena in which to sweep. */
  begin(): Arena {
    const arena = this.#arena, rides = this.#rides, { id, response } = this.#movers;
    const supports = this.#findSupports();
    for (const rider of [...supports.keys()].sort((a, b) => a - b)) this.#board(rider, supports);
    // A carrier that bounces would take its own riders for a wall.
    const passesBase = (riderId: number, otherId: number): boolean => {
      const ride = rides.get(riderId);
      return ride?.jumps === false && id[ride.base] === otherId && response[ride.base] === "bounce";
    };
    return {
      ...arena,
      ignores: (a, b) => passesBase(a, b) || passesBase(b, a) || arena.ignores?.(a, b) === true,
      onContact: (moverId, otherId, normalX, normalY, x, y) => {
        if (normalY < 0 && otherId > 0) {
          const ride = rides.get(moverId);
          // That it stands on its support was told as it boarded.
          if (ride?.jumps === false && id[ride.support] === otherId) return;
          this.#landings.push([moverId, otherId]);
        }
        arena.onContact(moverId, otherId, normalX, normalY, x, y);
      },
    };
  }

  /** Puts each rider where its support took it, and leaves it with only its own velocity. */
  end(): void {
    const { velocity, response } = this.#movers;
    // One rider may be in the way of another until its own turn comes.
    for (let rounds = this.#rides.size; rounds > 0 && this.#catchUp(); rounds--);
    for (const { rider, ownX, carriedX, jumps, stops } of this.#rides.values()) {
      const k = 2 * rider, left = velocity[k] - carriedX;
      const unhindered = velocity[k] === withinTopSpeed(ownX + carriedX);
      // What stops the ride gives the rider no speed of its own.
      const kept = Math.max(Math.min(0, ownX), Math.min(Math.max(0, ownX), left));
      velocity[k] = unhindered ? ownX : stops ? 0 : kept;
      if (!jumps) velocity[k + 1] = 0;
      if (stops) response[rider] = "stop";
    }
    this.#settleLandings();
  }

  #canRide(number: number): boolean {
    const response = this.#movers.response[number];
    return number > 0 && (response === "slide" || response === "stop");
  }

  /** The room between a mover's feet and the top of another; infinite if it is not over that. */
  #gap(rider: number, support: number): number {
    const { place, size } = this.#movers, { spanX, spanY } = this.#arena.bodies;
    const k = 2 * rider, j = 2 * support;
    if (!meet(place[k], size[k], place[j], size[j], spanX)) return Infinity;
    return shorterWay(place[j + 1] - place[k + 1] - size[k + 1], spanY);
  }

  /** By rider: the carriers, and the other riders, that it stands on. */
  #findSupports(): Map<number, number[]> {
    const movers = this.#movers, arena = this.#arena, { id, place, size, layer, mask } = movers;
    const supports = new Map<number, number[]>(), supporting = new Set(this.#carriers.values());
    for (const support of supporting) {
      const k = 2 * support, found = scratchIds(this.#world);
      this.#start.set(k, place[k]).set(k + 1, place[k + 1]);
      arena.bodies.search(place[k], place[k + 1] - 1, size[k], 1, found);
      for (const riderId of found.ids) {
        const rider = numberOf(movers, riderId, this.#swept);
        if (rider === support || !this.#canRide(rider) || !(mask[rider] & layer[support])) continue;
        if (this.#gap(rider, support) !== 0 || arena.ignores?.(riderId, id[support])) continue;
        supports.set(rider, [...supports.get(rider) ?? [], support]);
        supporting.add(rider);
      }
    }
    return supports;
  }

  /** The length of a rider's feet that is on a support. */
  #footing(rider: number, support: number): number {
    const { place, size } = this.#movers, k = 2 * rider, j = 2 * support;
    const middles = 2 * (place[j] - place[k]) + size[j] - size[k];
    const apart = Math.abs(shorterWay(middles, 2 * this.#arena.bodies.spanX));
    return Math.min(size[k], size[j], (size[k] + size[j] - apart) / 2);
  }

  /** Sets a rider off with the support that rises fastest, or else has most of it. */
  #board(rider: number, supports: Map<number, number[]>): void {
    const choices = supports.get(rider), { id, place, velocity, response } = this.#movers;
    if (!choices) return;
    // Taken out first, since a stack on a loop can stand on itself.
    supports.delete(rider);
    for (const support of choices.sort((a, b) => a - b)) this.#board(support, supports);
    const [support] = choices.sort((a, b) =>
      velocity[2 * a + 1] - velocity[2 * b + 1] || this.#footing(rider, b) - this.#footing(rider, a)
    );
    const k = 2 * rider, ownY = velocity[k + 1], jumps = ownY < 0;
    const carriedX = velocity[2 * support], carriedY = velocity[2 * support + 1];
    const stops = response[rider] === "stop", ownX = stops && ownY > 0 ? 0 : velocity[k];
    if (ownY > 0) this.#arena.onContact(id[rider], id[support], 0, -1, place[k], place[k + 1]);
    // A wall that ends the ride on one axis must not end it on the other.
    if (stops && ownX === 0 && !jumps) response[rider] = "slide";
    velocity[k] = withinTopSpeed(ownX + carriedX);
    velocity[k + 1] = jumps ? withinTopSpeed(ownY + Math.min(0, carriedY)) : carriedY;
    const base = this.#rides.get(id[support])?.base ?? support;
    const ride = { rider, support, base, ownX, carriedX, jumps, stops, offCourse: false };
    this.#rides.set(id[rider], ride);
  }

  /** Slides each rider toward where its support would have it. Returns whether any moved. */
  #catchUp(): boolean {
    const { place } = this.#movers, gone = (k: number): number => place[k] - this.#start.get(k)!;
    /** By rider: how far down it should go, even if one on top of it is still in the way. */
    const due = new Map<number, number>();
    let moved = false;
    for (const ride of this.#rides.values()) {
      const { rider, support } = ride, k = 2 * rider, j = 2 * support;
      if (ride.jumps) continue;
      ride.offCourse ||= gone(j) !== ride.carriedX;
      due.set(rider, due.get(support) ?? gone(j + 1));
      const dx = ride.offCourse ? ride.ownX + gone(j) - gone(k) : 0;
      if (this.#slide(rider, dx, due.get(rider)! - gone(k + 1), ride.base)) moved = true;
    }
    return moved;
  }

  /** Moves a rider with no `Contact`, through `passed` if that is a mover. Returns whether it moved. */
  #slide(rider: number, dx: number, dy: number, passed = 0): boolean {
    if (dx === 0 && dy === 0) return false;
    const movers = this.#movers, arena = this.#arena, { place, id } = movers;
    for (let number = 1; !this.#reindexed && number <= this.#swept; number++) {
      reindex(movers, number, arena);
    }
    this.#reindexed = true;
    const x = place[2 * rider], y = place[2 * rider + 1];
    const quiet: Arena = {
      ...arena,
      ignores: (a, b) => b === id[passed] || arena.ignores?.(a, b) === true,
      onContact(): void {},
    };
    const end = slideAlone(
      this.#world,
      movers,
      quiet,
      rider,
      withinTopSpeed(dx),
      withinTopSpeed(dy),
    );
    return end.x !== x || end.y !== y;
  }

  /** A body that has landed took on the speed of its support, which from now on is not its own. */
  #settleLandings(): void {
    const movers = this.#movers, supporting = new Map(this.#carriers);
    for (const [id, { rider }] of this.#rides) supporting.set(id, rider);
    const landed = groupBy(this.#landings, ([, otherId]) => otherId);
    for (const [supportId, support] of supporting) {
      for (const [id] of landed.get(supportId) ?? []) {
        const rider = numberOf(movers, id, this.#swept), gap = this.#gap(rider, support);
        if (!this.#canRide(rider) || gap < 0 || gap > LANDING_GAP) continue;
        this.#slide(rider, 0, gap);
        movers.velocity[2 * rider + 1] = 0;
        supporting.set(id, rider);
      }
    }
  }
}
