// Drawing notes what can be clicked, and the pointer's code turns a click into a plain action. So
// rules and replays depend on no canvas.
import { describe } from "../../core/describe.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import type { Pen, QuadPen } from "../../render/pen.ts";
import { unproject } from "../../render/projection.ts";
import type { Scene } from "../../render/scene.ts";
import { hotspotHook } from "./hotspot_hook.ts";

export type Planes = Pick<Scene, "field" | "hud">;

/** A rectangle of one frame that works an action. */
export interface Spot extends Rect {
  readonly action: string;
  readonly point?: Point;
  /** A menu's row gives its point on hovering, and presses only when a click ends on it. */
  readonly isRow?: boolean;
}

/** A spot, with a key that the same spot has in the next frame, even if it has moved. */
export interface Hit extends Spot {
  readonly key: string;
  readonly quads: object;
}

/** By a pen's `area`, which is a new object in every frame. */
const drawn = /* @__PURE__ */ new WeakMap<Rect, Map<string, Hit>>();
/** By a pen's quads, which outlast a frame. */
const hovered = /* @__PURE__ */ new WeakMap<object, readonly string[]>();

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

export function spotsOf({ field, hud }: Planes): Hit[] {
  return [field, hud].flatMap(({ projection }) => [...drawn.get(projection.area)?.values() ?? []]);
}

export function isWithin(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/** The topmost spot under a pixel. What hangs out of the picture is not drawn, so is not hit. */
export function spotAt({ field, hud }: Planes, pixel: Point): Hit | undefined {
  if (!isWithin(hud.projection.viewport, pixel)) return undefined;
  for (const { projection } of [hud, field]) {
    const point = unproject(projection, pixel);
    const hit = [...drawn.get(projection.area)?.values() ?? []].findLast((spot) =>
      isWithin(spot, point)
    );
    if (hit) return hit;
  }
}

/** Tells the next frame which spots have a pointer on them. Returns whether that has changed. */
export function showHovered({ field, hud }: Planes, hits: readonly Hit[]): boolean {
  return [field, hud].filter(({ tables }) => {
    const quads = tables.at(-1)!, before = hovered.get(quads) ?? [];
    const keys = hits.filter((hit) => hit.quads === quads).map(({ key }) => key);
    hovered.set(quads, keys);
    return keys.join() !== before.join();
  }).length > 0;
}
