// The seven shapes, and where one fits. Nothing here knows of the world.
import type { Point } from "@quadrille/core";

export const KINDS = ["I", "J", "L", "O", "S", "T", "Z"] as const;
export type Kind = typeof KINDS[number];

/** `x, y` is the corner of the square that the shape turns in; `turn` counts quarters clockwise. */
export interface Placement extends Point {
  kind: Kind;
  turn: number;
}

const SHAPES: Record<Kind, string[]> = {
  I: ["....", "####", "....", "...."],
  J: ["#..", "###", "..."],
  L: ["..#", "###", "..."],
  O: ["##", "##"],
  S: [".##", "##.", "..."],
  T: [".#.", "###", "..."],
  Z: ["##.", ".##", "..."],
};

export function cellsOf({ kind, turn, x, y }: Placement): Point[] {
  const shape = SHAPES[kind];
  let cells = shape.flatMap((row, y) => [...row].flatMap((at, x) => at === "#" ? [{ x, y }] : []));
  for (let i = 0; i < turn; i++) {
    cells = cells.map(({ x, y }) => ({ x: shape.length - 1 - y, y: x }));
  }
  return cells.map((cell) => ({ x: x + cell.x, y: y + cell.y }));
}

/** What sticks out above the well counts as in its top row, so a new piece can turn at once. */
export function fits(rows: readonly string[], piece: Placement): boolean {
  return cellsOf(piece).every(({ x, y }) => rows[Math.max(y, 0)]?.[x] === ".");
}

export function dropped(rows: readonly string[], piece: Placement): Placement {
  let { y } = piece;
  while (fits(rows, { ...piece, y: y + 1 })) y++;
  return { ...piece, y };
}
