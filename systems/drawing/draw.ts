import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { Velocity } from "../../components/velocity.ts";
import { IdSet, withRoom } from "../../src/core/arrays.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { toCells, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Atlas } from "../../src/render/art/atlas.ts";
import type { SpriteSource } from "../../src/render/look.ts";
import { QuadTable, shortestStep } from "../../src/render/quad_table.ts";
import { followOptions } from "./sprite_options.ts";
import { SpriteStyles } from "./sprite_styles.ts";

/** Keeps a quad for each entity with a position and a sprite, touching only those that change. */
export function drawSprites(world: World, atlas: Atlas): SpriteSource {
  const state = world[STATE], { registry } = state;
  const moves = registry.watch(Position), restyles = registry.watch(Sprite);
  const retouched = restyles.partial = new IdSet();
  /** Quads that are to show another entity, and so need all its fields. */
  const arrivals = new IdSet();
  const drawn = registry.select([Position, Sprite]);
  const position = registry.columns(Position), velocity = registry.columns(Velocity);
  const moving = registry.store(Velocity.definition);
  const placed = registry.store(Position.definition), styled = registry.store(Sprite.definition);
  const quads = new QuadTable(world.field);
  const styles = new SpriteStyles(styled, atlas, quads);
  const syncOptions = followOptions?.(world, quads);
  /** By id: the entity that the quad shows, to tell a move from a new entity in a reused row. */
  let shown = new Float64Array(0);
  /** Room for the ids that are restyled, and still show the same entity. */
  let changed = new Uint32Array(0);
  /** Only a restore replaces the world's map of events. */
  let { events } = state;

  /** A single write that goes further than a cell, beyond what velocity explains, is a jump. */
  function jumped(id: number): boolean {
    const speed = moving.holds(id)
      ? Math.abs(velocity.xUnits[id]) + Math.abs(velocity.yUnits[id])
      : 0;
    const stepX = shortestStep(quads.x[id] - quads.previousX[id], quads.spanX);
    const stepY = shortestStep(quads.y[id] - quads.previousY[id], quads.spanY);
    return Math.abs(stepX) + Math.abs(stepY) > UNITS_PER_CELL + speed;
  }

  /** Notes whether an id is drawn, and returns whether it is the entity that was drawn before. */
  function follow(id: number): boolean {
    const entity = placed.holds(id) && styled.holds(id) ? registry.entities.handles[id] : 0;
    if (shown[id] === entity) return entity !== 0;
    shown[id] = entity;
    if (entity === 0) return false;
    quads.snap(id);
    arrivals.add(id);
    return false;
  }

  function place(id: number): void {
    if (!follow(id)) return;
    if (jumped(id)) quads.snap(id);
    else quads.moved(id);
  }

  function sync(): void {
    quads.usePositions(position.xUnits as Int32Array, position.yUnits as Int32Array);
    shown = withRoom(shown, Math.max(registry.idLimit, placed.has.length, styled.has.length));
    if (moves.everything || restyles.everything) {
      shown.fill(0);
      drawn.ids.forEach(follow);
    } else {
      for (const { runs } of moves.bulk) quads.movedAll(runs);
      moves.single.forEach(place);
    }
    moves.clear();
    if (restyles.single.size > 0) {
      const { ids } = restyles.single;
      let count = 0;
      changed = withRoom(changed, ids.length);
      for (let i = 0; i < ids.length; i++) {
        if (follow(ids[i]) && !arrivals.has(ids[i])) changed[count++] = ids[i];
      }
      styles.copy(changed.subarray(0, count), shown);
    }
    if (arrivals.size > 0) styles.copy(arrivals.ids, shown, ~0);
    arrivals.clear();
    if (retouched.size > 0) styles.copy(retouched.ids, shown, restyles.fields);
    for (const { ids } of restyles.bulk) styles.copy(ids, shown);
    restyles.clear();
    quads.useIds(drawn.ids);
    syncOptions?.(shown);
    // Nothing glides to where a restore has put it.
    if (events !== state.events) quads.keepAsPrevious();
    events = state.events;
  }

  return {
    quads,
    sync,
    placeOf(entity: Entity, progress: number): Point {
      const id = idOf(entity), place = world.get(entity, Position);
      if (shown[id] !== entity) return place;
      return {
        x: toCells(quads.interpolateX(id, progress)),
        y: toCells(quads.interpolateY(id, progress)),
      };
    },
  };
}
