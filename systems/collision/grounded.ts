import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import type { Entity } from "../../src/core/entity.ts";
import { modulo, toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { solids } from "../tiles/solid_hook.ts";
import { bodiesIn } from "./lookup.ts";

/** Whether a body stands on a body or a tile that it meets, or on a solid bottom edge of the field. */
export function isGrounded(world: World, entity: Entity): boolean {
  const { x, y } = world.get(entity, Position),
    { width, height, mask } = world.get(entity, Body),
    { field } = world;
  const feet = toUnits(y) + toUnits(height), span = toUnits(field.height);
  if (!field.open.bottom && feet === span) return true;
  if (solids.of?.(world)?.supports(x, width, feet, mask)) return true;
  return bodiesIn(world, { x, y: toCells(feet), width, height: toCells(1) }, mask).some((other) => {
    const gap = toUnits(world.get(other, Position).y) - feet;
    // A body part-way through a one-way platform is not standing on it.
    return !world.get(other, Body).oneWay || (field.joinedY ? modulo(gap, span) : gap) === 0;
  });
}
