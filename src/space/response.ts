import { groupBy } from "../core/group.ts";
import { advance, isDrivenInto, isImmovable, isPush, pushedWay } from "./chains.ts";
import { AXES, type Axis, MAX_HITS, type Mover, sideOf, type Touch } from "./mover.ts";

/** What is left of the tick, and the velocity, on one axis. */
type Motion = readonly [rest: number, velocity: number];

/**
 * A corner that is met along with a face is part of that face, so a joint between two boxes is
 * flat. A corner by itself turns a body back on both axes; a sliding one lands on it.
 */
export function flattenCorners(touches: readonly Touch[]): void {
  const faces = touches.filter(({ normalX, normalY }) => !normalX || !normalY);
  if (faces.length === touches.length) return;
  const facesOf = groupBy(faces, ({ mover }) => mover);
  for (const touch of touches) {
    if (!touch.normalX || !touch.normalY) continue;
    const own = facesOf.get(touch.mover) ?? [];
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

/** Makes the fastest of `pushes` the mover's pusher. That wakes it, if it was resting. */
function takePush(mover: Mover, pushes: readonly Touch[], axis: Axis): void {
  const pace = (touch: Touch): number => advance(touch.other, axis, touch[axis.normal]);
  const fastest = pushes.reduce((best, touch) => pace(touch) > pace(best) ? touch : best);
  mover[axis.push] = { by: fastest.other!, way: fastest[axis.normal] };
  mover.pinned &= ~axis.both;
}

/** The motion of a pushed mover that outruns its pusher into `ahead`, all of which give way. */
function fallInLine(mover: Mover, ahead: readonly Touch[], axis: Axis): Motion | undefined {
  const { by, way } = mover[axis.push]!;
  if (advance(mover, axis, way) <= advance(by, axis, way)) return undefined;
  const pace = (key: Axis["rest" | "velocity"]): number => {
    const slowest = ahead.reduce(
      (least, { other }) => Math.min(least, other![key] * way),
      Infinity,
    );
    return way * Math.max(by[key] * way, slowest);
  };
  return [
    pace(axis.rest),
    mover.response === "bounce" ? mover[axis.velocity] : pace(axis.velocity),
  ];
}

/** The new motions on one axis, worked out from the old ones alone, so each changes once. */
function respondOnAxis(all: readonly Touch[], axis: Axis, chains: boolean): Map<Mover, Motion> {
  const touches = all.filter((touch) => touch[axis.normal]), motions = new Map<Mover, Motion>();
  if (touches.length === 0) return motions;
  const touchesOf = groupBy(touches, ({ mover }) => mover);
  const those = (test: (touch: Touch) => boolean): Set<Touch> => new Set(touches.filter(test));
  const bounces = ({ response, hits, pinned }: Mover): boolean =>
    response === "bounce" && hits < MAX_HITS && !(pinned & axis.both);

  const mutual = those(({ mover, other }) =>
    touchesOf.get(other!)?.some((back) => back.other === mover) ?? false
  );
  const exchanges = those((touch) =>
    mutual.has(touch) && bounces(touch.mover) && bounces(touch.other!)
  );
  const firm = those((touch) =>
    !exchanges.has(touch) && (isImmovable(touch, axis) || isDrivenInto(touch, axis))
  );
  const pushes = those((touch) => chains && firm.has(touch) && isPush(touch, axis));
  const givesWay = (touch: Touch): boolean => mutual.has(touch) && !pushes.has(touch);

  for (const [mover, own] of touchesOf) {
    const pushing = own.filter((touch) => pushes.has(touch));
    if (pushing.length > 0) takePush(mover, pushing, axis);
    const way = pushedWay(mover, axis), ahead: Touch[] = [], blocking: Touch[] = [];
    if (way) mover.blocked &= ~sideOf(axis, -way) | mover.walled;
    for (const touch of own) {
      if (exchanges.has(touch)) continue;
      const normal = touch[axis.normal], side = sideOf(axis, normal);
      const makesRoom = normal === -way && (!firm.has(touch) ||
        advance(touch.other, axis, way) >= advance(mover[axis.push]!.by, axis, way));
      if (makesRoom) ahead.push(touch);
      // What is caught up with, by a body that gives way, goes on as it was.
      else if (!givesWay(touch) || advance(mover, axis, normal) < 0) {
        blocking.push(touch);
        mover.blocked |= side;
        if (firm.has(touch) && advance(touch.other, axis, normal) >= 0) mover.walled |= side;
      }
    }

    if (blocking.length === 0) {
      const motion = ahead.length > 0 && fallInLine(mover, ahead, axis);
      if (motion) motions.set(mover, motion);
    } else if ((mover.blocked & axis.both) === axis.both) {
      mover.pinned |= axis.both;
      if (way || !chains) mover.squeezed |= axis.both;
      motions.set(mover, [0, mover.response === "bounce" ? mover[axis.velocity] : 0]);
    } else motions.set(mover, deflect(mover, blocking, axis, givesWay));
  }
  for (const { mover, other } of exchanges) {
    if (motions.has(mover) || motions.has(other!)) continue;
    motions.set(mover, [other![axis.rest], other![axis.velocity]]);
    motions.set(other!, [mover[axis.rest], mover[axis.velocity]]);
  }
  return motions;
}

/** Applies one hit: all the contacts of one instant. Without `chains`, no push is handed on. */
export function respond(hit: readonly Touch[], chains: boolean): void {
  const touches = hit.filter(({ mover }) => mover.response !== "pass");
  const motions = AXES.map((axis) => respondOnAxis(touches, axis, chains));
  const changed = new Set([...motions[0].keys(), ...motions[1].keys()]);
  // If a body that is pushed on both axes stopped, each push would undo the other.
  const halted = new Set(
    [...changed].filter((mover) =>
      mover.response === "stop" && !AXES.every((axis) => pushedWay(mover, axis))
    ),
  );
  for (const mover of changed) {
    AXES.forEach(({ rest, velocity }, i) => {
      const motion = motions[i].get(mover) ??
        [halted.has(mover) ? 0 : mover[rest], mover[velocity]];
      mover[rest] = motion[0] + 0;
      mover[velocity] = mover.response === "stop" ? 0 : motion[1] + 0;
    });
  }
}

/** Takes away a mover's motion outward at the limit of positions, whatever its response. */
export function holdAtLimit(touch: Touch): void {
  const { mover } = touch, axis = AXES[touch.normalX ? 0 : 1], normal = touch[axis.normal];
  for (const key of [axis.rest, axis.velocity]) if (mover[key] * normal < 0) mover[key] = 0;
  mover.blocked |= sideOf(axis, normal);
  mover.walled |= sideOf(axis, normal);
}
