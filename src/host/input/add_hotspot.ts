// Drawing's side of hotspots. The pointer's code does not import it, so that a build need not cut
// what every game carries into more parts.
import { describe } from "../../core/describe.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import type { Pen, QuadPen } from "../../render/pen.ts";
import { hotspotHook } from "./hotspot_hook.ts";
import { drawn, type Hit, hovered, type Spot } from "./hotspots.ts";

/** Returns whether a pointer is on the spot. */
export function addSpot(pen: Pen, spot: Spot): boolean {
  const { x, y, width, height, action, point } = spot, { area, quads } = pen as QuadPen;
  if (![x, y, width, height, ...point ? [point.x, point.y] : []].every(Number.isFinite)) {
    throw new RangeError(
      `The hotspot for ${describe(action)} needs a finite rectangle and point, not ${
        describe([x, y, width, height, point])
      }`,
    );
  }
  hotspotHook.used = true;
  const spots = drawn.get(area) ?? new Map<string, Hit>();
  let key = `${action} ${point?.x} ${point?.y}`;
  while (spots.has(key)) key += "+";
  drawn.set(area, spots.set(key, { ...spot, key, quads }));
  return hovered.get(quads)?.includes(key) ?? false;
}

/** Takes away the spots that a pen has been given so far in this frame. */
export function coverSpots(pen: Pen): void {
  drawn.delete(pen.area);
}

/**
 * Makes a rectangle a button in this frame: a click or a finger on it holds `action` down, and works
 * nothing under it. With `point`, the action gets that too. It draws nothing, and returns whether a
 * pointer is on it.
 */
export function hotspot(pen: Pen, rect: Rect, action: string, point?: Point): boolean {
  const { x, y, width, height } = rect;
  return addSpot(pen, { x, y, width, height, action, point });
}
