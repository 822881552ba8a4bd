import { Attachment } from "../../components/attachment.ts";
import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { loopSpans } from "../../src/core/field.ts";
import { cos, sin } from "../../src/core/math.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { MAX_CELLS, type Values } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
import { modulo, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { noteOffset } from "../drawing/attached_glides.ts";

const LIMIT = MAX_CELLS * UNITS_PER_CELL;

/** The same both ways, so that a mirrored offset gives a mirrored place. */
const round = (units: number): number => Math.sign(units) * Math.round(Math.abs(units));

function parentOf(world: World, entity: Entity): Entity | undefined {
  const { registry } = world[STATE];
  return world.has(entity, Attachment)
    ? registry.columns(Attachment).parent[idOf(entity)] as Entity
    : undefined;
}

function cycleError(chain: readonly Entity[]): Error {
  return new Error(`Attachments form a cycle: entity ${chain.join(" is attached to ")}`);
}

/** Puts a child in its place, and returns its angle. `base` is its parent's. */
function place(world: World, child: Entity, base: number): number {
  const { registry } = world[STATE], id = idOf(child), link = registry.columns(Attachment);
  const parent = link.parent[id] as Entity, angle = base + link.angle[id];
  if (!world.has(parent, Position)) {
    throw new Error(`Entity ${child} is attached to entity ${parent}, which has no Position`);
  }
  let x = 0, y = 0;
  const addTurned = (armX: number, armY: number, turn: number): void => {
    const along = turn ? cos(turn) : 1, across = turn ? sin(turn) : 0;
    x += round(armX * along - armY * across);
    y += round(armX * across + armY * along);
  };
  addTurned(link.pivotXUnits[id], link.pivotYUnits[id], base);
  addTurned(link.xUnits[id], link.yUnits[id], angle);
  noteOffset(world, child, parent, x, y);

  if (!world.has(child, Position)) world.add(child, Position());
  const store = registry.store(Position.definition), spans = loopSpans(world.field);
  [x, y].forEach((offset, axis) => {
    const column = store.arrays[axis] as Int32Array, free = column[idOf(parent)] + offset;
    const held = spans[axis] ? modulo(free, spans[axis]) : Math.max(-LIMIT, Math.min(LIMIT, free));
    // What stands still must cost the renderer and snapshots nothing.
    if (column[id] === held) return;
    column[id] = held;
    store.mark(id);
  });
  if (link.turnsSprite[id] && world.has(child, Sprite)) {
    const rotation = Math.fround(angle);
    if (registry.columns(Sprite).rotation[id] !== rotation) world.set(child, Sprite, { rotation });
  }
  return angle;
}

/**
 * Attaches `child` to `parent` and puts it in its place at once, so that it is never seen elsewhere.
 * It returns the child. Remove its {@link Attachment} to let it go.
 */
export function attach(
  world: World,
  child: Entity,
  parent: Entity,
  offset: Partial<Omit<Values<typeof Attachment.definition.schema>, "parent">> = {},
): Entity {
  const chain = [child];
  for (let next: Entity | undefined = parent; next; next = parentOf(world, next)) {
    if (chain.includes(next)) throw cycleError([...chain, next]);
    chain.push(next);
  }
  // This throws for a parent that is dead or has no place, before anything is changed.
  world.get(parent, Position);
  world.add(child, Attachment({ ...offset, parent }));
  const base = chain.slice(1).filter((each) => world.has(each, Attachment))
    .reduceRight((sum, each) => sum + world.get(each, Attachment).angle, 0);
  place(world, child, base);
  return child;
}

/**
 * Moves each entity that has an {@link Attachment} to its place, parents first, and despawns those
 * whose parent has gone. List it after whatever moves or despawns the parents.
 */
export function attachments(world: World): void {
  QUADRILLE_DEV: noteRun(world, "attachments");
  const angles = new Map<Entity, number>(), chain = new Set<Entity>();
  for (const entity of world.each(Attachment)) {
    let top = entity;
    for (
      let parent;
      !angles.has(top) && (parent = parentOf(world, top)) !== undefined;
      top = parent
    ) {
      if (chain.has(top)) throw cycleError([...chain, top]);
      chain.add(top);
    }
    let angle = angles.get(top) ?? 0;
    for (const child of [...chain].reverse()) {
      if (world.alive(top)) angles.set(child, angle = place(world, child, angle));
      else world.despawn(child);
    }
    chain.clear();
  }
}
