import {
  type Direction,
  type Entity,
  growTrail,
  neighbour,
  opposite,
  type Point,
  Position,
  segmentsOf,
  Tile,
  tilesAt,
  Trail,
  trail,
  type World,
} from "@quadrille/core";
import { wayBetween } from "./settings.ts";
import { Ate, Food, Head, Tally, Turned } from "./state.ts";

/** Where the two games' steps differ. */
export interface Preset {
  /** The growth owed after a meal. It replaces what was owed before. */
  readonly growth: number;
  readonly countsFatalStep: boolean;
}

/** The turn for the next step, and one more. A longer queue would steer on after the player stops. */
const MAX_TURNS = 2;

const SNAKE_TILE = Tile({ kind: "snake", solid: true });

/** `cells` are tail first, and the snake heads away from its neck. */
export function spawnSnake(world: World, cells: readonly Point[]): Entity {
  const [front, ...rest] = cells.toReversed();
  const heading = wayBetween(rest[0], front);
  const head = world.spawn(Position(front), SNAKE_TILE, Head({ heading }), Trail());
  for (const cell of rest) growTrail(world, head, "far", Position(cell), SNAKE_TILE);
  return head;
}

export function spawnObstacle(world: World, { x, y }: Point): void {
  world.spawn(Position.at(x, y), Tile({ kind: "obstacle", solid: true }));
}

export function spawnFood(world: World, { x, y }: Point, value: number): void {
  world.spawn(Position.at(x, y), Tile({ kind: "food" }), Food({ value }));
}

/** The snake's cells, tail first. */
export function bodyOf(world: World): Point[] {
  const head = world.only(Head);
  return [head, ...segmentsOf(world, head)].map((part) => world.get(part, Position)).reverse();
}

export function foodsOf(world: World): (Point & { value: number })[] {
  return [...world.each(Food)].map((food) => ({
    ...world.get(food, Position),
    ...world.get(food, Food),
  }));
}

export function obstaclesIn(world: World): Point[] {
  return [...world.each(Tile)]
    .filter((tile) => world.get(tile, Tile).kind === "obstacle")
    .map((tile) => world.get(tile, Position));
}

/** The way of the next step. */
export function nextWay(world: World): Direction {
  const { heading, turns } = world.get(world.only(Head), Head);
  return turns[0] ?? heading;
}

/** Queues a turn, if it is at right angles to the way that the snake will by then be going. */
export function turn(world: World, direction: Direction): void {
  const head = world.only(Head), { heading, turns } = world.get(head, Head);
  const last = turns.at(-1) ?? heading;
  if (direction === last || direction === opposite(last) || turns.length >= MAX_TURNS) return;
  world.set(head, Head, { turns: [...turns, direction] });
  world.emit(Turned, { direction });
}

/** One step. A snake that crashes stays where it was; the cell that its tail would leave kills. */
export function advance(world: World, preset: Preset): void {
  const head = world.only(Head), state = world.get(head, Head), heading = nextWay(world);
  const target = neighbour(world, world.get(head, Position), heading);
  const [met] = target ? tilesAt(world, target) : [];
  const crashes = !target || (met !== undefined && world.get(met, Tile).solid);
  const { score, steps } = world.get(Tally);
  if (!crashes || preset.countsFatalStep) world.set(Tally, { steps: steps + 1 });
  world.set(head, Head, { heading, turns: state.turns.slice(1) });
  if (crashes) return world.end("lost");

  const growth = met ? preset.growth : state.growth;
  if (met) {
    const { value } = world.get(met, Food);
    world.despawn(met);
    world.set(Tally, { score: score + value });
    world.emit(Ate, { value });
  }
  if (growth > 0) growTrail(world, head, "far", SNAKE_TILE);
  world.set(head, Head, { growth: Math.max(0, growth - 1) });
  world.set(head, Position, target);
  trail(world);
}

export function winWhenFull(world: World): void {
  const { width, height } = world.field;
  if (world.count(Tile) - world.count(Food) >= width * height) world.end("won");
}

export function scoreOf(world: World): number {
  return world.get(Tally).score;
}
