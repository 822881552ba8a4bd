import { Position } from "../../components/position.ts";
import { Sprite } from "../../components/sprite.ts";
import { Velocity } from "../../components/velocity.ts";
import { withRoom } from "../../src/core/arrays.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { cellOf, type Point } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { toCells, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Atlas } from "../../src/render/art/atlas.ts";
import type { SpriteSource } from "../../src/render/look.ts";
import { QuadTable, shortestStep } from "../../src/render/quad_table.ts";

/** Keeps a quad for each entity with a position and a sprite, touching only those that change. */
export function drawSprites(world: World, atlas: Atlas): SpriteSource {
  const { registry } = world[STATE];
  const moves = registry.watch(Position), restyles = registry.watch(Sprite);
  const drawn = registry.select([Position, Sprite]);
  const position = registry.columns(Position), velocity = registry.columns(Velocity);
  const moving = registry.store(Velocity.definition);
  const quads = new QuadTable(world.field);
  /** By id: the entity that the quad shows, to tell a move from a new entity in a reused row. */
  let shown = new Float64Array(0);

  /** A `set` that goes further than a cell, beyond what velocity explains, is a jump. */
  function jumped(id: number): boolean {
    const speed = moving.holds(id)
      ? Math.abs(velocity.xUnits[id]) + Math.abs(velocity.yUnits[id])
      : 0;
    const stepX = shortestStep(quads.x[id] - quads.previousX[id], quads.spanX);
    const stepY = shortestStep(quads.y[id] - quads.previousY[id], quads.spanY);
    return Math.abs(stepX) + Math.abs(stepY) > UNITS_PER_CELL + speed;
  }

  function update(id: number, change: "place" | "style"): void {
    if (!drawn.matches(id)) return void (shown[id] = 0);
    const entity = registry.entityOf(id), isNew = shown[id] !== entity;
    if (isNew || change === "style") {
      const sprite = world.get(entity, Sprite);
      quads.setStyle(id, atlas.frame(sprite.name, sprite.frame), sprite, sprite.cell);
    }
    shown[id] = entity;
    if (isNew || (change === "place" && jumped(id))) quads.snap(id);
    else if (change === "place") quads.moved(id);
  }

  const place = (id: number): void => update(id, "place");
  const restyle = (id: number): void => update(id, "style");

  function sync(): void {
    quads.usePositions(position.xUnits as Int32Array, position.yUnits as Int32Array);
    shown = withRoom(shown, registry.idLimit);
    if (moves.everything) {
      shown.fill(0);
      drawn.ids.forEach(restyle);
    } else {
      for (const { runs } of moves.bulk) quads.movedAll(runs);
      moves.single.forEach(place);
    }
    moves.clear();
    restyles.drain(restyle);
    quads.useIds(drawn.ids);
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

/** The field as text: for each cell, the glyph of the top sprite that covers it, in whole cells. */
export function drawText(world: World, glyphs: Readonly<Record<string, string>> = {}): string {
  const { width, height } = world.field;
  const rows = Array.from({ length: height }, () => new Array<string>(width).fill("."));
  const sprites = [...world.each(Position, Sprite)]
    .map((entity) => ({ ...world.get(entity, Sprite), ...cellOf(world.get(entity, Position)) }))
    .sort((a, b) => a.layer - b.layer);
  for (const sprite of sprites.filter(({ alpha }) => alpha > 0)) {
    const { name, x, y } = sprite, glyph = Object.hasOwn(glyphs, name) ? glyphs[name] : name[0];
    const [across, down] = [sprite.width, sprite.height].map((cells) =>
      Math.max(1, Math.round(cells))
    );
    for (const row of rows.slice(Math.max(0, y), Math.max(0, y + down))) {
      row.fill(glyph, Math.max(0, x), Math.max(0, x + across));
    }
  }
  return rows.map((row) => row.join("")).join("\n");
}
