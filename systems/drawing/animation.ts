import { Animation } from "../../components/animation.ts";
import { Sprite } from "../../components/sprite.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { World } from "../../src/core/world.ts";

const FRAME_LIMIT = 2 ** 32;

/** Advances each entity's {@link Animation}. */
export function animation(world: World): void {
  for (const entity of world.each(Animation, Sprite)) {
    const { every, last, age } = world.get(entity, Animation), next = (age + 1) % FRAME_LIMIT;
    world.set(entity, Animation, { age: next });
    if (next % every === 0) {
      world.set(entity, Sprite, { frame: Math.min(next / every, last || next) });
    }
  }
}

/** Starts a named animation from its first frame, unless the entity is showing it already. */
export function animate(
  world: World,
  entity: Entity,
  name: string,
  options: { readonly every?: number; readonly last?: number } = {},
): void {
  if (world.get(entity, Sprite).name === name && world.has(entity, Animation)) return;
  world.add(entity, Animation(options));
  world.set(entity, Sprite, { name, frame: 0 });
}
