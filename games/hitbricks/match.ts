import { Position, sweep, Trigger, TriggerEnter, type World } from "@quadrille/core";
import { holdNewBall, serve, serveAsInVersion1 } from "./balls.ts";
import { buildWall } from "./bricks.ts";
import { endPowers } from "./capsules.ts";
import { levelOf, TICKS_A_SECOND } from "./levels.ts";
import type { HitBricksSettings } from "./settings.ts";
import { spawnPaddle } from "./paddle.ts";
import { Ball, Held, LAYER, LifeLost, LIVES, Match } from "./state.ts";

export const CELEBRATION_TICKS = 2.5 * TICKS_A_SECOND;
const POINTS_A_LIFE = 10;
/** The pit is the last sliver of the field, so a ball is lost as it reaches the bottom. */
const PIT_DEPTH = 0.05;

export function setUp(world: World, settings: HitBricksSettings): void {
  const level = levelOf(world, settings);
  buildWall(world, level);
  spawnPaddle(world, level);
  holdNewBall(world, level);
  const pit = Trigger({ width: level.width, height: PIT_DEPTH, mask: LAYER.ball });
  world.spawn(Position.at(0, level.height - PIT_DEPTH), pit);
  world.set(Match, { lives: LIVES, ticksLeft: level.seconds * TICKS_A_SECOND });
}

/** `start` serves, pauses and resumes. `tap` does the same but never pauses. */
export function startAndPause(world: World, settings: HitBricksSettings): void {
  for (const action of world.input.presses(["start", "tap"])) {
    const { phase } = world.get(Match), level = levelOf(world, settings);
    if (phase === "cleared") return;
    world.set(Match, { phase: phase === "playing" && action === "start" ? "paused" : "playing" });
    if (phase !== "serving") continue;
    const ball = world.only(Held);
    world.remove(ball, Held);
    if (world.version === 1) serveAsInVersion1(world, ball, level);
    else serve(world, ball, level);
  }
}

export function fly(world: World): void {
  if (world.get(Match).phase !== "paused") sweep(world);
}

/** The last brick stops the clock and the balls, and the win follows the fireworks. */
export function win(world: World, settings: HitBricksSettings): void {
  const { phase, bricks, clearedAt } = world.get(Match);
  if (bricks > 0) return;
  if (world.version === 1) return world.end("won");
  if (phase !== "cleared") {
    world.set(Match, { phase: "cleared", clearedAt: world.tick });
    endPowers(world, levelOf(world, settings));
    for (const ball of world.each(Ball)) world.despawn(ball);
  } else if (world.tick - clearedAt >= CELEBRATION_TICKS) world.end("won");
}

export function runClock(world: World): void {
  const { phase, ticksLeft, ticksPlayed } = world.get(Match);
  if (phase === "playing") {
    world.set(Match, { ticksLeft: ticksLeft - 1, ticksPlayed: ticksPlayed + 1 });
  }
}

/** A life goes with the last ball, or when the time is up; the clock then starts afresh. */
export function loseLives(world: World, settings: HitBricksSettings): void {
  for (const { entity } of world.events(TriggerEnter)) world.despawn(entity);
  const { lives, ticksLeft, bricks } = world.get(Match), level = levelOf(world, settings);
  if (bricks === 0 || (ticksLeft > 0 && world.count(Ball) > 0)) return;
  for (const ball of world.each(Ball)) world.despawn(ball);
  endPowers(world, level);
  world.emit(LifeLost);
  world.set(Match, { lives: lives - 1, phase: "serving" });
  if (lives === 1) return world.end("lost");
  world.set(Match, { ticksLeft: ticksLeft || level.seconds * TICKS_A_SECOND });
  holdNewBall(world, level);
}

export function secondsLeft(world: World): number {
  return Math.ceil(world.get(Match).ticksLeft / TICKS_A_SECOND);
}

/** A win is worth more with lives and time to spare; the time counts only if it never ran out. */
export function bonus(world: World, settings: HitBricksSettings): number {
  const { lives, ticksPlayed, bricks } = world.get(Match);
  const spare = Math.max(
    0,
    levelOf(world, settings).seconds - Math.floor(ticksPlayed / TICKS_A_SECOND),
  );
  return bricks === 0 ? lives * POINTS_A_LIFE + spare : 0;
}
