// Capsules fall from the wall, and take effect if the paddle catches them.
import { atan2, Body, Position, Sprite, Velocity, type World } from "@quadrille/core";
import { launch, middleOf, spawnBall, spawnFountain, WIDEST_ANGLE } from "./balls.ts";
import { type Level, levelOf, TICKS_A_SECOND } from "./levels.ts";
import { resizePaddle } from "./paddle.ts";
import type { HitBricksSettings } from "./settings.ts";
import { Ball, Capsule, type CapsuleKind, Caught, Match, Paddle, Powers } from "./state.ts";

export const POWER_TICKS = 8 * TICKS_A_SECOND;
const MOST_BALLS = 1000;
const MOST_SPLIT_BALLS = 9;
const SWARM_BALLS = 300;
const SPLIT_ANGLE = 0.45;
const WIDTHS = { wide: 1.5, narrow: 0.625 };
const FALL_TICKS = 120;
/** Where capsules appear, as a part of the field's height. */
const DROP_HEIGHT = 0.4;

type Size = Pick<Level, "width" | "height">;

/** For a field of this size. */
export function capsuleSize({ width, height }: Size): Size {
  const side = Math.max(width / 32, height / 26);
  return { width: 2 * side, height: side };
}

/** A good capsule falls clear of the paddle, so that it must be fetched, and a bad one at it. */
function dropCapsule(world: World, level: Level, kind: CapsuleKind): void {
  const size = capsuleSize(level), paddle = world.only(Paddle);
  const { x: left } = world.get(paddle, Position), { width } = world.get(paddle, Body);
  const before = Math.max(0, left - 1.5 * size.width), from = left + width + size.width / 2;
  const along = world.random.float() * (before + Math.max(0, level.width - size.width - from));
  const clear = Math.min(level.width - size.width, along < before ? along : from + along - before);
  const x = kind === "narrow" ? left + (width - size.width) / 2 : clear;
  world.spawn(
    Capsule({ kind }),
    Position.at(x, level.height * DROP_HEIGHT),
    Sprite(`${kind}Capsule`, { ...size, layer: 3 }),
  );
}

/** Two more balls go up from each, until there are as many as can be followed. */
function split(world: World, level: Level): void {
  for (const ball of [...world.each(Ball)]) {
    const { x, y } = world.get(ball, Velocity), heading = atan2(x, Math.abs(y));
    for (const turn of [-SPLIT_ANGLE, SPLIT_ANGLE]) {
      if (world.count(Ball) >= MOST_SPLIT_BALLS) return;
      const angle = Math.max(-WIDEST_ANGLE, Math.min(WIDEST_ANGLE, heading + turn));
      launch(world, spawnBall(world, level, middleOf(world, ball)), level, angle, -1);
    }
  }
}

function takeEffect(world: World, level: Level, kind: CapsuleKind): void {
  if (kind === "split") split(world, level);
  else if (kind === "swarm") {
    spawnFountain(world, level, Math.min(SWARM_BALLS, MOST_BALLS - world.count(Ball)));
  } else if (kind === "blast") world.set(Powers, { blastTicks: POWER_TICKS });
  else {
    world.set(Powers, { sizeTicks: POWER_TICKS });
    resizePaddle(world, level.paddleWidth * WIDTHS[kind]);
  }
}

function fall(world: World, level: Level): void {
  const paddle = world.only(Paddle), size = capsuleSize(level);
  const at = world.get(paddle, Position), { width, height } = world.get(paddle, Body);
  for (const capsule of [...world.each(Capsule)]) {
    const { x, y: was } = world.get(capsule, Position), { kind } = world.get(capsule, Capsule);
    const y = was + level.height * (1 - DROP_HEIGHT) / FALL_TICKS;
    const isCaught = y + size.height > at.y && y < at.y + height &&
      x + size.width > at.x && x < at.x + width;
    if (isCaught || y > at.y + height) world.despawn(capsule);
    else world.set(capsule, Position, { y });
    if (!isCaught) continue;
    world.emit(Caught, { kind });
    takeEffect(world, level, kind);
  }
}

/** Takes away the capsules and what they gave. */
export function endPowers(world: World, level: Level): void {
  if (level.capsules.length === 0) return;
  for (const capsule of world.each(Capsule)) world.despawn(capsule);
  world.set(Powers, { blastTicks: 0, sizeTicks: 0 });
  resizePaddle(world, level.paddleWidth);
}

export function capsules(world: World, settings: HitBricksSettings): void {
  const level = levelOf(world, settings), { phase, ticksPlayed } = world.get(Match);
  if (phase !== "playing" || level.capsules.length === 0) return;
  const { blastTicks, sizeTicks } = world.get(Powers);
  world.set(Powers, {
    blastTicks: Math.max(0, blastTicks - 1),
    sizeTicks: Math.max(0, sizeTicks - 1),
  });
  if (sizeTicks === 1) resizePaddle(world, level.paddleWidth);
  // The first comes after half a wait.
  const turn = (ticksPlayed - level.capsuleTicks / 2) / level.capsuleTicks;
  if (Number.isInteger(turn)) {
    dropCapsule(world, level, level.capsules[turn % level.capsules.length]);
  }
  fall(world, level);
}
