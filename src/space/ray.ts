// Where a line of no thickness meets boxes. A box includes its whole boundary, so no side is
// favoured and no line slips along a joint.
import type { IdSet } from "../core/arrays.ts";
import { eachImpact, eachLap, type Impact, type MovingBox } from "./impact.ts";
import { searchPath, stillBox } from "./mover.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/** A line from (x, y), in units. */
export type Ray = Pick<MovingBox, "x" | "y" | "dx" | "dy">;

/** Where a ray meets the box `id`. Its time may be 1. */
export interface RayImpact extends Omit<Impact, "inside"> {
  readonly id: number;
}

interface Meeting extends RayImpact {
  /** Whether the line only runs along a side, or through a corner. */
  readonly grazes: boolean;
}

/** When a point that goes from 0 by `step` comes within `low` to `high`, and when it leaves. */
function crossing(low: number, high: number, step: number): { gap: number; times: number[] } {
  if (step === 0) return { gap: 0, times: [-Infinity, low <= 0 && high >= 0 ? Infinity : -1] };
  const gap = step > 0 ? low : 0 - high, speed = Math.abs(step);
  return { gap, times: [gap / speed, (gap + high - low) / speed] };
}

function eachMeeting(ray: Ray, hash: SpatialHash, id: number, visit: (at: Meeting) => void): void {
  const point = { ...ray, width: 0, height: 0 };
  eachLap(point, stillBox(hash, id), hash, (left, right, top, bottom, dx, dy) => {
    const { gap: gapX, times: [enterX, leaveX] } = crossing(left, right, dx);
    const { gap: gapY, times: [enterY, leaveY] } = crossing(top, bottom, dy);
    const time = Math.max(enterX, enterY), leave = Math.min(leaveX, leaveY);
    if (time < 0 || time > 1 || time > leave || leave === 0) return;
    visit({
      id,
      time,
      gap: enterX === time ? gapX : gapY,
      speed: Math.abs(enterX === time ? dx : dy),
      normalX: enterX === time ? -Math.sign(dx) : 0,
      normalY: enterY === time ? -Math.sign(dy) : 0,
      grazes: time === leave || (!dx && (!left || !right)) || (!dy && (!top || !bottom)),
    });
  });
}

/** The first of the boxes that `accepts` to be met by a ray. */
export function firstOnRay(
  ray: Ray,
  hash: SpatialHash,
  accepts: (id: number) => boolean,
  found: IdSet,
): RayImpact | undefined {
  const around = { ...ray, x: ray.x - 1, y: ray.y - 1, width: 2, height: 2 };
  let tied: Meeting[] = [];
  for (const id of searchPath(hash, around, found).ids.toSorted()) {
    if (!accepts(id)) continue;
    eachMeeting(ray, hash, id, (meeting) => {
      if (tied.length === 0 || meeting.time < tied[0].time) tied = [meeting];
      else if (meeting.time === tied[0].time) tied.push(meeting);
    });
  }
  const first = tied.find(({ grazes }) => !grazes) ?? tied.at(-1);
  if (!first?.normalX || !first.normalY) return first;
  // A corner that is met along with a face is part of that face, so a joint is flat.
  const wall = tied.some(({ normalY }) => !normalY), floor = tied.some(({ normalX }) => !normalX);
  if (wall !== floor) first[wall ? "normalY" : "normalX"] = 0;
  return first;
}

/** Revision 1: a ray is a box one unit square, which hangs to the right of the line and below it. */
export function firstOnThickRay(
  ray: Ray,
  hash: SpatialHash,
  accepts: (id: number) => boolean,
  found: IdSet,
): RayImpact | undefined {
  const box = { ...ray, width: 1, height: 1 };
  let first: RayImpact | undefined;
  for (const id of searchPath(hash, box, found).ids.toSorted()) {
    if (!accepts(id)) continue;
    eachImpact(box, stillBox(hash, id), hash, 1, (impact) => {
      if (!impact.inside && impact.time < (first?.time ?? 1)) first = { ...impact, id };
    });
  }
  return first;
}
