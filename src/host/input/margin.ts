// The margin is the part of the canvas around the picture. Beside a camera that shows only some of
// the field, it hides cells, and no press may reach those.
import type { Field } from "../../core/field.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import type { Action } from "./actions.ts";
import { isWithin } from "./hotspots.ts";

/** Points are rounded down to this part of a cell, which keeps recordings small. */
const POINT_STEP = 1 / 16;

const round = (cells: number): number => Math.floor(cells / POINT_STEP) * POINT_STEP;

/** What an action gets for a point of its plane, of which `shown` is on screen, if it gets any. */
export function pointFor(
  { pointer, space }: Action,
  point: Point,
  shown: Rect,
  { width, height }: Pick<Field, "width" | "height">,
): Point | undefined {
  const isHidden = space !== "screen" && pointer !== "hover" && !isWithin(shown, point) &&
    isWithin({ x: 0, y: 0, width, height }, point);
  if (!isHidden) return { x: round(point.x), y: round(point.y) };
  // Any other tap may be a button, such as a jump, which must work from anywhere.
  if (pointer === "tap" && space === "field") return undefined;
  const clamp = (cells: number, low: number, span: number): number =>
    Math.max(-round(-low), round(Math.min(cells, low + span - POINT_STEP))) || 0;
  return { x: clamp(point.x, shown.x, shown.width), y: clamp(point.y, shown.y, shown.height) };
}
