import {
  bodiesAt,
  cellOf,
  type Direction,
  DIRECTIONS,
  findRoute,
  type Move,
  neighbour,
  OFFSETS,
  opposite,
  type Point,
  Position,
  triggersAt,
  Velocity,
  type World,
} from "@quadrille/core";
import { isInField } from "./line.ts";
import { Head, LAYER, Shower } from "./state.ts";

/** Heads for the nearest pickup by the shortest clear way, or else for any clear cell. */
export function demo(world: World): Move[] {
  const head = world.only(Head), { heading, turns } = world.get(head, Head);
  const place = world.get(head, Position), velocity = world.get(head, Velocity);
  // A key is read after the next move, so plan from where that move ends.
  const from = cellOf({ x: place.x + velocity.x, y: place.y + velocity.y });
  if (turns.length > 0 || !isInField(world, from)) return [];

  const behind = neighbour(world, from, opposite(heading)), left = cellOf(place);
  const [shower] = world.each(Shower);
  const flow = shower ? OFFSETS[world.get(shower, Shower).direction] : { x: 0, y: 0 };
  const clear = (cell: Point): boolean =>
    ![behind, left].some((other) => other?.x === cell.x && other.y === cell.y) &&
    bodiesAt(world, cell, LAYER.tail | LAYER.hazard).length === 0 &&
    bodiesAt(world, { x: cell.x - flow.x, y: cell.y - flow.y }, LAYER.hazard).length === 0;
  const leadsOn = (way: Direction): boolean => {
    const cell = neighbour(world, from, way);
    return cell !== undefined && clear(cell);
  };
  const route = findRoute(world, from, (cell) => triggersAt(world, cell).length > 0, clear);
  const way = route?.[0] ?? [heading, ...DIRECTIONS].find(leadsOn) ?? heading;
  return way === heading ? [] : [way];
}
