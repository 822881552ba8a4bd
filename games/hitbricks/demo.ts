import {
  atan2,
  Body,
  type Entity,
  type Move,
  type Point,
  Position,
  Velocity,
  type World,
} from "@quadrille/core";
import { middleOf, WIDEST_ANGLE } from "./balls.ts";
import { capsuleSize } from "./capsules.ts";
import { levelOf } from "./levels.ts";
import type { HitBricksSettings } from "./settings.ts";
import { Ball, Brick, Capsule, isSwarm, Match, Paddle } from "./state.ts";

const THINKS_EVERY = 6;
const SERVES_EVERY = 30;
/** With more bricks than this, any shot hits one. */
const AIMS_BELOW = 200;

/** It fetches a capsule only if no ball lands within this many ticks. */
const FETCH_TICKS = 30;

function aimAt(world: World, wanted: number): Move[] {
  const x = Math.round(wanted * 4) / 4;
  return world.input.point("aim")?.x === x ? [] : [{ action: "aim", type: "point", x, y: 0 }];
}

function lowestGoodCapsule(world: World): Point | undefined {
  return [...world.each(Capsule)].filter((each) => world.get(each, Capsule).kind !== "narrow")
    .map((each) => {
      const { x, y } = world.get(each, Position);
      return { x: x + capsuleSize(world.field).width / 2, y };
    }).sort((a, b) => b.y - a.y)[0];
}

/**
 * Meets the ball that will land first, on the part of the paddle that sends it at a brick. With time
 * to spare, or a swarm, it goes for a capsule.
 */
export function demo(world: World, settings: HitBricksSettings): Move[] {
  const { phase, bricks, points } = world.get(Match), level = levelOf(world, settings);
  if (phase !== "playing") return (world.tick + 1) % SERVES_EVERY === 0 ? ["start"] : [];
  if (world.tick % THINKS_EVERY !== 0) return [];

  const capsule = lowestGoodCapsule(world);
  if (capsule && isSwarm(world)) return aimAt(world, capsule.x);

  const line = world.get(world.only(Paddle), Position).y - level.ballSize / 2;
  const ticksToLand = (ball: Entity): number =>
    (line - middleOf(world, ball).y) / world.get(ball, Velocity).y;
  const [next] = [...world.each(Ball)].filter((ball) => world.get(ball, Velocity).y > 0)
    .map((ball) => ({ ball, ticks: ticksToLand(ball) })).filter(({ ticks }) => ticks >= 0).sort((
      a,
      b,
    ) => a.ticks - b.ticks);
  if (capsule && (!next || next.ticks > FETCH_TICKS)) return aimAt(world, capsule.x);
  if (!next) return [];

  // Unfold the side walls: the flight is straight, and the field is mirrored at each one.
  const span = level.width - level.ballSize;
  const flown =
    Math.abs(world.get(next.ball, Position).x + world.get(next.ball, Velocity).x * next.ticks) %
    (2 * span);
  const landing = Math.min(flown, 2 * span - flown) + level.ballSize / 2;

  const targets = bricks < AIMS_BELOW ? [...world.each(Brick)] : [];
  // The choice moves on with time, so that a brick behind steel is not tried for ever.
  const choice = targets[(points * 7 + Math.floor(world.tick / 500)) % targets.length];
  const target = choice ? middleOf(world, choice) : { x: landing, y: 0 };
  const angle = atan2(target.x - landing, line - target.y);
  const { width } = world.get(world.only(Paddle), Body);
  return aimAt(world, landing - Math.max(-0.85, Math.min(0.85, angle / WIDEST_ANGLE)) * width / 2);
}
