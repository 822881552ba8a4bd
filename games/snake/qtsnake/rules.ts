import { DIRECTIONS, randomFreeCell, type World } from "@quadrille/core";
import { clamp } from "../../shared/clamp.ts";
import { advance, type Preset, spawnFood, spawnObstacle, spawnSnake, turn } from "../rules.ts";
import { LIMITS, type QtSnakeSettings } from "../settings.ts";
import { Ate, Head, Session, Tally } from "../state.ts";

/** The four states of the original. */
export type QtState = "notStarted" | "playing" | "paused" | "over";

export const COMMANDS = ["start", "pause", "continue", "slower", "faster"] as const;

const PRESET: Preset = { growth: 3, countsFatalStep: true };
const START = [{ x: 20, y: 20 }, { x: 21, y: 20 }];
const RESTING_RATE = 30;
/** A slower step is split into ticks, so that Pause and the notes never wait longer than this. */
const LONGEST_TICK_MS = 100;

/** Which of the four states a qtSnake world is in. */
export function stateOf(world: World): QtState {
  if (world.status !== "playing") return "over";
  const { phase } = world.get(Session);
  return phase === "waiting" || phase === "moving" ? "playing" : phase;
}

/** The milliseconds between steps, as "slower" and "faster" have left them. */
export function intervalOf(world: World): number {
  return world.get(Session).interval;
}

export function ticksAStep(world: World): number {
  return Math.ceil(intervalOf(world) / LONGEST_TICK_MS);
}

function placeApple(world: World): void {
  const cell = randomFreeCell(world);
  if (cell) spawnFood(world, cell, 1);
}

function scaleInterval(world: World, fifths: number): void {
  const scaled = Math.floor(intervalOf(world) * fifths / 5);
  world.set(Session, { interval: clamp(scaled, ...LIMITS.interval) });
}

export function setUp(world: World, { interval, saved }: QtSnakeSettings): void {
  world.rate = RESTING_RATE;
  world.set(Session, { interval, phase: saved ? "paused" : "notStarted" });
  const head = spawnSnake(world, saved?.body ?? START);
  if (!saved) return;
  world.set(Tally, { steps: saved.steps, score: saved.apples });
  world.set(head, Head, { growth: saved.growth });
  // A game saved between a turn and its step still has that turn to take, before any other.
  turn(world, saved.direction);
  for (const cell of saved.obstacles) spawnObstacle(world, cell);
  spawnFood(world, saved.apple, 1);
}

/** Takes commands and directions in the order that they came, each only in a state that allows it. */
export function obey(world: World): void {
  for (const action of world.input.presses([...COMMANDS, ...DIRECTIONS])) {
    const state = stateOf(world);
    if (action === "slower") scaleInterval(world, 6);
    else if (action === "faster") scaleInterval(world, 4);
    else if (action === "start") {
      if (state !== "notStarted") continue;
      world.set(Session, { phase: "waiting" });
      placeApple(world);
    } else if (action === "pause") {
      if (state === "playing") world.set(Session, { phase: "paused" });
    } else if (action === "continue") {
      if (state === "paused") world.set(Session, { phase: "moving", delay: ticksAStep(world) });
    } else if (state === "playing") {
      world.set(Session, { phase: "moving" });
      turn(world, action);
    }
  }
}

/** Takes a step when the delay has run out. Speeding up cuts short a delay that has begun. */
export function move(world: World): void {
  const { phase, delay, interval } = world.get(Session), ticks = ticksAStep(world);
  world.rate = phase === "moving" ? 1000 * ticks / interval : RESTING_RATE;
  if (phase !== "moving") return;
  world.set(Session, { delay: (delay > 0 ? Math.min(delay, ticks) : ticks) - 1 });
  if (delay > 0) return;
  advance(world, PRESET);
  if (world.events(Ate).length > 0) placeApple(world);
}
