import {
  Body,
  DIRECTIONS,
  growTrail,
  Overlap,
  Position,
  type Rect,
  Sprite,
  Trail,
  Velocity,
  type World,
} from "@quadrille/core";
import { count } from "../shared/countdown.ts";
import { difficultyOf, type Kind, type SkLineSettings, ticksIn } from "./settings.ts";
import { Effect, Head, LAYER, Round } from "./state.ts";

export const COUNTDOWN = ["READY", "3", "2", "1"] as const;
const SECONDS_A_COUNT = 0.7;
const INNER_MARGIN = 3;

export function ticksACount(world: World): number {
  return ticksIn(world, SECONDS_A_COUNT);
}

/** Where the head may start or land: far enough from the border to react. */
export function innerArea({ field: { width, height } }: World): Rect {
  const margin = INNER_MARGIN;
  return { x: margin, y: margin, width: width - 2 * margin, height: height - 2 * margin };
}

export function isInField({ field }: World, { x, y }: { x: number; y: number }): boolean {
  return x >= 0 && x < field.width && y >= 0 && y < field.height;
}

export function isRunning(world: World, kind: Kind): boolean {
  return [...world.each(Effect)].some((effect) => world.get(effect, Effect).kind === kind);
}

export function spawnLine(world: World, settings: SkLineSettings): void {
  const { random } = world, { x, y, width, height } = innerArea(world);
  world.spawn(
    Position.at(x + random.range(0, width - 1), y + random.range(0, height - 1)),
    Head({ heading: random.pick(DIRECTIONS), speed: difficultyOf(settings).speed }),
    Velocity(),
    Trail(),
    Body({ cell: true, layer: LAYER.head, mask: LAYER.tail | LAYER.hazard }),
    Sprite("head", { cell: true, layer: 2 }),
  );
  world.set(Round, { countdown: settings.countdown ? COUNTDOWN.length * ticksACount(world) : 0 });
}

export function lengthen(world: World): void {
  const body = Body({ layer: LAYER.tail, mask: 0 });
  growTrail(world, world.only(Head), "near", body, Sprite("tail", { cell: true, layer: 1 }));
}

/** Counts down, and from then on gives the head the velocity of its heading and speed. */
export function drive(world: World): void {
  const { countdown } = world.get(Round), head = world.only(Head);
  if (countdown > 0) {
    return world.set(Round, { countdown: count(world, countdown, ticksACount(world)) });
  }
  const { heading, speed } = world.get(head, Head);
  world.add(head, Velocity.toward(heading, speed / 1000));
}

/** Reads one queued key a tick. Any heading is taken, even the reverse. */
export function steer(world: World): void {
  const head = world.only(Head);
  const keys = [...world.get(head, Head).turns, ...world.input.presses(DIRECTIONS)];
  if (keys.length > 0) world.set(head, Head, { heading: keys[0], turns: keys.slice(1) });
}

export function crash(world: World): void {
  const outside = !isInField(world, world.get(world.only(Head), Position));
  // Only the head has a mask, so every overlap is the head's.
  const hit = world.events(Overlap).length > 0;
  if ((outside || hit) && !isRunning(world, "invincibility")) world.end("lost");
}

export function tailLength(world: World): number {
  return world.get(world.only(Head), Trail).length;
}

/** Points times tail times difficulty, over ten. */
export function total(world: World, { difficulty }: SkLineSettings): number {
  return world.get(Round).points * tailLength(world) * difficulty / 10;
}
