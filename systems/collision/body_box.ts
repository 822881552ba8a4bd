import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { cellOf, type Point, type Rect } from "../../src/core/geometry.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { shapes } from "../../src/space/shapes/hook.ts";

/** The box of an entity's `Body` on the field, with its offset. A circle is in the middle of it. */
export function bodyBox(world: World, entity: Entity): Rect {
  const position = world.get(entity, Position), { width, height, cell } = world.get(entity, Body);
  const { x, y } = cell ? cellOf(position) : position;
  const shaped = shapes.of?.(world, Body), id = idOf(entity);
  return {
    x: toCells(toUnits(x) + (shaped?.offsetX(id) ?? 0)),
    y: toCells(toUnits(y) + (shaped?.offsetY(id) ?? 0)),
    width,
    height,
  };
}

/** The middle of an entity's `Body`, with its offset. An entity with no body is one cell square. */
export function centerOf(world: World, entity: Entity): Point {
  const { x, y, width, height } = world.has(entity, Body)
    ? bodyBox(world, entity)
    : { ...world.get(entity, Position), width: 1, height: 1 };
  return {
    x: toCells(toUnits(x) + toUnits(width) / 2),
    y: toCells(toUnits(y) + toUnits(height) / 2),
  };
}
