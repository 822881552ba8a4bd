import { OFFSETS } from "@quadrille/core";
import type { Rows } from "./board.ts";
import { readLurd } from "./files/lurd.ts";

/** What some moves come to. */
export interface Tally {
  readonly moves: number;
  readonly pushes: number;
  readonly solved: boolean;
}

/**
 * Counts moves on the board's text, which is far quicker than making a world to play them in. Moves
 * that cannot be read, or that run into something, solve nothing.
 */
export function followMoves(rows: Rows, lurd: string): Tally {
  const boxes = rows.map((row) => Array.from(row, (square) => "$*".includes(square)));
  const isOpen = (x: number, y: number): boolean => (rows[y]?.[x] ?? "#") !== "#" && !boxes[y][x];
  let y = rows.findIndex((row) => /[@+]/.test(row)), x = rows[y]?.search(/[@+]/);
  let moves = 0, pushes = 0, steps;
  try {
    steps = readLurd(lurd);
  } catch {
    return { moves, pushes, solved: false };
  }
  for (const step of steps) {
    const { x: across, y: down } = OFFSETS[step];
    x += across;
    y += down;
    if (boxes[y]?.[x] && isOpen(x + across, y + down)) {
      boxes[y][x] = false;
      boxes[y + down][x + across] = true;
      pushes++;
    }
    if (!isOpen(x, y)) return { moves, pushes, solved: false };
    moves++;
  }
  const allHome = boxes.every((row, y) =>
    row.every((box, x) => !box || ".*+".includes(rows[y][x]))
  );
  return { moves, pushes, solved: pushes > 0 && allHome };
}
