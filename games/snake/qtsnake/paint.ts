import { type Point, Tile, tilesAt, type World } from "@quadrille/core";
import { clamp } from "../../shared/clamp.ts";
import { spawnObstacle } from "../rules.ts";
import { isWithin, QT_SIDE } from "../settings.ts";
import { Brush, Session } from "../state.ts";

/** A pointer further off the board than this is clamped, so that a painted line stays short. */
const REACH = 10 * QT_SIDE;

function isObstacle(world: World, cell: Point): boolean {
  return tilesAt(world, cell).some((tile) => world.get(tile, Tile).kind === "obstacle");
}

function dab(world: World, cell: Point): void {
  if (!isWithin(cell.x, [0, QT_SIDE - 1]) || !isWithin(cell.y, [0, QT_SIDE - 1])) return;
  const { stroke } = world.get(Brush), [tile] = tilesAt(world, cell);
  if (stroke === "draw" && !tile) spawnObstacle(world, cell);
  if (stroke === "erase" && isObstacle(world, cell)) world.despawn(tile);
}

/** A fast pointer skips cells, so the whole line from where it was is painted. */
function dragTo(world: World, point: Point): void {
  const from = world.get(Brush);
  const [x, y] = [point.x, point.y].map((at) => clamp(Math.floor(at), -REACH, REACH));
  const count = Math.max(Math.abs(x - from.x), Math.abs(y - from.y));
  for (let i = 1; i <= count; i++) {
    dab(world, {
      x: from.x + Math.round((x - from.x) * i / count),
      y: from.y + Math.round((y - from.y) * i / count),
    });
  }
  world.set(Brush, { x, y });
}

/** Before the start, a press toggles an obstacle, and a drag paints what that first cell became. */
export function paint(world: World): void {
  if (world.get(Session).phase !== "notStarted") return;
  for (const event of world.input.events) {
    if (event.action !== "paint") continue;
    if (event.type === "point") dragTo(world, event);
    else if (event.type === "release") world.set(Brush, { stroke: "none" });
    else if (event.type === "press" && world.input.point("paint")) {
      const cell = world.get(Brush);
      world.set(Brush, { stroke: isObstacle(world, cell) ? "erase" : "draw" });
      dab(world, cell);
    }
  }
}
