// Plans a slide that turns into the first opening of a wall. It treats both axes, and both ways
// along each, alike. Lengths are in units, and a pair is for x and y.
import { UNITS_PER_CELL } from "../../src/core/units.ts";
import { covered, eachImpact, type Impact } from "../../src/space/impact.ts";
import { MAX_HITS } from "../../src/space/mover.ts";

export type Pair = [x: number, y: number];

/** The left, top, right and bottom of the places that a body's corner cannot be strictly within. */
export type Obstacle = readonly [number, number, number, number];

/** A straight step. Along a wall, it presses one unit into that, so that sweeping it is a contact. */
export interface PlannedStep {
  readonly step: Pair;
  /** Whether it edges round a corner, which costs the body none of its velocity. */
  readonly nudges?: boolean;
}

/** A path is planned in stretches of this length, so that a fast one costs only its length. */
const STRETCH = 4 * UNITS_PER_CELL;
const NO_LOOPS = { spanX: 0, spanY: 0 };

/** The pair with `along` on an axis, and `across` on the other. */
function pairOn(axis: number, along: number, across = 0): Pair {
  return axis ? [across, along] : [along, across];
}

export class DoorwayPlan {
  readonly steps: PlannedStep[] = [];
  /** Whether the path has an opening or a corner, without which it is any sliding body's. */
  turns = false;
  readonly #place: Pair;
  readonly #way: Pair;
  readonly #nudge: number;
  /** The axis that it mostly heads along, on which it is nudged; -1 if it heads diagonally. */
  readonly #heading: number;
  readonly #faster: number;
  /** What is left of this stretch. */
  #rest: Pair = [0, 0];
  #obstacles: readonly Obstacle[] = [];

  /** `near` gives the obstacles that hold any place within a distance of one. */
  constructor(
    place: Pair,
    step: Pair,
    nudge: number,
    near: (place: Pair, reach: Pair) => readonly Obstacle[],
  ) {
    const [x, y] = step.map(Math.abs), count = Math.ceil(Math.max(x, y) / STRETCH);
    this.#place = [...place];
    this.#way = step.map(Math.sign) as Pair;
    this.#nudge = nudge;
    this.#heading = x > 2 * y ? 0 : y > 2 * x ? 1 : -1;
    this.#faster = x > y ? 0 : 1;
    for (let i = 0, free = true; i < count && free; i++) {
      const part = (all: number) => Math.trunc(all * (i + 1) / count) - Math.trunc(all * i / count);
      this.#rest = [part(x), part(y)];
      this.#obstacles = near(this.#place, this.#rest.map((rest) => rest + nudge + 2) as Pair);
      free = !this.#isBlocked([0, 0]);
      for (let hits = 0; free && hits < MAX_HITS && this.#rest.some(Boolean); hits++) {
        free = this.#advance();
      }
    }
  }

