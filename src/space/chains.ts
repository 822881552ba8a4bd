// How a push is handed down a chain. A body knows only the one right behind it, so a chain of any
// length is moved by one hit for each link.
import { modulo } from "../core/units.ts";
import type { Spans } from "./impact.ts";
import { AXES, type Axis, type Mover, type Touch } from "./mover.ts";

/** Rounding can leave one unit between two bodies that have met. */
export const PLAY = 1;

/** How far a body has yet to go along an axis, counting `way` as forward. What is still has 0. */
export function advance(body: Mover | undefined, axis: Axis, way: number): number {
  return (body?.[axis.rest] ?? 0) * way;
}

/** The way that a body is being pushed along an axis, or 0. */
export function pushedWay(mover: Mover, axis: Axis): number {
  const push = mover[axis.push];
  return push && advance(push.by, axis, push.way) > 0 ? push.way : 0;
}

/** Whether the body that is touched is being pushed on into the one that touches it. */
export function isDrivenInto(touch: Touch, axis: Axis): boolean {
  const { other } = touch, way = touch[axis.normal];
  if (!other || pushedWay(other, axis) !== way) return false;
  const pace = advance(other, axis, way);
  return pace > 0 && pace <= advance(other[axis.push]!.by, axis, way);
}

/** Whether nothing that the mover does can move the body that it touches. */
export function isImmovable(touch: Touch, axis: Axis): boolean {
  const { mover, other } = touch;
  if (!other || other.response === "pass" || !(other.mask & mover.layer)) return true;
  if (other.squeezed & axis.both) return true;
  return mover.oneWay && (touch.inside || axis.normal === "normalX" || touch.normalY < 0);
}

/** Whether the body that is touched comes on, and cannot be held back. */
export function isPush(touch: Touch, axis: Axis): boolean {
  return advance(touch.other, axis, touch[axis.normal]) > 0 &&
    (isImmovable(touch, axis) || isDrivenInto(touch, axis));
}

/** Whether two stretches of an axis share some length, on any lap. */
export function meet(
  start: number,
  size: number,
  other: number,
  otherSize: number,
  span: number,
): boolean {
  const reach = other + otherSize - start - 1, lapped = span ? modulo(reach, span) : reach;
  return lapped >= 0 && lapped < size + otherSize - 1;
}

/** Ends each push whose pusher is no longer right behind. */
export function dropPartedPushes(mover: Mover, { spanX, spanY }: Spans): void {
  for (const axis of AXES) {
    const by = mover[axis.push]?.by;
    if (!by) continue;
    const x = axis.push === "pushX" ? PLAY + 1 : 0, y = axis.push === "pushY" ? PLAY + 1 : 0;
    const touching = meet(mover.x - x, mover.width + 2 * x, by.x, by.width, spanX) &&
      meet(mover.y - y, mover.height + 2 * y, by.y, by.height, spanY);
    if (!touching) mover[axis.push] = undefined;
  }
}
