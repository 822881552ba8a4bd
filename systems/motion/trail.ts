import { Position } from "../../components/position.ts";
import { Segment, Trail } from "../../components/trail.ts";
import type { Part } from "../../src/core/component.ts";
import { type Entity, NO_ENTITY } from "../../src/core/entity.ts";
import { cellOf } from "../../src/core/geometry.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import type { World } from "../../src/core/world.ts";

/** Makes two segments neighbours. `NO_ENTITY` stands for an end of the tail. */
function join(world: World, head: Entity, ahead: Entity, behind: Entity): void {
  if (ahead) world.set(ahead, Segment, { behind });
  else world.set(head, Trail, { near: behind });
  if (behind) world.set(behind, Segment, { ahead });
  else world.set(head, Trail, { far: ahead });
}

/**
 * When a head has changed cell, moves its farthest segment to the cell just left. The others stay
 * where they are, so a step costs the same at any length. List it after whatever moves the head.
 */
export function trail(world: World): void {
  QUADRILLE_DEV: noteRun(world, "trail");
  for (const head of world.each(Trail, Position)) {
    const { near, far, cellX, cellY, tracking } = world.get(head, Trail);
    const cell = cellOf(world.get(head, Position));
    if (tracking && cell.x === cellX && cell.y === cellY) continue;
    world.set(head, Trail, { cellX: cell.x, cellY: cell.y, tracking: true });
    if (!tracking || !far) continue;
    world.add(far, Position.at(cellX, cellY));
    if (far === near) continue;
    join(world, head, world.get(far, Segment).ahead, NO_ENTITY);
    join(world, head, far, near);
    join(world, head, NO_ENTITY, far);
  }
}

/**
 * Adds a segment made of `parts` at one end of a head's tail. Unless the parts place it, it doubles
 * the segment at that end; the very first has no position until the head next changes cell.
 */
export function growTrail(
  world: World,
  head: Entity,
  end: "near" | "far",
  ...parts: Part[]
): Entity {
  const state = world.get(head, Trail), twin = state[end];
  const place = world.has(twin, Position) ? [Position(world.get(twin, Position))] : [];
  const segment = world.spawn(...place, ...parts, Segment({ head }));
  join(world, head, end === "far" ? twin : NO_ENTITY, segment);
  join(world, head, segment, end === "near" ? twin : NO_ENTITY);
  world.set(head, Trail, { length: state.length + 1 });
  if (!state.tracking && world.has(head, Position)) {
    const cell = cellOf(world.get(head, Position));
    world.set(head, Trail, { cellX: cell.x, cellY: cell.y, tracking: true });
  }
  return segment;
}

/** Despawns a segment and all those behind it. Returns how many went. */
export function cutTrail(world: World, segment: Entity): number {
  const { head, ahead } = world.get(segment, Segment);
  let count = 0;
  for (let next = segment; next; count++) {
    const { behind } = world.get(next, Segment);
    world.despawn(next);
    next = behind;
  }
  if (world.alive(head)) {
    join(world, head, ahead, NO_ENTITY);
    world.set(head, Trail, { length: world.get(head, Trail).length - count });
  }
  return count;
}

/** A head's segments, nearest first. */
export function segmentsOf(world: World, head: Entity): Entity[] {
  const segments: Entity[] = [];
  for (let next = world.get(head, Trail).near; next; next = world.get(next, Segment).behind) {
    segments.push(next);
  }
  return segments;
}
