import {
  Position,
  randomFreeCell,
  Sprite,
  Trigger,
  TriggerEnter,
  type World,
} from "@quadrille/core";
import { difficultyOf, type Kind, KINDS, type SkLineSettings } from "./settings.ts";
import { LAYER, Pickup, Taken } from "./state.ts";

const CELLS_A_PICKUP = 300;

/** Two kinds of pickup deliberately have the sprites of others. */
const DISGUISES: Partial<Record<Kind, Kind>> = { stones: "normal", decelerate: "accelerate" };

/** What a pickup passes for. */
export function guiseOf(kind: Kind): Kind {
  return DISGUISES[kind] ?? kind;
}

export function refillPickups(world: World, settings: SkLineSettings): void {
  if (world.count(Pickup) > 0) return;
  const { width, height, weights } = difficultyOf(settings);
  const chances = Object.fromEntries(KINDS.map((kind, i) => [kind, weights[i]]));
  const count = world.random.range(1, Math.floor(width * height / CELLS_A_PICKUP) + 1);
  for (let i = 0; i < count; i++) {
    const cell = randomFreeCell(world, { mask: LAYER.head | LAYER.tail });
    if (!cell) return;
    const kind = world.random.weighted(chances) as Kind;
    world.spawn(
      Position(cell),
      Pickup({ kind }),
      Trigger({ mask: LAYER.head }),
      Sprite(guiseOf(kind), { layer: 4 }),
    );
  }
}

export function takePickups(world: World): void {
  for (const { trigger } of world.events(TriggerEnter)) {
    world.emit(Taken, { ...world.get(trigger, Pickup), ...world.get(trigger, Position) });
    world.despawn(trigger);
  }
}
