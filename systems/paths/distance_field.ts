import { describe } from "../../src/core/describe.ts";
import type { Direction, Point } from "../../src/core/geometry.ts";
import { length } from "../../src/core/math.ts";
import { onLoop, UNITS_PER_CELL } from "../../src/core/units.ts";
import { barsStep, COST, STEP_X, STEP_Y, STRAIGHT, WALL } from "./cost_map.ts";
import { UNREACHED } from "./flood.ts";
import type { Place, PlaceReader } from "./place.ts";
import type { Waypoints } from "./waypoints.ts";

const HALF_CELL = UNITS_PER_CELL / 2;
/** How far one that stands in a wall looks for a way out, in cells. */
const ESCAPE = 8;

function isAvoided(byte: number, dy: number, dearest: number): boolean {
  return barsStep(byte, dy) || (byte & COST) > dearest;
}

/** The ways from every cell to the nearest goal, as the terrain and the goals were when it was asked for. */
export class DistanceField {
  readonly #waypoints: Waypoints;
  readonly #at: PlaceReader;
  /** Where each goal lies within its cell, in units. */
  readonly #aims: readonly Point[];
  /** The last step found, in cells. */
  #stepX = 0;
  #stepY = 0;

  /** @internal */
  constructor(waypoints: Waypoints, reader: PlaceReader, aims: readonly Point[]) {
    this.#waypoints = waypoints;
    this.#at = reader;
    this.#aims = aims;
  }

  /** The cost of the cheapest way to a goal. It is `Infinity` if there is none, and in a wall. */
  distance(from: Place): number {
    const { area, distances } = this.#waypoints.flood, { column, row } = this.#at.read(from);
    const cell = area.indexOf(column, row);
    return cell < 0 || distances[cell] === UNREACHED ? Infinity : distances[cell] / STRAIGHT;
  }

