// A computer player. It may keep no plan, so it finds the best landing afresh for every move.
import type { World } from "@quadrille/core";
import { cellsOf, dropped, fits, type Placement } from "./pieces.ts";
import { HEIGHT, Piece, Well, WIDTH } from "./rules.ts";

const TICKS_PER_MOVE = 6;

/** A low, flat stack with no covered holes costs least. */
function cost(rows: readonly string[], piece: Placement): number {
  const filled = rows.map((row) => [...row].map((letter) => letter !== "."));
  for (const { x, y } of cellsOf(piece)) if (y >= 0) filled[y][x] = true;
  const kept = filled.filter((row) => row.includes(false));
  let total = 0, previous = 0;
  for (let x = 0; x < WIDTH; x++) {
    const column = kept.map((row) => row[x]);
    const stack = column.includes(true) ? column.slice(column.indexOf(true)) : [];
    const holes = stack.filter((cell) => !cell).length;
    total += 3 * stack.length + 5 * holes + (x > 0 ? Math.abs(stack.length - previous) : 0);
    previous = stack.length;
  }
  return total - 4 * (HEIGHT - kept.length);
}

export function demo(world: World): string[] {
  if (world.tick % TICKS_PER_MOVE !== 0) return [];
  const { rows } = Well(world), piece = world.get(Piece);
  let best = piece, lowest = Infinity;
  for (let turn = 0; turn < 4; turn++) {
    for (let x = -2; x < WIDTH; x++) {
      const option = { ...piece, turn, x };
      const price = fits(rows, option) ? cost(rows, dropped(rows, option)) : Infinity;
      if (price < lowest) [best, lowest] = [option, price];
    }
  }
  if (best.turn !== piece.turn) return ["turn"];
  return [best.x < piece.x ? "left" : best.x > piece.x ? "right" : "drop"];
}
