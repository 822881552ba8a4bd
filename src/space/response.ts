import { type Mover, SIDE, type Touch } from "./mover.ts";

const AXES = [
  { normal: "normalX", rest: "dx", velocity: "vx", low: SIDE.left, both: SIDE.bothX },
  { normal: "normalY", rest: "dy", velocity: "vy", low: SIDE.up, both: SIDE.bothY },
] as const;

type Axis = typeof AXES[number];

/** What is left of the tick, and the velocity, on one axis. */
type Motion = readonly [rest: number, velocity: number];

/**
 * A corner that is met along with a face is part of that face, so a joint between two boxes is
 * flat. A corner by itself turns a body back on both axes; a sliding one lands on it.
 */
export function flattenCorners(touches: readonly Touch[]): void {
  const faces = touches.filter(({ normalX, normalY }) => !normalX || !normalY);
  for (const touch of touches) {
    if (!touch.normalX || !touch.normalY) continue;
    const own = faces.filter(({ mover }) => mover === touch.mover);
    if (own.some(({ normalY }) => normalY === touch.normalY)) touch.normalX = 0;
    else if (own.some(({ normalX }) => normalX === touch.normalX)) touch.normalY = 0;
    else if (touch.mover.response === "slide") touch.normalX = 0;
  }
}

/** The motion of a mover that is blocked by `touches`, all with the same normal. */
function deflect(
  mover: Mover,
  touches: readonly Touch[],
  axis: Axis,
  givesWay: (touch: Touch) => boolean,
): Motion {
  const normal = touches[0][axis.normal];
  // How fast the surface comes on. One that is itself turned back by the contact counts as still.
  const pace = (key: Axis["rest" | "velocity"]): number =>
    touches.reduce((most, touch) => {
      const advance = (touch.other?.[key] ?? 0) * normal;
      return Math.max(most, givesWay(touch) ? Math.min(0, advance) : advance);
    }, -Infinity);
  const [rest, velocity] = [axis.rest, axis.velocity].map((key) =>
    normal *
    (mover.response === "slide"
      ? pace(key)
      : Math.max(pace(key), mover.response === "bounce" ? Math.abs(mover[key]) : 0))
  );
  return [rest, velocity];
}

/** The new motions on one axis, worked out from the old ones alone, so each changes once. */
function respondOnAxis(all: readonly Touch[], axis: Axis): Map<Mover, Motion> {
  const touches = all.filter((touch) => touch[axis.normal]), motions = new Map<Mover, Motion>();
  const givesWay = ({ mover, other }: Touch): boolean =>
    touches.some((back) => back.mover === other && back.other === mover);
  const exchanges = (touch: Touch): boolean =>
    touch.mover.response === "bounce" && touch.other?.response === "bounce" && givesWay(touch);
  // What is caught up with, by a body that gives way, goes on as it was.
  const blocks = (touch: Touch): boolean =>
    !exchanges(touch) && (!givesWay(touch) || touch.mover[axis.rest] * touch[axis.normal] < 0);

  for (const [mover, own] of Map.groupBy(touches.filter(blocks), ({ mover }) => mover)) {
    for (const touch of own) mover.blocked |= touch[axis.normal] < 0 ? axis.low : axis.low << 1;
    if ((mover.blocked & axis.both) === axis.both) {
      mover.pinned |= axis.both;
      motions.set(mover, [0, mover.response === "bounce" ? mover[axis.velocity] : 0]);
    } else motions.set(mover, deflect(mover, own, axis, givesWay));
  }
  for (const { mover, other } of touches.filter(exchanges)) {
    if (motions.has(mover) || motions.has(other!)) continue;
    motions.set(mover, [other![axis.rest], other![axis.velocity]]);
    motions.set(other!, [mover[axis.rest], mover[axis.velocity]]);
  }
  return motions;
}

/** Applies one hit: all the contacts of one instant. */
export function respond(hit: readonly Touch[]): void {
  const touches = hit.filter(({ mover }) => mover.response !== "pass");
  const motions = AXES.map((axis) => respondOnAxis(touches, axis));
  for (const mover of new Set([...motions[0].keys(), ...motions[1].keys()])) {
    AXES.forEach(({ rest, velocity }, i) => {
      const stops = mover.response === "stop";
      const motion = motions[i].get(mover) ?? (stops ? [0, 0] : [mover[rest], mover[velocity]]);
      mover[rest] = motion[0] + 0;
      mover[velocity] = stops ? 0 : motion[1] + 0;
    });
  }
}
