import { Contact, type Effects, type Sound, type World } from "@quadrille/core";
import { PALETTE } from "../shared/palette.ts";
import { middleOf } from "./balls.ts";
import { colorOf } from "./bricks.ts";
import { CELEBRATION_TICKS } from "./match.ts";
import {
  Ball,
  Broken,
  type CapsuleKind,
  Caught,
  Dented,
  isSwarm,
  LifeLost,
  Match,
  Paddle,
  Powers,
} from "./state.ts";

const PADDLE: Sound = { notes: [262], seconds: 0.07 };
const WALL: Sound = { notes: [175], seconds: 0.04, wave: "triangle", volume: 0.8 };
const DENT: Sound = { notes: [2500], seconds: 0.06, wave: "noise", volume: 0.6 };
/** A pentatonic scale, which the breaking bricks climb. */
const BREAKS: readonly Sound[] = [523, 587, 659, 784, 880, 1047].map((pitch) => ({
  notes: [pitch],
  volume: 0.3,
}));
const BANG: Sound = { notes: [400], seconds: 0.25, slide: 0.4, wave: "noise", volume: 0.4 };
const GAIN: Sound = { notes: [659, 880, 1319], seconds: 0.05, wave: "triangle" };
const SETBACK: Sound = { notes: [330, 247], seconds: 0.09, wave: "sawtooth", volume: 0.3 };
const LOSS: Sound = { notes: [294, 220, 147], seconds: 0.14, slide: 0.9, wave: "sawtooth" };
const WIN: Sound = { notes: [0, 523, 659, 784, 1047, 1319], seconds: 0.1 };

const CAPSULE_NAMES: Readonly<Record<CapsuleKind, string>> = {
  wide: "WIDE!",
  narrow: "NARROW",
  split: "SPLIT!",
  blast: "BLAST!",
  swarm: "SWARM!",
};

/** Only this many bricks a tick throw sparks. */
const MAX_BURSTS = 4;
const TICKS_A_ROCKET = 10;

/** Effects are sized for a field 50 cells long. */
function scaleOf({ field }: World): number {
  return Math.max(field.width, field.height) / 50;
}

function playBreaks(world: World, effects: Effects): void {
  const scale = scaleOf(world), swarming = isSwarm(world);
  const broken = world.events(Broken).slice(0, MAX_BURSTS);
  if (broken.length === 0) return;
  if (!swarming || world.tick % 6 === 0) {
    effects.play(BREAKS[world.get(Match).points % BREAKS.length]);
  }
  if (world.get(Powers).blastTicks > 0) {
    effects.play(BANG);
    effects.shake(scale / 3);
  }
  const look = swarming
    ? { count: 2, speed: 4 * scale, size: scale / 8 }
    : { count: 18, speed: 14 * scale, gravity: 40 * scale, size: scale / 2, seconds: 0.7 };
  for (const { x, y, tint } of broken) effects.burst({ x, y }, { ...look, tint });
}

function playCatches(world: World, effects: Effects): void {
  const scale = scaleOf(world);
  for (const { kind } of world.events(Caught)) {
    const { x, y } = middleOf(world, world.only(Paddle)), isBad = kind === "narrow";
    const tint = isBad ? PALETTE.red : PALETTE.green;
    effects.play(isBad ? SETBACK : GAIN);
    effects.label({ x, y: y - 3 * scale }, CAPSULE_NAMES[kind], { tint, size: 1.5 * scale });
  }
}

function playFireworks(world: World, effects: Effects): void {
  const ticks = world.tick - world.get(Match).clearedAt, scale = scaleOf(world);
  if (ticks === 0) {
    effects.flash(PALETTE.paper);
    effects.shake(scale / 2);
  }
  if (ticks % TICKS_A_ROCKET !== 0 || ticks > CELEBRATION_TICKS) return;
  // Steps of an irrational length spread the rockets evenly, with no two in one place.
  const rocket = ticks / TICKS_A_ROCKET, spread = (step: number): number => rocket * step % 1;
  const { width, height } = world.field;
  const at = { x: width * (0.1 + 0.8 * spread(0.618)), y: height * (0.1 + 0.6 * spread(0.414)) };
  const look = { speed: 16 * scale, gravity: 12 * scale, seconds: 1.2, size: scale / 2 };
  effects.burst(at, { ...look, count: 60, tint: colorOf(spread(0.27)) });
  effects.burst(at, { ...look, count: 12, speed: 6 * scale });
  if (rocket % 2 === 0) effects.play({ ...BANG, volume: 0.2 });
}

export function feedback(world: World, effects: Effects): void {
  for (const { entity, other } of isSwarm(world) ? [] : world.events(Contact)) {
    if (world.has(other, Paddle)) effects.play(PADDLE);
    else if (!other && world.has(entity, Ball)) effects.play(WALL);
  }
  if (world.events(Dented).length > 0) effects.play(DENT);
  playBreaks(world, effects);
  playCatches(world, effects);
  if (world.events(LifeLost).length > 0) {
    effects.play(LOSS);
    effects.flash(PALETTE.red);
    effects.shake(scaleOf(world) / 2);
  }
  if (world.get(Match).phase === "cleared") playFireworks(world, effects);
  else if (world.status === "won") effects.play(WIN);
}
