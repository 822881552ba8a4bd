import type { Field } from "../../src/core/field.ts";
import { onLoop, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { PlaceReader } from "./place.ts";

/** The first of the columns or rows that a place covers any of, and how many. It may cross a joined edge. */
export type Span = readonly [first: number, count: number];

function spanOf(middle: number, half: number, cell: number, size: number, joined: boolean): Span {
  const first = half > 0 ? Math.floor((middle - half) / UNITS_PER_CELL) : cell;
  const end = half > 0 ? Math.ceil((middle + half) / UNITS_PER_CELL) : cell + 1;
  if (joined) return [onLoop(first, size), Math.min(end - first, size)];
  return [Math.max(first, 0), Math.max(0, Math.min(end, size) - Math.max(first, 0))];
}

/** The columns and the rows of the field under the place that was last read. */
export function spansOf(place: PlaceReader, field: Field): readonly [Span, Span] {
  return [
    spanOf(place.x, place.halfWidth, place.column, field.width, field.joinedX),
    spanOf(place.y, place.halfHeight, place.row, field.height, field.joinedY),
  ];
}

/** Whether a span holds a column or row, on an axis of `size` cells. */
export function covers([first, count]: Span, cell: number, size: number): boolean {
  return (cell < first ? cell + size : cell) - first < count;
}
