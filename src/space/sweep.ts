import type { IdSet } from "../core/arrays.ts";
import type { Field } from "../core/field.ts";
import { UNITS_PER_CELL } from "../core/units.ts";
import { covered, eachImpact, type Impact } from "./impact.ts";
import { type Mover, searchPath, SIDE, stillBox, type Touch } from "./mover.ts";
import { flattenCorners, respond } from "./response.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/** After this many hits in a tick, a body rests until the next, so no tick can hang. */
const MAX_HITS = 256;

/** Where movers are swept, and who hears of it. */
export interface Arena {
  readonly field: Field;
  readonly bodies: SpatialHash;
  /** The layer bits of a body that stands still in this tick, and 0 for a mover. */
  stillLayer(id: number): number;
  isOneWay(id: number): boolean;
  /** Called before a mover goes straight by (dx, dy). */
  onLeg(mover: Mover, dx: number, dy: number): void;
  /** Called with the mover at the contact. */
  onTouch(touch: Touch): void;
}

const WHOLE = { gap: 1, speed: 1 };

/** The gap to the solid edge ahead, or `undefined` if that way is open. */
function gapToEdge(
  place: number,
  size: number,
  rest: number,
  cells: number,
  loops: boolean,
  open: boolean,
): number | undefined {
  if (rest === 0 || open) return undefined;
  const span = cells * UNITS_PER_CELL;
  // Where the opposite edge is open, the solid one comes round again on every lap.
  if (rest < 0) return Math.max(0, place - (loops ? Math.floor(place / span) * span : 0));
  return Math.max(0, (loops ? Math.ceil((place + size) / span) * span : span) - place - size);
}

function eachEdgeImpact(
  { x, y, width, height, dx, dy }: Mover,
  field: Field,
  visit: (impact: Impact) => void,
): void {
  const { open } = field;
  const offer = (
    gap: number | undefined,
    speed: number,
    normalX: number,
    normalY: number,
  ): void => {
    if (gap !== undefined && gap < speed) {
      visit({ time: gap / speed, gap, speed, normalX, normalY, inside: false });
    }
  };
  offer(
    gapToEdge(x, width, dx, field.width, field.joinedX, dx < 0 ? open.left : open.right),
    Math.abs(dx),
    -Math.sign(dx),
    0,
  );
  offer(
    gapToEdge(y, height, dy, field.height, field.joinedY, dy < 0 ? open.top : open.bottom),
    Math.abs(dy),
    0,
    -Math.sign(dy),
  );
}

/** The contacts that share the earliest time of impact in the group. */
function firstHit(group: readonly Mover[], arena: Arena, found: IdSet): Touch[] {
  const { bodies, field } = arena;
  let hit: Touch[] = [];
  for (const mover of group) {
    if (mover.hits >= MAX_HITS) continue;
    const passes = mover.response === "pass";
    const offerFor = (otherId: number, other?: Mover) => (impact: Impact): void => {
      if (hit.length > 0 && impact.time > hit[0].time) return;
      if (passes && (impact.inside || mover.passed?.has(otherId))) return;
      if (otherId && arena.isOneWay(otherId)) {
        if (impact.inside || impact.normalY >= 0) return;
        impact.normalX = 0;
      }
      if (mover.pinned & SIDE.bothX) impact.normalX = 0;
      if (mover.pinned & SIDE.bothY) impact.normalY = 0;
      if (!impact.normalX && !impact.normalY) return;
      if (hit.length > 0 && impact.time < hit[0].time) hit = [];
      hit.push({ ...impact, mover, otherId, other });
    };
    for (const other of mover.near) {
      if (mover.mask & other.layer) eachImpact(mover, other, bodies, offerFor(other.id, other));
    }
    if (!mover.dx && !mover.dy) continue;
    if (!passes) eachEdgeImpact(mover, field, offerFor(0));
    found.clear();
    if (!mover.mask || searchPath(bodies, mover, found).size === 0) continue;
    for (const id of found.ids) {
      if (mover.mask & arena.stillLayer(id)) {
        eachImpact(mover, stillBox(bodies, id), bodies, offerFor(id));
      }
    }
  }
  return hit;
}

function inOrder(a: Touch, b: Touch): number {
  return a.mover.id - b.mover.id || a.otherId - b.otherId || a.normalX - b.normalX ||
    a.normalY - b.normalY;
}

/** Moves a group through one tick, hit by hit. */
export function sweepGroup(group: readonly Mover[], arena: Arena, found: IdSet): void {
  for (;;) {
    const touches = firstHit(group, arena, found), moment = touches[0] ?? WHOLE;
    for (const mover of moment.gap > 0 ? group : []) {
      const dx = covered(mover.dx, moment), dy = covered(mover.dy, moment);
      arena.onLeg(mover, dx, dy);
      mover.x += dx;
      mover.y += dy;
      mover.dx -= dx;
      mover.dy -= dy;
      mover.blocked = 0;
    }
    if (touches.length === 0) return;

    flattenCorners(touches);
    // A body that straddles a joined edge can meet the same surface on two laps at once.
    const hit = touches.sort(inOrder).filter((touch, i) =>
      i === 0 || inOrder(touches[i - 1], touch) !== 0
    );
    hit.forEach(arena.onTouch);
    respond(hit);
    for (const [mover, own] of Map.groupBy(hit, ({ mover }) => mover)) {
      if (mover.response === "pass") {
        for (const { otherId } of own) (mover.passed ??= new Set()).add(otherId);
      } else if (++mover.hits >= MAX_HITS) mover.dx = mover.dy = 0;
    }
  }
}
