import { groupBy } from "../core/group.ts";
import type { IdSet } from "../core/arrays.ts";
import { type Arena, AT_LIMIT } from "./arena.ts";
import { dropPartedPushes, isPush } from "./chains.ts";
import { eachEdgeImpact, eachLimitImpact } from "./edges.ts";
import { covered, eachImpact, type Impact } from "./impact.ts";
import { AXES, MAX_HITS, type Mover, searchPath, SIDE, stillBox, type Touch } from "./mover.ts";
import { flattenCorners, holdAtLimit, respond } from "./response.ts";

const WHOLE = { gap: 1, speed: 1 };

const BOTH_AXES = SIDE.bothX | SIDE.bothY;

/** Drops the parts of a touch's normal on which its mover rests, unless a push wakes it. */
function ignoreWhereResting(touch: Touch): void {
  const { mover } = touch, spent = mover.hits >= MAX_HITS && !mover.dx && !mover.dy;
  for (const axis of AXES) {
    const rests = spent || mover.pinned & axis.both;
    if (mover.squeezed & axis.both || (rests && !isPush(touch, axis))) touch[axis.normal] = 0;
  }
}

/** The contacts that share the earliest time of impact in the group. */
function firstHit(group: readonly Mover[], arena: Arena, found: IdSet): Touch[] {
  const { bodies, field, revision } = arena;
  let hit: Touch[] = [], mover: Mover, other: Mover | undefined, otherId: number;
  const offer = (impact: Impact): void => {
    if (hit.length > 0 && impact.time > hit[0].time) return;
    if (mover.response === "pass" && (impact.inside || mover.passed?.has(otherId))) return;
    if (arena.ignores?.(mover.id, otherId)) return;
    if (otherId > 0 && arena.isOneWay(otherId)) {
      if (impact.inside || impact.normalY >= 0) return;
      impact.normalX = 0;
    }
    const { time, gap, speed, normalX, normalY, inside } = impact;
    const touch = { time, gap, speed, normalX, normalY, inside, mover, otherId, other };
    ignoreWhereResting(touch);
    if (!touch.normalX && !touch.normalY) return;
    if (hit.length > 0 && time < hit[0].time) hit = [];
    hit.push(touch);
  };
  for (mover of group) {
    if (mover.squeezed === BOTH_AXES) continue;
    for (other of mover.near) {
      otherId = other.id;
      if (mover.mask & other.layer) eachImpact(mover, other, bodies, revision, offer);
    }
    if (!mover.dx && !mover.dy) continue;
    other = undefined;
    otherId = 0;
    if (mover.response !== "pass") eachEdgeImpact(mover, field, offer);
    otherId = AT_LIMIT;
    // Revision 1 let a position run on until it wrapped.
    if (revision > 1) eachLimitImpact(mover, field, offer);
    found.clear();
    if (mover.mask && searchPath(bodies, mover, found).size > 0) {
      for (otherId of found.ids) {
        if (mover.mask & arena.stillLayer(otherId)) {
          eachImpact(mover, stillBox(bodies, otherId), bodies, revision, offer);
        }
      }
    }
    arena.cells?.eachImpact(mover, hit[0], (id, impact) => {
      otherId = id;
      offer(impact);
      return hit[0];
    });
  }
  return hit;
}

function inOrder(a: Touch, b: Touch): number {
  return a.mover.id - b.mover.id || a.otherId - b.otherId || a.normalX - b.normalX ||
    a.normalY - b.normalY;
}

function moveTo(
  moment: Pick<Impact, "gap" | "speed">,
  group: readonly Mover[],
  arena: Arena,
): void {
  let moved = false;
  for (const mover of group) {
    const dx = covered(mover.dx, moment), dy = covered(mover.dy, moment);
    arena.onSegment(mover.id, mover.x, mover.y, dx, dy);
    mover.x += dx;
    mover.y += dy;
    mover.dx -= dx;
    mover.dy -= dy;
    mover.blocked = mover.walled = 0;
    moved ||= dx !== 0 || dy !== 0;
  }
  if (moved) { for (const mover of group) dropPartedPushes(mover, arena.bodies); }
}

function countHit(mover: Mover, chains: boolean): void {
  // A spent body can still be pushed, and each neighbour may cost it a few hits more.
  const most = chains ? 2 * MAX_HITS + 4 * mover.near.length : MAX_HITS;
  if (++mover.hits === MAX_HITS || mover.hits === most) mover.dx = mover.dy = 0;
  if (mover.hits === most) mover.pinned = mover.squeezed = BOTH_AXES;
}

/** Moves a group through one tick, hit by hit. */
export function sweepGroup(group: readonly Mover[], arena: Arena, found: IdSet): void {
  // Revision 1 squeezed a body between any two things, even if one could give way.
  const chains = arena.revision > 1;
  for (;;) {
    const first = firstHit(group, arena, found), moment = first[0] ?? WHOLE;
    if (moment.gap > 0) moveTo(moment, group, arena);
    if (first.length === 0) return;

    const touches = first.filter(({ otherId }) => otherId !== AT_LIMIT);
    flattenCorners(touches);
    // A body that straddles a joined edge can meet the same surface on two laps at once.
    const hit = touches.sort(inOrder).filter((touch, i) =>
      i === 0 || inOrder(touches[i - 1], touch) !== 0
    );
    for (const { mover, otherId, normalX, normalY } of hit) {
      arena.onContact(mover.id, otherId, normalX, normalY, mover.x, mover.y);
    }
    respond(hit, chains);
    for (const touch of first) if (touch.otherId === AT_LIMIT) holdAtLimit(touch);
    for (const [mover, own] of groupBy(hit, ({ mover }) => mover)) {
      if (mover.response === "pass") {
        for (const { otherId } of own) (mover.passed ??= new Set()).add(otherId);
      } else countHit(mover, chains);
    }
  }
}
