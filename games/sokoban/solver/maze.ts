import type { Point } from "@quadrille/core";
import type { Board } from "../board.ts";
import type { Budget } from "./budget.ts";

/** Floor cells are numbered from 1. Every wall is this one cell, whose neighbours are itself. */
export const WALL = 0;

/** Directions are 0 to 3, in this order. */
export const LURD = "lurd";

export const opposite = (direction: number): number => direction ^ 2;

/** A cell and a direction in one number: an index into `Maze.next`, or a box and its move. */
export const toward = (cell: number, direction: number): number => cell * 4 + direction;
export const cellOf = (move: number): number => move >> 2;
export const directionOf = (move: number): number => move & 3;

/** A playable board as a graph. Whatever the player could never reach is left out. */
export class Maze {
  /** The number of cells, with `WALL`. */
  readonly size: number;
  /** The neighbour of a cell, at `toward(cell, direction)`. */
  readonly next: Int32Array;
  readonly boxes: readonly number[];
  readonly goals: readonly number[];
  readonly player: number;
  private readonly width: number;
  private readonly numbers: Int32Array;

  constructor({ width, height, inside, boxes, goals, players }: Board, budget: Budget) {
    this.size = inside.length + 1;
    this.width = width;
    this.numbers = budget.ints(width * height);
    this.next = budget.ints(this.size * 4);
    inside.forEach(({ x, y }, i) => this.numbers[y * width + x] = i + 1);
    const offsets = [-1, -width, 1, width];
    inside.forEach(({ x, y }, i) => {
      for (let direction = 0; direction < 4; direction++) {
        this.next[toward(i + 1, direction)] = this.numbers[y * width + x + offsets[direction]];
      }
    });
    this.boxes = this.cellsAt(boxes);
    this.goals = this.cellsAt(goals);
    [this.player] = this.cellsAt(players);
  }

  /** `WALL` for a point that is not inside. */
  cellAt({ x, y }: Point): number {
    return x >= 0 && x < this.width ? this.numbers[y * this.width + x] ?? WALL : WALL;
  }

  /** The cells of those points that are inside. */
  cellsAt(points: readonly Point[]): number[] {
    return points.map((point) => this.cellAt(point)).filter((cell) => cell > WALL);
  }

  /** The move that takes a box back again: a pull for a push, and a push for a pull. */
  reversed(move: number): number {
    return toward(this.next[move], opposite(directionOf(move)));
  }
}
