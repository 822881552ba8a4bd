// Where a line of no thickness meets boxes. A box includes its whole boundary, so no side is
// favoured and no line slips along a joint.
import type { IdSet } from "../core/arrays.ts";
import { UNITS_PER_CELL } from "../core/units.ts";
import type { TilePlace } from "./cells/solid_cells.ts";
import { eachImpact, type Impact, type MovingBox } from "./impact.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/** A line from (x, y), in units. */
export type Ray = Pick<MovingBox, "x" | "y" | "dx" | "dy">;

/** Where a ray meets the box `id`, or a tile if that is 0. Its time may be 1. */
export interface RayImpact extends Omit<Impact, "inside"> {
  readonly id: number;
  readonly tile?: TilePlace;
}

export interface Meeting extends RayImpact {
  /** Whether the line only runs along a side, or through a corner. */
  readonly grazes: boolean;
  /** Set for a circle, whose normal may point any way. */
  readonly round?: boolean;
}

const FIRST_STRETCH = 4 * UNITS_PER_CELL;
/** In units. It takes in a box's boundary, a thick ray's width, and rounding along the line. */
const MARGIN = 2;

/** When a point that goes from 0 by `step` comes within `low` to `high`, and when it leaves. */
function crossing(low: number, high: number, step: number): { gap: number; times: number[] } {
  if (step === 0) return { gap: 0, times: [-Infinity, low <= 0 && high >= 0 ? Infinity : -1] };
  const gap = step > 0 ? low : 0 - high, speed = Math.abs(step);
  return { gap, times: [gap / speed, (gap + high - low) / speed] };
}

export function meetingOf({ x, y, dx, dy }: Ray, box: MovingBox, id: number): Meeting | undefined {
  const left = box.x - x, right = left + box.width, top = box.y - y, bottom = top + box.height;
  const { gap: gapX, times: [enterX, leaveX] } = crossing(left, right, dx);
  const { gap: gapY, times: [enterY, leaveY] } = crossing(top, bottom, dy);
  const time = Math.max(enterX, enterY), leave = Math.min(leaveX, leaveY);
  if (time < 0 || time > leave || leave === 0) return undefined;
  return {
    id,
    time,
    gap: enterX === time ? gapX : gapY,
    speed: Math.abs(enterX === time ? dx : dy),
    normalX: enterX === time ? -Math.sign(dx) : 0,
    normalY: enterY === time ? -Math.sign(dy) : 0,
    grazes: time === leave || (!dx && (!left || !right)) || (!dy && (!top || !bottom)),
  };
}

/** Each place where a box's side starts, among the laps that come near a stretch of the ray. */
function lapsNear(start: number, size: number, from: number, by: number, span: number): number[] {
  if (!span) return [start];
  const low = from + Math.min(0, by) - MARGIN, high = from + Math.max(0, by) + MARGIN;
  const first = Math.ceil((low - start - size) / span), last = Math.floor((high - start) / span);
  const places = [];
  for (let lap = first; lap <= last; lap++) places.push(start + lap * span);
  return places;
}

/**
 * The earliest impacts that `meet` gives, by id and then by lap. The ray is taken in stretches that
 * double in length, up to a lap, so nothing far beyond the first impact is looked at.
 */
function earliest<T extends RayImpact>(
  ray: Ray,
  hash: SpatialHash,
  accepts: (id: number) => boolean,
  found: IdSet,
  meet: (box: MovingBox, id: number) => T | undefined,
): T[] {
  const { spanX, spanY } = hash, lengthX = Math.abs(ray.dx), lengthY = Math.abs(ray.dy);
  const lap = Math.min(spanX ? spanX / lengthX : 1, spanY ? spanY / lengthY : 1);
  let tied: T[] = [], share = FIRST_STRETCH / Math.max(lengthX, lengthY);
  for (let start = 0; start < 1 && tied.length === 0; share *= 2) {
    const end = Math.min(1, start + Math.min(share, lap));
    const x = ray.x + ray.dx * start, y = ray.y + ray.dy * start;
    const dx = ray.dx * (end - start), dy = ray.dy * (end - start);
    found.clear();
    hash.searchLine(x, y, dx, dy, MARGIN, found);
    for (const id of found.size > 0 ? found.ids.sort() : []) {
      if (!accepts(id)) continue;
      const width = hash.width[id], height = hash.height[id];
      for (const top of lapsNear(hash.y[id], height, y, dy, spanY)) {
        for (const left of lapsNear(hash.x[id], width, x, dx, spanX)) {
          const impact = meet({ x: left, y: top, width, height, dx: 0, dy: 0 }, id);
          // A later impact waits for its own stretch, where all that could come before it are found.
          if (!impact || impact.time > end) continue;
          if (tied.length === 0 || impact.time < tied[0].time) tied = [impact];
          else if (impact.time === tied[0].time) tied.push(impact);
        }
      }
    }
    start = end;
  }
  return tied;
}

/** The first of the boxes that `accepts` to be met by a ray. `more` may add to the earliest. */
export function firstOnRay(
  ray: Ray,
  hash: SpatialHash,
  accepts: (id: number) => boolean,
  found: IdSet,
  more = (tied: Meeting[]): Meeting[] => tied,
  meet = meetingOf,
): RayImpact | undefined {
  const tied = more(earliest(ray, hash, accepts, found, (box, id) => meet(ray, box, id)));
  const first = tied.find(({ grazes }) => !grazes) ?? tied.at(-1);
  if (!first?.normalX || !first.normalY || first.round) return first;
  // A corner that is met along with a face is part of that face, so a joint is flat.
  const faces = tied.filter(({ round }) => !round);
  const wall = faces.some(({ normalY }) => !normalY), floor = faces.some(({ normalX }) => !normalX);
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
  const tip = { ...ray, width: 1, height: 1 };
  return earliest(ray, hash, accepts, found, (box, id) => {
    let met: RayImpact | undefined;
    eachImpact(tip, box, { spanX: 0, spanY: 0 }, 1, (impact) => {
      if (!impact.inside) met = { ...impact, id };
    });
    return met;
  })[0];
}
