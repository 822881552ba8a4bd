import type { Point } from "@quadrille/core";
import { readBoard, type Rows } from "../board.ts";
import { Budget } from "./budget.ts";
import { Maze } from "./maze.ts";
import { Mover } from "./mover.ts";
import { Position } from "./position.ts";

/** On a huge board it gives up looking ahead, and does not hold up the game. */
const MOST_WORK = 200_000;

/**
 * Makes a quick test of a level's positions, with no search. True means that the position can never
 * be solved; false promises nothing. `boxes` are all of the level's, in any order. It is always
 * false for a board that cannot be played, and for a position that is not of this board.
 */
export function createHopelessCheck(
  rows: Rows,
): (boxes: readonly Point[], player: Point) => boolean {
  const board = readBoard(rows);
  if (board.problem) return () => false;
  const budget = new Budget(Infinity, Infinity);
  const maze = new Maze(board, budget), position = new Position(maze, budget);
  const pusher = new Mover(maze, position, { pulls: false, targets: maze.goals }, budget);

  return (boxes, player) => {
    const cells = maze.cellsAt(boxes), [playerCell] = maze.cellsAt([player]);
    if (cells.length !== maze.goals.length || playerCell === undefined) return false;
    position.setBoxes(cells);
    if (pusher.countHome() === cells.length || !position.isFree(playerCell)) return false;
    position.placePlayer(playerCell);
    // It is hopeless if each push that needs trying, if there is any, leads to a plain deadlock.
    const pushes = pusher.moves(), stopAt = budget.work + MOST_WORK;
    return pushes.every((push) => {
      if (budget.work > stopAt) return false;
      const isDead = !pusher.make(push) || pusher.boundAfter(push) === Infinity;
      pusher.undo(push);
      return isDead;
    });
  };
}