  #isBlocked([dx, dy]: Pair): boolean {
    const x = this.#place[0] + dx, y = this.#place[1] + dy;
    return this.#obstacles.some((box) => box[0] < x && x < box[2] && box[1] < y && y < box[3]);
  }

  /** Takes one step. Returns false if the body can go no further in this tick. */
  #advance(): boolean {
    const way = this.#way, rest = this.#rest;
    const blocked = [0, 1].map((axis) => this.#isBlocked(pairOn(axis, way[axis])));
    if (blocked[this.#heading] && this.#edgeRound(this.#heading)) return true;
    if (blocked.every((is, axis) => is || way[axis] === 0)) {
      this.steps.push({ step: [...way] });
      return false;
    }
    if (blocked[0] || blocked[1]) this.#slideAlong(blocked[0] ? 0 : 1);
    else if (this.#isBlocked(way)) this.#enter(this.#axisPastCorner());
    else this.#goStraight([way[0] * rest[0], way[1] * rest[1]]);
    return true;
  }

  #firstImpact([dx, dy]: Pair): Impact | undefined {
    const point = { x: this.#place[0], y: this.#place[1], width: 0, height: 0, dx, dy };
    let first: Impact | undefined;
    for (const [x, y, right, bottom] of this.#obstacles) {
      const box = { x, y, width: right - x, height: bottom - y, dx: 0, dy: 0 };
      eachImpact(point, box, NO_LOOPS, 2, (impact) => {
        if (!first || impact.time < first.time) first = impact;
      });
    }
    return first;
  }

  #goStraight(whole: Pair): void {
    const impact = this.#firstImpact(whole);
    const step = impact ? whole.map((each) => covered(each, impact)) as Pair : whole;
    this.steps.push({ step });
    for (const axis of [0, 1]) {
      this.#place[axis] += step[axis];
      this.#rest[axis] -= Math.abs(step[axis]);
    }
  }

  /** How far it can go one way along an axis, up to `most`. */
  #room(axis: number, way: number, most: number): number {
    return this.#firstImpact(pairOn(axis, way * most))?.gap ?? most;
  }

  /** How far one way along the wall ahead on `axis` the first opening is; infinite past `most`. */
  #opening(axis: number, way: number, most: number): number {
    const side = 1 - axis, from = this.#place[side];
    const ends = this.#obstacles.map((box) => way * (box[way > 0 ? side + 2 : side] - from));
    return ends.filter((end) => end > 0 && end <= most).sort((a, b) => a - b)
      .find((end) => !this.#isBlocked(pairOn(axis, this.#way[axis], way * end))) ?? Infinity;
  }

  /** Slides along the wall ahead on `axis`, as far as its first opening. */
  #slideAlong(axis: number): void {
    const side = 1 - axis, way = this.#way[side], rest = this.#rest;
    const room = this.#room(side, way, rest[side]), opening = this.#opening(axis, way, room);
    const distance = Math.min(room, opening);
    this.steps.push({ step: pairOn(axis, this.#way[axis], way * distance) });
    this.#place[side] += way * distance;
    rest[axis] = distance < rest[side]
      ? Math.trunc(rest[axis] * (rest[side] - distance) / rest[side])
      : 0;
    rest[side] -= distance;
    if (opening <= room) this.#enter(axis);
  }

  /** Goes a unit into an opening, even if the tick is spent, so that the next one carries on in. */
  #enter(axis: number): void {
    this.steps.push({ step: pairOn(axis, this.#way[axis]) });
    this.#place[axis] += this.#way[axis];
    this.#rest[axis] = Math.max(0, this.#rest[axis] - 1);
    this.turns = true;
  }

  /** Corner to corner, it can go on along either axis. It takes one that leads into a door. */
  #axisPastCorner(): number {
    const [doorX, doorY] = [0, 1].map((axis) => {
      const back = -this.#way[1 - axis];
      return this.#isBlocked(pairOn(axis, this.#way[axis], back)) &&
        !this.#isBlocked(pairOn(axis, 0, back));
    });
    return doorX === doorY ? this.#faster : doorX ? 0 : 1;
  }

  /** Spends its motion into a wall on edging toward the nearer end, if one is within the nudge. */
  #edgeRound(axis: number): boolean {
    const side = 1 - axis, rest = this.#rest;
    if (this.#nudge === 0 || rest[axis] === 0) return false;
    const [back, forth] = [-1, 1].map((way) =>
      this.#opening(axis, way, this.#room(side, way, this.#nudge))
    );
    if (back === forth) return false;
    const opening = Math.min(back, forth), distance = Math.min(opening, rest[axis]);
    const across = back < forth ? -distance : distance;
    this.steps.push({ step: pairOn(axis, this.#way[axis], across), nudges: true });
    this.#place[side] += across;
    rest[side] = Math.trunc(rest[side] * (rest[axis] - distance) / rest[axis]);
    rest[axis] -= distance;
    if (distance === opening) this.#enter(axis);
    return this.turns = true;
  }
}
