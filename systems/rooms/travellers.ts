// Which entities go on to the next room, and where they arrive.
import { groupBy } from "../../src/core/group.ts";
import { Attachment } from "../../components/attachment.ts";
import { Body } from "../../components/body.ts";
import { GridMover } from "../../components/grid_mover.ts";
import { Position } from "../../components/position.ts";
import { CameraFocus } from "../../components/smooth_camera.ts";
import { Segment, Trail } from "../../components/trail.ts";
import { Trigger } from "../../components/trigger.ts";
import { Tween } from "../../components/tween.ts";
import { type Entity, idOf, NO_ENTITY } from "../../src/core/entity.ts";
import type { Field } from "../../src/core/field.ts";
import { cellOf, type Point, type Rect } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { bodyBox } from "../collision/body_box.ts";

/** Each entity that is kept, with the one that it moves with, which may be itself. */
export type Travellers = ReadonlyMap<Entity, Entity>;

function ownerOf(world: World, entity: Entity): Entity {
  if (world.has(entity, Attachment)) return world.get(entity, Attachment).parent;
  return world.has(entity, Segment) ? world.get(entity, Segment).head : NO_ENTITY;
}

/** The kept entities that are alive, and all that is attached to them or trails them. */
export function gather(world: World, kept: readonly Entity[]): Travellers {
  const owned = groupBy(
    [...world.each(Attachment), ...world.each(Segment)],
    (entity) => ownerOf(world, entity),
  );
  const all = new Set(kept.filter((entity) => world.alive(entity)));
  for (const entity of all) owned.get(entity)?.forEach((child) => all.add(child));
  const leaders = new Map<Entity, Entity>();
  for (const entity of all) if (!all.has(ownerOf(world, entity))) leaders.set(entity, entity);
  for (const [entity, leader] of leaders) {
    owned.get(entity)?.forEach((child) => leaders.set(child, leader));
  }
  return leaders;
}

/** Despawns all but the travellers, their tweens, and the tweens of singletons that are not `reset`. */
export function leaveBehind(world: World, travellers: Travellers, reset: readonly string[]): void {
  const { registry } = world[STATE];
  function stays(entity: Entity): boolean {
    if (!world.has(entity, Tween)) return travellers.has(entity);
    const { target, component } = world.get(entity, Tween);
    return target ? travellers.has(target) : !reset.includes(component);
  }
  // From the last, so that the next room is given the freed ids in rising order.
  for (let id = registry.idLimit - 1; id > 0; id--) {
    const entity = registry.entityOf(id);
    if (world.alive(entity) && !stays(entity)) world.despawn(entity);
  }
  // A trailing camera starts again, with no glide from the last room.
  for (const entity of world.each(CameraFocus)) world.remove(entity, CameraFocus);
}

/** From an entity's position to its middle. */
function middleOf(world: World, entity: Entity): Point {
  if (!world.has(entity, Body)) return { x: 0.5, y: 0.5 };
  const { x, y, width, height } = bodyBox(world, entity);
  const position = world.get(entity, Position);
  const corner = world.get(entity, Body).cell ? cellOf(position) : position;
  return { x: x - corner.x + width / 2, y: y - corner.y + height / 2 };
}

/** Puts each leader at a point, or in the middle of a box. */
export function arrive(world: World, travellers: Travellers, place: Point | Rect): void {
  moveLeaders(world, travellers, (entity) => {
    const middle = middleOf(world, entity);
    return "width" in place
      ? { x: place.x + place.width / 2 - middle.x, y: place.y + place.height / 2 - middle.y }
      : place;
  });
}

/** Brings in each leader that is left outside by a field smaller than the one `before`. */
export function bringInside(world: World, travellers: Travellers, before: Field): void {
  const { width, height } = world.field;
  moveLeaders(world, travellers, (entity) => {
    const { x, y } = world.get(entity, Position);
    const box = world.has(entity, Body) ? bodyBox(world, entity) : { x, y, width: 1, height: 1 };
    const across = width < before.width ? Math.max(0, box.x + box.width - width) : 0;
    const down = height < before.height ? Math.max(0, box.y + box.height - height) : 0;
    const fit = (cells: number): number => isOnGrid(world, entity) ? Math.floor(cells) : cells;
    return across || down ? { x: fit(x - across), y: fit(y - down) } : undefined;
  });
}

function isOnGrid(world: World, entity: Entity): boolean {
  return world.has(entity, GridMover) || (world.has(entity, Body) && world.get(entity, Body).cell);
}

/** Puts each leader where `placeOf` says, if anywhere, and moves the others as far as it. */
function moveLeaders(
  world: World,
  travellers: Travellers,
  placeOf: (leader: Entity) => Point | undefined,
): void {
  const shifts = new Map<Entity, Point>();
  for (const [entity, leader] of travellers) {
    if (!world.has(entity, Position)) continue;
    const { x, y } = world.get(entity, Position), to = entity === leader && placeOf(entity);
    if (to) {
      const fit = (cells: number): number => isOnGrid(world, entity) ? Math.round(cells) : cells;
      shifts.set(entity, { x: fit(to.x) - x, y: fit(to.y) - y });
    }
    const shift = shifts.get(leader);
    if (!shift) continue;
    world.set(entity, Position, { x: x + shift.x, y: y + shift.y });
    if (!world.has(entity, Trail)) continue;
    const cell = cellOf(world.get(entity, Position));
    world.set(entity, Trail, { cellX: cell.x, cellY: cell.y });
  }
  // These would pull their entities back to places in the last room.
  for (const entity of world.each(Tween)) {
    const { target, component } = world.get(entity, Tween);
    const hasMoved = shifts.has(travellers.get(target) ?? NO_ENTITY);
    if (component === Position.definition.name && hasMoved) world.despawn(entity);
  }
}

/** Tells a door's trigger that the travellers are in it already, or it would send them back. */
export function standIn(world: World, travellers: Travellers, door: Entity): void {
  if (!world.has(door, Trigger)) return;
  const { mask } = world.get(door, Trigger);
  const inside = [...new Set(travellers.values())]
    .filter((entity) => world.has(entity, Body) && world.get(entity, Body).layer & mask);
  world.set(door, Trigger, { inside: inside.sort((a, b) => idOf(a) - idOf(b)) });
}
