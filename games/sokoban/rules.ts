import {
  cellOf,
  defineComponent,
  defineSingleton,
  type Direction,
  DIRECTIONS,
  type Entity,
  findRoute,
  neighbour,
  type Point,
  Position,
  Sprite,
  Step,
  Stepped,
  Tile,
  tilesAt,
  type World,
} from "@quadrille/core";
import { readBoard } from "./board.ts";
import type { SokobanSettings } from "./settings.ts";

export const Player = defineComponent("Player");
export const Box = defineComponent("Box");
export const Counts = defineSingleton("Counts", { moves: "u32", pushes: "u32" });

export function holds(world: World, cell: Point, kind: string): boolean {
  return tilesAt(world, cell).some((tile) => world.get(tile, Tile).kind === kind);
}

export function isHome(world: World, box: Entity): boolean {
  return holds(world, world.get(box, Position), "goal");
}

export function boxesHome(world: World): number {
  return [...world.each(Box)].filter((box) => isHome(world, box)).length;
}

export function layOut(world: World, { board }: SokobanSettings): void {
  const { inside, walls, goals, boxes, players: [player] } = readBoard(board.split("\n"));
  for (const cell of inside) world.spawn(Position(cell), Tile({ kind: "floor" }), Sprite("floor"));
  for (const cell of walls) {
    world.spawn(Position(cell), Tile({ kind: "wall", solid: true }), Sprite("wall"));
  }
  for (const cell of goals) {
    world.spawn(Position(cell), Tile({ kind: "goal" }), Sprite("goal", { layer: 1 }));
  }
  for (const cell of boxes) {
    world.spawn(
      Box(),
      Position(cell),
      Tile({ kind: "box", pushable: true }),
      Sprite("box", { layer: 3 }),
    );
  }
  world.spawn(Player(), Position(player), Sprite("keeperDown", { layer: 4 }));
}

export function walk(world: World): void {
  const [direction] = world.input.presses(DIRECTIONS);
  if (direction) world.emit(Step, { entity: world.only(Player), direction });
}

/** The steps that a tap stands for: a walk to a free cell, or a push of the box next to the player. */
export function stepsTo(world: World, point: Point | undefined): Direction[] {
  const target = cellOf(point ?? { x: -1, y: -1 }), from = world.get(world.only(Player), Position);
  const isTarget = ({ x, y }: Point): boolean => x === target.x && y === target.y;
  if (holds(world, target, "box")) {
    return DIRECTIONS.filter((way) => isTarget(neighbour(world, from, way) ?? from));
  }
  return findRoute(
    world,
    from,
    isTarget,
    (cell) => holds(world, cell, "floor") && !holds(world, cell, "box"),
  ) ?? [];
}

/** A level that starts with every box home is solved only after a push. */
export function isSolved(world: World): boolean {
  return world.get(Counts).pushes > 0 && boxesHome(world) === world.count(Box);
}

export function tally(world: World, { endless }: SokobanSettings): void {
  for (const { pushed } of world.events(Stepped)) {
    const { moves, pushes } = world.get(Counts);
    world.set(Counts, { moves: moves + 1, pushes: pushes + (pushed ? 1 : 0) });
    if (pushed && !endless && isSolved(world)) world.end("won");
  }
}

/** The position as XSB. */
export function boardText(world: World): string {
  const { width, height } = world.field;
  const rows = Array.from({ length: height }, () => new Array<string>(width).fill(" "));
  const put = (entity: Entity, plain: string, onGoal = plain): void => {
    const { x, y } = world.get(entity, Position);
    rows[y][x] = rows[y][x] === "." ? onGoal : plain;
  };
  for (const tile of world.each(Tile)) {
    const { kind } = world.get(tile, Tile);
    if (kind === "wall" || kind === "goal") put(tile, kind === "wall" ? "#" : ".");
  }
  for (const box of world.each(Box)) put(box, "$", "*");
  put(world.only(Player), "@", "+");
  return rows.map((row) => row.join("").trimEnd()).join("\n");
}
