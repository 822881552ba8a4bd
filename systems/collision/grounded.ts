import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { modulo, toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { shapes } from "../../src/space/shapes/hook.ts";
import { solids } from "../tiles/solid_hook.ts";
import { boxesIn } from "./lookup.ts";
import { movedCarriers } from "./sweep_hooks.ts";

function cornerOf(world: World, entity: Entity): Point {
  const { x, y } = world.get(entity, Position),
    shaped = shapes.of?.(world, Body),
    id = idOf(entity);
  if (!shaped) return { x, y };
  return { x: x + toCells(shaped.offsetX(id)), y: y + toCells(shaped.offsetY(id)) };
}

/** Whether a body stands on a body or a tile that it meets, or on a solid bottom edge of the field. */
export function isGrounded(world: World, entity: Entity): boolean {
  const { x, y } = cornerOf(world, entity),
    { width, height, mask } = world.get(entity, Body),
    { field } = world;
  const feet = toUnits(y) + toUnits(height), span = toUnits(field.height);
  if (!field.open.bottom && feet === span) return true;
  if (solids.of?.(world)?.supports(x, width, feet, mask)) return true;
  if (movedCarriers.under?.(world, idOf(entity)).length) return true;
  return boxesIn(world, { x, y: toCells(feet), width, height: toCells(1) }, mask).some((other) => {
    const gap = toUnits(cornerOf(world, other).y) - feet;
    // A body part-way through a one-way platform is not standing on it.
    return !world.get(other, Body).oneWay || (field.joinedY ? modulo(gap, span) : gap) === 0;
  });
}
