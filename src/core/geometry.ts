/** A place in cells: x to the right, y down, from 0. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle in cells, placed by its top left corner. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** One of the four ways across a grid. */
export type Direction = "up" | "right" | "down" | "left";

/** The four directions, clockwise from up. It also serves as a field type. */
export const DIRECTIONS = ["up", "right", "down", "left"] as const;

/** One cell's offset in each direction. */
export const OFFSETS: Readonly<Record<Direction, Point>> = {
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
};

/** The direction that points the other way. */
export function opposite(direction: Direction): Direction {
  return DIRECTIONS[(DIRECTIONS.indexOf(direction) + 2) % 4];
}

/** The cell that a point rounds down to. */
export function cellOf(point: Point): Point {
  return { x: Math.floor(point.x), y: Math.floor(point.y) };
}
