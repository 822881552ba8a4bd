import { type Point, Position, Trail, type World } from "@quadrille/core";
import { Head, Tally } from "./state.ts";

/** Where a game of either snake stands. */
export interface SnakeSummary {
  score: number;
  /** In cells, with the head. */
  length: number;
  /** From 0. */
  head: Point;
  /** qtSnake counts the fatal step, and SnakeFoP does not. */
  steps: number;
}

/** The figures of a SnakeFoP or qtSnake world. */
export function snakeSummary(world: World): SnakeSummary {
  const head = world.only(Head), { score, steps } = world.get(Tally);
  const length = world.get(head, Trail).length + 1;
  return { score, length, head: world.get(head, Position), steps };
}
