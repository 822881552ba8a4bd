import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Velocity } from "../../components/velocity.ts";
import { defineComponent } from "../../src/core/component.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { isInUse } from "../../src/core/in_use.ts";
import { STATE } from "../../src/core/state.ts";
import { onLoop, toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { meet } from "../../src/space/chains.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { bodyHash, scratchIds } from "../collision/box_index.ts";
import { movedCarriers, type SweepStage, sweepStages } from "../collision/sweep_hooks.ts";
import { solids } from "../tiles/solid_hook.ts";
import { shorterWay } from "./sweep_tools.ts";

/** The bodies that it is dropping through. One that sank faster than it falls would catch it again. */
const Dropping = defineComponent("DroppingThrough", { platforms: { list: "entity" } });

function bodiesUnder(world: World, id: number, bodies: SpatialHash): number[] {
  const { layer, mask, oneWay } = world[STATE].registry.columns(Body);
  const feet = bodies.y[id] + bodies.height[id], found = scratchIds(world);
  bodies.search(bodies.x[id], feet, bodies.width[id], 1, found);
  const here = [...found.ids].filter((other) =>
    layer[other] & mask[id] &&
    (!oneWay[other] || onLoop(bodies.y[other] - feet, bodies.spanY) === 0)
  );
  return [...new Set([...here, ...movedCarriers.under?.(world, id) ?? []])].sort((a, b) => a - b);
}

/**
 * Lets a body fall through the one-way bodies and tiles that it stands on, and no others. It returns
 * false, and does nothing, if the body is in the air or has any solid ground under it.
 */
export function dropThrough(world: World, entity: Entity): boolean {
  const { y } = world.get(entity, Position), { mask } = world.get(entity, Body);
  const { registry } = world[STATE], { oneWay } = registry.columns(Body), { field } = world;
  const id = idOf(entity), bodies = bodyHash(world), under = bodiesUnder(world, id, bodies);
  const left = bodies.x[id], width = bodies.width[id], feet = bodies.y[id] + bodies.height[id];
  const tiles = solids.of?.(world);
  const onSolid = !field.open.bottom && feet === toUnits(field.height) ||
    under.some((other) => !oneWay[other]) || tiles?.firstIn(left, feet, width, 1, mask);
  if (
    onSolid || under.length === 0 && !tiles?.supports(toCells(left), toCells(width), feet, mask)
  ) {
    return false;
  }
  // A one-way top is met only from above, so one unit below it is through.
  world.set(entity, Position, { y: toCells(onLoop(toUnits(y) + 1, bodies.spanY)) });
  if (under.length === 0 || !world.has(entity, Velocity)) return true;
  const platforms = under.map((other) => registry.entityOf(other));
  world.add(entity, Dropping({ platforms }));
  const speeds = [entity, ...platforms].filter((each) => world.has(each, Velocity))
    .map((each) => world.get(each, Velocity).y);
  world.set(entity, Velocity, { y: Math.max(...speeds) });
  return true;
}

/** Whether a body is over a platform, and its head has yet to pass the top. */
function isAbove({ x, y, width, spanX, spanY }: SpatialHash, id: number, other: number): boolean {
  return meet(x[id], width[id], x[other], width[other], spanX) &&
    shorterWay(y[other] - y[id], spanY) > 0;
}

const drop: SweepStage = (world, _movers, arena, next) => {
  if (!isInUse(world, Dropping) || world.count(Dropping) === 0) return next(arena);
  const { bodies } = arena, passing = new Map<number, number[]>(), landed = new Set<number>();
  for (const entity of world.each(Dropping)) {
    const id = idOf(entity);
    const falls = bodies.has(id) && world.has(entity, Velocity) &&
      world.get(entity, Velocity).y >= 0;
    const ids = world.get(entity, Dropping).platforms.filter((each) => world.alive(each)).map(idOf)
      .filter((other) => falls && bodies.has(other) && isAbove(bodies, id, other));
    if (ids.length > 0) passing.set(id, ids);
    else world.remove(entity, Dropping);
  }
  const passes = (a: number, b: number): boolean => passing.get(a)?.includes(b) ?? false;
  next({
    ...arena,
    ignores: (a, b) => passes(a, b) || passes(b, a),
    onContact(id, otherId, normalX, normalY, x, y): void {
      if (normalY < 0 && passing.has(id)) landed.add(id);
      arena.onContact(id, otherId, normalX, normalY, x, y);
    },
  });
  for (const id of landed) world.remove(world[STATE].registry.entityOf(id), Dropping);
};

sweepStages[0] = drop;
