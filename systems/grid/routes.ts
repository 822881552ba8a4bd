import {
  cellOf,
  type Direction,
  DIRECTIONS,
  OFFSETS,
  type Point,
} from "../../src/core/geometry.ts";
import { modulo } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { solids } from "../tiles/solid_hook.ts";

const EDGE_TOWARD = { up: "top", right: "right", down: "bottom", left: "left" } as const;

/** The next cell in a direction: across a seamless edge, the far side; at any other, `undefined`. */
export function neighbour(world: World, point: Point, direction: Direction): Point | undefined {
  const { width, height, open, crossing } = world.field, cell = cellOf(point);
  const x = cell.x + OFFSETS[direction].x, y = cell.y + OFFSETS[direction].y;
  if (x >= 0 && x < width && y >= 0 && y < height) return { x, y };
  return crossing === "seamless" && open[EDGE_TOWARD[direction]]
    ? { x: modulo(x, width), y: modulo(y, height) }
    : undefined;
}

/**
 * The steps of a shortest way to the nearest other cell that `isGoal` accepts, through cells that
 * `isClear` accepts (the goal included) and that hold no solid tile; `undefined` if there is none.
 */
export function findRoute(
  world: World,
  from: Point,
  isGoal: (cell: Point) => boolean,
  isClear: (cell: Point) => boolean,
): Direction[] | undefined;
/** The same, where only the solid tiles on the layers in `mask` are in the way. */
export function findRoute(
  world: World,
  from: Point,
  isGoal: (cell: Point) => boolean,
  isClear: (cell: Point) => boolean,
  mask: number,
): Direction[] | undefined;
export function findRoute(
  world: World,
  from: Point,
  isGoal: (cell: Point) => boolean,
  isClear: (cell: Point) => boolean,
  mask?: number,
): Direction[] | undefined {
  interface Visit {
    readonly cell: Point;
    readonly came?: readonly [Visit, Direction];
  }
  const tiles = solids.of?.(world);
  const indexOf = ({ x, y }: Point): number => y * world.field.width + x;
  const visits: Visit[] = [{ cell: cellOf(from) }], seen = new Set([indexOf(visits[0].cell)]);
  for (const visit of visits) {
    if (visit.came && isGoal(visit.cell)) {
      const steps: Direction[] = [];
      for (let at = visit; at.came; at = at.came[0]) steps.push(at.came[1]);
      return steps.reverse();
    }
    for (const direction of DIRECTIONS) {
      const cell = neighbour(world, visit.cell, direction);
      if (!cell || seen.has(indexOf(cell)) || tiles?.barring(cell, direction, mask)) continue;
      seen.add(indexOf(cell));
      if (isClear(cell)) visits.push({ cell, came: [visit, direction] });
    }
  }
  return undefined;
}
