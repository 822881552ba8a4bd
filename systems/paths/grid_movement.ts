import { Body } from "../../components/body.ts";
import { GridMover } from "../../components/grid_mover.ts";
import { Position } from "../../components/position.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { describe, unknownName } from "../../src/core/describe.ts";
import { type Entity, type Id, idOf } from "../../src/core/entity.ts";
import { publish } from "../../src/core/events.ts";
import { loopSpans } from "../../src/core/field.ts";
import {
  type Direction,
  DIRECTIONS,
  OFFSETS,
  opposite,
  type Point,
} from "../../src/core/geometry.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { query, write } from "../../src/core/query.ts";
import type { Values } from "../../src/core/schema.ts";
import { modulo, onLoop, toUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { System, World } from "../../src/core/world.ts";
import { logSegment, needsPathSegments } from "../collision/path_segments.ts";
import { neighbour } from "../grid/routes.ts";
import { solids } from "../tiles/solid_hook.ts";
import { checkOptions } from "./options.ts";

const fields: {
  readonly entity: "entity";
  readonly x: "i32";
  readonly y: "i32";
  readonly direction: typeof DIRECTIONS;
} = { entity: "entity", x: "i32", y: "i32", direction: DIRECTIONS };

/** A {@link GridMover} came to lie exactly on a cell, whether it stopped there or went on. */
export const CellReached: EventType<typeof fields> = /* @__PURE__ */ defineEvent(
  "CellReached",
  fields,
);

/** Options of {@link gridMovement}. Both see every `Position` as it was before the system ran. */
export interface GridMovementOptions {
  /**
   * Asked whenever a mover is on a cell with distance still to go, so its turn is taken on that very
   * cell. `open` has the ways that it could go, and `direction` is the way that it faces. An answer
   * becomes its `wanted`, `"stop"` halts it on the cell, and `undefined` changes nothing.
   */
  choose?(
    world: World,
    entity: Entity,
    at: Point & { readonly direction: Direction; readonly open: readonly Direction[] },
  ): Direction | "stop" | undefined;
  /** Whether a mover may enter a cell that holds no solid tile. By default it may. */
  isClear?(world: World, entity: Entity, cell: Point): boolean;
}

type Mover = Values<typeof GridMover.definition.schema>;

/** One mover's travel in one tick. Lengths are in units. */
class Trip {
  x: number;
  y: number;
  direction: Direction;
  wanted: Mover["wanted"];
  moving: boolean;

  constructor(
    readonly world: World,
    readonly entity: Entity,
    readonly mover: Mover,
    readonly options: GridMovementOptions,
  ) {
    const { x, y } = world.get(entity, Position);
    this.x = toUnits(x);
    this.y = toUnits(y);
    this.direction = mover.direction;
    this.wanted = mover.wanted;
    this.moving = mover.moving;
  }

  /** `body` is given if triggers must be told of its path. */
  travel(body: Values<typeof Body.definition.schema> | undefined): void {
    const { world, entity, mover: { speed } } = this, [spanX, spanY] = loopSpans(world.field);
    if (speed < 0) throw new RangeError(`GridMover.speed must be 0 or more, not ${speed}`);
    // Only a step longer than the body could jump over a trigger.
    const logs = body && speed > Math.min(body.width, body.height);
    for (let left = toUnits(speed); left > 0;) {
      if (this.#isOnCell()) this.#turnOnCell();
      else this.#turnBetweenCells();
      if (!this.moving) return;
      const { x, y, direction } = this, way = OFFSETS[direction];
      const step = Math.min(left, UNITS_PER_CELL - modulo(x * way.x + y * way.y, UNITS_PER_CELL));
      const toX = x + way.x * step, toY = y + way.y * step;
      if (logs) logSegment(world, entity, [x, y, toX, toY], body.cell);
      this.x = onLoop(toX, spanX);
      this.y = onLoop(toY, spanY);
      left -= step;
      if (!this.#isOnCell()) return;
      publish(world, CellReached.definition, { entity, ...this.#cell(), direction });
    }
  }

  #isOnCell(): boolean {
    return this.x % UNITS_PER_CELL === 0 && this.y % UNITS_PER_CELL === 0;
  }

  #cell(): Point {
    return { x: this.x / UNITS_PER_CELL, y: this.y / UNITS_PER_CELL };
  }

  #turnOnCell(): void {
    const { world, entity, direction, options: { choose } } = this, cell = this.#cell();
    const open = choose && DIRECTIONS.filter((way) => this.#isOpen(cell, way));
    const choice = choose?.(world, entity, { ...cell, direction, open: open! });
    if (choice === "stop" || !world.alive(entity)) {
      this.moving = false;
      return;
    }
    if (choice !== undefined && !DIRECTIONS.includes(choice)) {
      throw unknownName("answer from choose", choice, [...DIRECTIONS, "stop"]);
    }
    const wanted = this.wanted = choice ?? this.wanted;
    if (wanted !== "none" && this.#isOpen(cell, wanted)) this.#take(wanted);
    else this.moving &&= this.#isOpen(cell, direction);
  }

  /** Between two cells it can go only to one of them, wherever it was put and whichever way it faces. */
  #turnBetweenCells(): void {
    const { wanted } = this;
    if (!this.moving && wanted === "none") return;
    const offX = modulo(this.x, UNITS_PER_CELL), offY = modulo(this.y, UNITS_PER_CELL);
    const across = offY === 0 || (offX !== 0 && OFFSETS[this.direction].x !== 0);
    const nearest = (units: number): number => Math.round(units / UNITS_PER_CELL) * UNITS_PER_CELL;
    if (across) this.y = nearest(this.y) + 0;
    else this.x = nearest(this.x) + 0;
    const back = across ? "left" : "up", on = opposite(back);
    if (wanted === back || wanted === on) return this.#take(wanted);
    if (this.direction !== back && this.direction !== on) {
      this.direction = (across ? offX : offY) < UNITS_PER_CELL / 2 ? back : on;
    }
    this.moving = true;
  }

  #take(direction: Direction): void {
    this.direction = direction;
    this.wanted = "none";
    this.moving = true;
  }

  #isOpen(from: Point, direction: Direction): boolean {
    const { world } = this, cell = neighbour(world, from, direction);
    if (!cell || solids.of?.(world)?.barring(cell, direction, this.mover.mask)) return false;
    return this.options.isClear?.(world, this.entity, cell) ?? true;
  }
}

/** Makes the system that moves each {@link GridMover}. It reports {@link CellReached}. */
export function gridMovement(options: GridMovementOptions = {}): System {
  checkOptions("gridMovement", options, ["choose", "isClear"]);
  for (const [name, given] of Object.entries(options)) {
    if (given === undefined || typeof given === "function") continue;
    throw new TypeError(`gridMovement's ${name} must be a function, not ${describe(given)}`);
  }
  const movers = query(write(Position), GridMover);
  return function gridMovement(world: World): void {
    QUADRILLE_DEV: noteRun(world, "gridMovement");
    const trips: Trip[] = [], logs = needsPathSegments(world);
    for (const entity of world.each(Position, GridMover)) {
      const trip = new Trip(world, entity, world.get(entity, GridMover), options);
      trip.travel(logs && world.has(entity, Body) ? world.get(entity, Body) : undefined);
      if (!world.has(entity, GridMover)) continue;
      const { direction, wanted, moving } = trip;
      world.set(entity, GridMover, { direction, wanted, moving });
      trips.push(trip);
    }
    // What is written to raw columns glides in drawing at any speed, and never counts as a jump.
    world.columns(movers, (_, position) => {
      for (const { entity, x, y } of trips) {
        if (!world.has(entity, Position) || !world.has(entity, GridMover)) continue;
        position.xUnits[idOf(entity) as Id] = x;
        position.yUnits[idOf(entity) as Id] = y;
      }
    });
  };
}