  /** The next cell of the way, or the nearest open one from a wall; `undefined` at a goal or with no way. */
  next(from: Place): Point | undefined {
    if (!this.#findStep(from)) return undefined;
    const { columns, rows } = this.#waypoints.flood.area, { column, row } = this.#at;
    return {
      x: onLoop(column + this.#stepX, columns.loop),
      y: onLoop(row + this.#stepY, rows.loop),
    };
  }

  /** The step toward `next`, for a `GridMover` or a `Step`. Of a diagonal it gives the left or right. */
  direction(from: Place): Direction | undefined {
    if (!this.#findStep(from)) return undefined;
    if (Math.abs(this.#stepY) > Math.abs(this.#stepX)) return this.#stepY < 0 ? "up" : "down";
    return this.#stepX < 0 ? "left" : "right";
  }

  /**
   * A velocity that follows the way at any angle, and keeps a body of up to one cell clear of
   * corners. It is shorter than `speed` only to land on the goal or beside a corner, and zero on the
   * goal or with no way. With no speed it is a vector of length 1, or zero.
   */
  velocity(from: Place, speed?: number): Point {
    if (speed !== undefined && !(speed >= 0)) {
      throw new RangeError(`A speed must be 0 or more, not ${describe(speed)}`);
    }
    const at = this.#at.read(from), waypoints = this.#waypoints, { column, row } = at;
    const { area, distances } = waypoints.flood, cell = area.indexOf(column, row);
    // These are measured from the middle of its own cell.
    const x = at.x - column * UNITS_PER_CELL - HALF_CELL;
    const y = at.y - row * UNITS_PER_CELL - HALF_CELL;
    let dx = 0, dy = 0;
    if (cell >= 0 && distances[cell] !== UNREACHED) {
      waypoints.find(cell);
      const aim = waypoints.goal < 0 ? undefined : this.#aims[waypoints.goal];
      dx = waypoints.x * UNITS_PER_CELL + (aim ? aim.x - HALF_CELL : 0) - x;
      dy = waypoints.y * UNITS_PER_CELL + (aim ? aim.y - HALF_CELL : 0) - y;
      // A body that sticks out of its cell may be in line with a wall diagonally ahead, or with
      // ground that is dearer than its way. It then heads for the place where it just clears that corner.
      const dearest = Math.max(
        area.costs[cell] & COST,
        area.costAt(column + waypoints.x, row + waypoints.y) & COST,
      );
      const roomX = Math.max(0, HALF_CELL - at.halfWidth), sideX = x < 0 ? -1 : 1;
      const roomY = Math.max(0, HALF_CELL - at.halfHeight), sideY = y < 0 ? -1 : 1;
      const outX = x * sideX - roomX, aheadX = Math.sign(waypoints.x);
      const outY = y * sideY - roomY, aheadY = Math.sign(waypoints.y);
      // A goal that lies off the middle of its cell must not draw it out of line with a door.
      if (aim && !aheadX !== !aheadY) {
        const off = aheadX ? dy + y : dx + x, room = aheadX ? roomY : roomX, side = Math.sign(off);
        const u = column + (aheadX ? 0 : side), v = row + (aheadX ? side : 0);
        if (
          Math.abs(off) > room &&
          (isAvoided(area.costAt(u, v), 0, dearest) ||
            isAvoided(area.costAt(u + aheadX, v + aheadY), aheadY, dearest))
        ) {
          if (aheadX) dy = room * side - y;
          else dx = room * side - x;
        }
      }
      const gapX = Math.max(0, roomX - x * aheadX), gapY = Math.max(0, roomY - y * aheadY);
      if (
        outY > 0 && aheadX !== 0 && -dy * sideY * gapX < outY * dx * aheadX &&
        isAvoided(area.costAt(column + aheadX, row + sideY), 0, dearest)
      ) {
        dx = gapX * aheadX;
        dy = -outY * sideY;
      } else if (
        outX > 0 && aheadY !== 0 && -dx * sideX * gapY < outX * dy * aheadY &&
        isAvoided(area.costAt(column + sideX, row + aheadY), aheadY, dearest)
      ) {
        dx = -outX * sideX;
        dy = gapY * aheadY;
      }
    } else if (this.#findWayOut()) {
      dx = this.#stepX * UNITS_PER_CELL - x;
      dy = this.#stepY * UNITS_PER_CELL - y;
    }
    const far = length(dx, dy) || 1;
    const scale = speed === undefined ? 1 / far : Math.min(speed / far, 1 / UNITS_PER_CELL);
    return { x: dx * scale + 0, y: dy * scale + 0 };
  }

  #findStep(from: Place): boolean {
    const { area, distances, steps } = this.#waypoints.flood, { column, row } = this.#at.read(from);
    const cell = area.indexOf(column, row);
    if (cell < 0 || distances[cell] === UNREACHED) return this.#findWayOut();
    this.#stepX = STEP_X[steps[cell]];
    this.#stepY = STEP_Y[steps[cell]];
    return distances[cell] > 0;
  }

  /** From a wall, or from outside the field: the nearest open cell, and of equals the best placed. */
  #findWayOut(): boolean {
    const { area, distances } = this.#waypoints.flood, { x, y, column, row, world } = this.#at;
    const { width, height, joinedX, joinedY } = world.field;
    const u = joinedX ? column : Math.max(0, Math.min(column, width - 1));
    const v = joinedY ? row : Math.max(0, Math.min(row, height - 1));
    const start = area.indexOf(u, v);
    if (start < 0 || (u === column && v === row && area.costs[start] !== WALL)) return false;
    let least = Infinity, best = -1;
    // A nearer cell may lie in the ring after the first that has one.
    for (let ring = 0, last = ESCAPE; ring <= last; ring++) {
      for (let j = -ring; j <= ring; j++) {
        for (let i = -ring; i <= ring; i += Math.abs(j) === ring ? 1 : 2 * ring) {
          const cell = area.indexOf(u + i, v + j);
          if (cell < 0 || area.costs[cell] === WALL) continue;
          const far = length(
            (u + i + 0.5) * UNITS_PER_CELL - x,
            (v + j + 0.5) * UNITS_PER_CELL - y,
          );
          if (far > least || (far === least && distances[cell] >= distances[best])) continue;
          least = far;
          best = cell;
          last = Math.min(last, ring + 1);
          this.#stepX = u + i - column;
          this.#stepY = v + j - row;
        }
      }
    }
    return best >= 0;
  }
}
