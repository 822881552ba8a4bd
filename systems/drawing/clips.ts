import { Animation, AnimationClock, AnimationSteps } from "../../components/animation.ts";
import { Sprite } from "../../components/sprite.ts";
import { defineEvent, type EventType } from "../../src/core/component.ts";
import { checkInteger, describe, unknownName } from "../../src/core/describe.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import { publish } from "../../src/core/events.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { type Clip, CLIP_DIRECTIONS } from "../../src/render/art/clip.ts";
import { fieldBits } from "./sprite_styles.ts";

const endFields = { entity: "entity", name: "text" } as const;

/** An entity's clip has played to its end. `name` is the clip's. */
export const AnimationEnd: EventType<typeof endFields> = defineEvent("AnimationEnd", endFields);

/** How {@link animateClip} plays a clip. What is left out is as the clip says. */
export interface ClipOptions extends Pick<Clip, "direction" | "plays"> {
  /** Starts again even if the entity has this clip already. */
  readonly restart?: boolean;
}

const playing = [AnimationClock];
const FRAME = fieldBits("frame");

/** Whether the entity's clip has played to its end, and nothing else has been started since. */
export function animationEnded(world: World, entity: Entity): boolean {
  if (!world.has(entity, AnimationClock)) return false;
  const { plays, left } = world.get(entity, AnimationClock);
  return plays > 0 && left === 0;
}

function checkClip({ name, durations, direction, plays }: Required<Clip>): void {
  const isTime = (time: number): boolean => Number.isFinite(time) && time > 0;
  if (!Array.isArray(durations) || durations.length === 0 || !durations.every(isTime)) {
    throw new RangeError(
      `Clip ${describe(name)} needs durations, each above 0 ms, not ${describe(durations)}`,
    );
  }
  if (!CLIP_DIRECTIONS.includes(direction)) {
    throw unknownName("direction", direction, CLIP_DIRECTIONS);
  }
  checkInteger(`The plays of clip ${describe(name)}`, plays, 0, 0xffff);
}

/** A clip as one round of steps in whole ticks, with the frame and the tick at which it ends. */
function schedule(
  { durations, direction, plays }: Required<Clip>,
  rate: number,
): { frames: number[]; ends: number[]; last: number; ticks: number } {
  const count = durations.length, frames = durations.map((_, i) => i);
  const bounces = direction.startsWith("pingpong") && count > 1;
  if (direction.endsWith("reverse")) frames.reverse();
  if (bounces) frames.push(...frames.slice(1, -1).reverse());
  // The running time is rounded, and not each duration, so that the errors do not add up.
  let time = 0;
  const ends = frames.map((frame) =>
    Math.max(1, Math.round((time += durations[frame]) * rate / 1000))
  );
  if (plays === 0) return { frames, ends, last: 0, ticks: 0 };
  const lastStep = bounces ? (count - 1) * plays : count * plays - 1;
  const rounds = Math.floor(lastStep / frames.length), step = lastStep % frames.length;
  return { frames, ends, last: frames[step], ticks: rounds * ends.at(-1)! + ends[step] };
}

/** Starts a clip, unless the entity is playing it that way already, or has played it to its end. */
export function animateClip(
  world: World,
  entity: Entity,
  clip: Clip,
  options: ClipOptions = {},
): void {
  if (typeof clip?.name !== "string") {
    throw new TypeError(`Expected a clip, such as sheet.clip("walk"), not ${describe(clip)}`);
  }
  const { name, durations } = clip;
  const { direction = clip.direction ?? "forward", plays = clip.plays ?? 0, restart } = options;
  const { registry } = world[STATE], id = idOf(entity), clock = registry.columns(AnimationClock);
  // Only rule state decides whether it starts.
  const hasIt = world.has(entity, AnimationClock) && clock.name[id] === name &&
    clock.plays[id] === plays && CLIP_DIRECTIONS[clock.direction[id]] === direction;
  const isDrawn = world.has(entity, Sprite);
  if (restart || !hasIt) {
    const full = { name, durations, direction, plays };
    checkClip(full);
    const { ticks, ...steps } = schedule(full, world.rate);
    const started = AnimationClock({ name, direction, plays, left: ticks });
    world.add(entity, started, AnimationSteps(steps));
    world.remove(entity, Animation);
    if (isDrawn) world.set(entity, Sprite, { name, frame: steps.frames[0] });
  } else if (isDrawn && registry.columns(Sprite).name[id] !== name) {
    world.set(entity, Sprite, { name });
  }
}

export function advanceClips(world: World): void {
  const { registry } = world[STATE], { ids } = registry.select(playing);
  if (ids.length === 0) return;
  const clocks = registry.store(AnimationClock.definition),
    clock = registry.columns(AnimationClock);
  const steps = registry.store(AnimationSteps.definition), round = registry.columns(AnimationSteps);
  const sprites = registry.store(Sprite.definition), frame = sprites.columns.frame as Uint32Array;
  const left = clock.left as Uint32Array, age = round.age as Uint32Array;
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i], hasEnd = clock.plays[id] > 0;
    if (hasEnd) {
      if (left[id] === 0) continue;
      clocks.mark(id);
      if (--left[id] === 0) {
        const entity = registry.entityOf(id);
        publish(world, AnimationEnd.definition, { entity, name: clock.name[id] });
      }
    }
    if (!steps.holds(id)) continue;
    const ends = round.ends[id], now = age[id] = (age[id] + 1) % ends[ends.length - 1];
    steps.mark(id);
    let step = 0;
    while (ends[step] <= now) step++;
    const shown = hasEnd && left[id] === 0 ? round.last[id] : round.frames[id][step];
    if (!sprites.holds(id) || frame[id] === shown) continue;
    frame[id] = shown;
    sprites.markFields(id, FRAME);
  }
}
