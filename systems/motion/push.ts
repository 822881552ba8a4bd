import { Position } from "../../components/position.ts";
import { Tile } from "../../components/tile.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { type Entity, NO_ENTITY } from "../../src/core/entity.ts";
import { type Direction, DIRECTIONS, type Point } from "../../src/core/geometry.ts";
import type { World } from "../../src/core/world.ts";
import { tilesAt } from "../collision/lookup.ts";
import { neighbour } from "../grid/routes.ts";
import { solids } from "../tiles/solid_hook.ts";

type StepFields = { readonly entity: "entity"; readonly direction: typeof DIRECTIONS };
const fields: StepFields = { entity: "entity", direction: DIRECTIONS };

/** Asks the `push` system to move an entity by one cell. */
export const Step: EventType<StepFields> = defineEvent("Step", fields);

/** A step was taken. `pushed` is the tile that it shoved, or `NO_ENTITY`. */
export const Stepped: EventType<StepFields & { readonly pushed: "entity" }> = defineEvent(
  "Stepped",
  { ...fields, pushed: "entity" },
);

/** A step was refused, and nothing moved. */
export const Blocked: EventType<StepFields> = defineEvent("Blocked", fields);

function obstaclesAt(world: World, cell: Point): Entity[] {
  return tilesAt(world, cell).filter((tile) => {
    const { solid, pushable } = world.get(tile, Tile);
    return solid || pushable;
  });
}

/** Moves the entity, and returns what it pushed; `undefined` if it is blocked. */
function takeStep(world: World, entity: Entity, direction: Direction): Entity | undefined {
  const target = neighbour(world, world.get(entity, Position), direction);
  const tiles = solids.of?.(world);
  if (!target || tiles?.blocks(entity, direction, entity, target)) return undefined;
  const { 0: obstacle = NO_ENTITY, 1: second } = obstaclesAt(world, target);
  if (obstacle) {
    const beyond = neighbour(world, target, direction);
    if (second || !world.get(obstacle, Tile).pushable) return undefined;
    if (!beyond || tiles?.blocks(entity, direction, obstacle, beyond)) return undefined;
    if (obstaclesAt(world, beyond).length > 0) return undefined;
    world.set(obstacle, Position, beyond);
  }
  world.set(entity, Position, target);
  return obstacle;
}

/**
 * Carries out each {@link Step} by Sokoban's rule: walk into an empty cell, or shove one pushable
 * tile into an empty cell beyond. Reports {@link Stepped} or {@link Blocked}.
 */
export function push(world: World): void {
  for (const { entity, direction } of world.events(Step)) {
    // A system in between may have taken it away.
    if (!world.has(entity, Position)) continue;
    const pushed = takeStep(world, entity, direction);
    if (pushed === undefined) world.emit(Blocked, { entity, direction });
    else world.emit(Stepped, { entity, direction, pushed });
  }
}
