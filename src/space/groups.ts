import { IdSet } from "../core/arrays.ts";
import type { Mover } from "./mover.ts";
import type { SpatialHash } from "./spatial_hash.ts";

/** Rounding can carry a pushed body a few units further than any speed in its group. */
const SLACK = 64;

function connectedGroups(movers: readonly Mover[]): Mover[][] {
  const seen = new Set<Mover>(), groups: Mover[][] = [];
  for (const first of movers) {
    if (seen.has(first)) continue;
    const group = [first];
    if (first.near.length > 0) seen.add(first);
    for (const { near } of group) {
      for (const other of near) {
        if (!seen.has(other)) group.push(other);
        seen.add(other);
      }
    }
    groups.push(group.sort((a, b) => a.id - b.id));
  }
  return groups;
}

/**
 * Splits movers into groups that cannot affect each other in this tick, and fills in `near`. A mover
 * can take on the speed of any in its group, so its reach grows until the groups stop changing.
 */
export function groupMovers(movers: readonly Mover[], scratch: SpatialHash): Mover[][] {
  if (movers.length < 2) return movers.map((mover) => [mover]);
  const reaches = new Map(
    movers.map((mover) => [mover, { x: Math.abs(mover.vx), y: Math.abs(mover.vy) }]),
  );
  const found = new IdSet();
  for (;;) {
    scratch.clear();
    movers.forEach((mover, i) => {
      const reach = reaches.get(mover)!, x = reach.x + SLACK, y = reach.y + SLACK;
      const box = [mover.x - x, mover.y - y, mover.width + 2 * x, mover.height + 2 * y] as const;
      mover.near = [];
      found.clear();
      scratch.search(...box, found);
      scratch.set(i + 1, ...box);
      for (const number of found.size > 0 ? found.ids : []) {
        const other = movers[number - 1];
        if (!(mover.mask & other.layer || other.mask & mover.layer)) continue;
        mover.near.push(other);
        other.near.push(mover);
      }
    });

    const groups = connectedGroups(movers);
    let grew = false;
    for (const group of groups.filter(({ length }) => length > 1)) {
      const all = group.map((mover) => reaches.get(mover)!);
      for (const axis of ["x", "y"] as const) {
        const furthest = all.reduce((most, reach) => Math.max(most, reach[axis]), 0);
        for (const reach of all) {
          grew ||= reach[axis] < furthest;
          reach[axis] = furthest;
        }
      }
    }
    if (!grew) return groups;
  }
}
