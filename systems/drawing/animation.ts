import { Animation, AnimationClock, AnimationSteps } from "../../components/animation.ts";
import { Sprite } from "../../components/sprite.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { write } from "../../src/core/query.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { advanceClips } from "./clips.ts";
import { fieldBits } from "./sprite_styles.ts";

const animated = [write(Animation), Sprite];
const FRAME = fieldBits("frame");

/** Advances what {@link animate} and `animateClip` started, and emits `AnimationEnd`. */
export function animation(world: World): void {
  QUADRILLE_DEV: noteRun(world, "animation");
  const { registry } = world[STATE], selection = registry.select(animated), { runs } = selection;
  const sprites = registry.store(Sprite.definition), frame = sprites.columns.frame as Uint32Array;
  const columns = registry.columns(Animation), { every, last } = columns;
  const age = columns.age as Uint32Array;
  for (let run = 0; run < runs.length; run += 2) {
    for (let id = runs[run] | 0, end = runs[run + 1] | 0; id < end; id++) {
      const next = age[id] = age[id] + 1 >>> 0;
      if (next % every[id] !== 0) continue;
      const shown = Math.min(next / every[id], last[id] || next);
      if (frame[id] === shown) continue;
      frame[id] = shown;
      // Marked one by one, so that the sprites between frames cost the renderer nothing.
      sprites.markFields(id, FRAME);
    }
  }
  selection.markWritten();
  advanceClips(world);
}

/** Starts a named animation from its first frame, unless the entity is showing it already. */
export function animate(
  world: World,
  entity: Entity,
  name: string,
  options: { readonly every?: number; readonly last?: number } = {},
): void {
  if (world.has(entity, AnimationClock)) {
    world.remove(entity, AnimationClock);
    world.remove(entity, AnimationSteps);
  }
  const isAnimated = world.has(entity, Sprite) && world.has(entity, Animation);
  if (isAnimated && world[STATE].registry.columns(Sprite).name[idOf(entity)] === name) return;
  const started = Animation(options);
  world.set(entity, Sprite, { name, frame: 0 });
  world.add(entity, started);
}
