import {
  type Direction,
  DIRECTIONS,
  findRoute,
  type Move,
  neighbour,
  type Point,
  type World,
} from "@quadrille/core";
import { bodyOf, foodsOf, nextWay, obstaclesIn } from "./rules.ts";
import { Head, Session } from "./state.ts";

/** Toward the nearest food, unless that leads into a pocket too small for the snake. */
function bestWay(world: World): Direction {
  const indexOf = ({ x, y }: Point): number => y * world.field.width + x;
  const body = bodyOf(world), head = body.at(-1)!, foods = new Set(foodsOf(world).map(indexOf));
  const taken = new Set([...body, ...obstaclesIn(world)].map(indexOf));
  const isClear = (cell: Point): boolean => !taken.has(indexOf(cell));
  const roomToward = (way: Direction): number => {
    const cell = neighbour(world, head, way);
    if (!cell || !isClear(cell)) return 0;
    let room = 1;
    findRoute(world, cell, () => ++room > 2 * body.length, isClear);
    return room;
  };
  const route = findRoute(world, head, (cell) => foods.has(indexOf(cell)), isClear);
  const ways = [...new Set([route?.[0] ?? nextWay(world), nextWay(world), ...DIRECTIONS])];
  const rooms = ways.map(roomToward);
  return ways[rooms.indexOf(Math.max(...rooms))];
}

export function steeringDemo(world: World): Move[] {
  const { heading, turns } = world.get(world.only(Head), Head);
  const way = turns.length > 0 ? heading : bestWay(world);
  return way === heading ? [] : [way];
}

export function qtDemo(world: World): Move[] {
  const { phase } = world.get(Session);
  if (phase === "notStarted") return ["start"];
  if (phase === "paused") return ["continue"];
  return phase === "waiting" ? [bestWay(world)] : steeringDemo(world);
}
