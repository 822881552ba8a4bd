// Drawing notes what can be clicked, and the pointer's code turns a click into a plain action. So
// rules and replays depend on no canvas.
import type { Point, Rect } from "../../core/geometry.ts";
import { unproject } from "../../render/projection.ts";
import type { Scene } from "../../render/scene.ts";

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
export const drawn: WeakMap<Rect, Map<string, Hit>> = /* @__PURE__ */ new WeakMap();
/** By a pen's quads, which outlast a frame. */
export const hovered: WeakMap<object, readonly string[]> = /* @__PURE__ */ new WeakMap();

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
