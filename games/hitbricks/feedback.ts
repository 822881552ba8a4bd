import { Contact, type Effects, type Sound, type World } from "@quadrille/core";
import { PALETTE } from "../shared/palette.ts";
import { Ball, Broken, Dented, LifeLost, Match, Paddle } from "./state.ts";

const PADDLE: Sound = { notes: [262], seconds: 0.07 };
const WALL: Sound = { notes: [175], seconds: 0.04, wave: "triangle", volume: 0.8 };
const DENT: Sound = { notes: [2500], seconds: 0.06, wave: "noise", volume: 0.6 };
/** A pentatonic scale, which the breaking bricks climb. */
const BREAKS: readonly Sound[] = [523, 587, 659, 784, 880, 1047].map((pitch) => ({
  notes: [pitch],
  volume: 0.3,
}));
const LOSS: Sound = { notes: [294, 220, 147], seconds: 0.14, slide: 0.9, wave: "sawtooth" };
const WIN: Sound = { notes: [0, 523, 659, 784, 1047, 1319], seconds: 0.1 };

/** In a swarm, only this many bricks a tick throw sparks. */
const MAX_BURSTS = 4;

export function feedback(world: World, effects: Effects): void {
  const scale = world.field.width / 50, swarming = world.count(Ball) > 20;
  for (const { entity, other } of swarming ? [] : world.events(Contact)) {
    if (world.has(other, Paddle)) effects.play(PADDLE);
    else if (!other && world.has(entity, Ball)) effects.play(WALL);
  }
  if (world.events(Dented).length > 0) effects.play(DENT);
  const broken = world.events(Broken).slice(0, MAX_BURSTS);
  if (broken.length > 0 && (!swarming || world.tick % 6 === 0)) {
    effects.play(BREAKS[world.get(Match).points % BREAKS.length]);
  }
  for (const { x, y, tint } of broken) {
    effects.burst(
      { x, y },
      swarming ? { tint, count: 2, speed: 4 * scale, size: scale / 8 } : {
        tint,
        count: 18,
        speed: 14 * scale,
        gravity: 40 * scale,
        size: scale / 2,
        seconds: 0.7,
      },
    );
  }
  if (world.events(LifeLost).length > 0) {
    effects.play(LOSS);
    effects.flash(PALETTE.red);
    effects.shake(scale / 2);
  }
  if (world.status === "won") effects.play(WIN);
}
