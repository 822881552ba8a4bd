import { type Effects, Position, type Sound, type World } from "@quadrille/core";
import { playCounts } from "../shared/countdown.ts";
import { CRASH, middleOfCell } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { worthOf } from "./effects.ts";
import { COLORS } from "./scenery.ts";
import type { Kind, SkLineSettings } from "./settings.ts";
import { Exploded, Head, Taken } from "./state.ts";

const PICKUP_SOUNDS: Readonly<Record<Kind, Sound>> = {
  normal: { notes: [660, 880], seconds: 0.05 },
  bonus: { notes: [784, 988, 1175, 1568], seconds: 0.05 },
  accelerate: { notes: [330], seconds: 0.25, slide: 3 },
  decelerate: { notes: [660], seconds: 0.3, slide: 0.33 },
  myopia: { notes: [440, 349], seconds: 0.15, wave: "triangle", volume: 0.9 },
  bomb: { notes: [5000], seconds: 0.5, wave: "noise", volume: 0.3 },
  invincibility: { notes: [523, 659, 784, 1047, 784, 1047], seconds: 0.06 },
  stones: { notes: [220, 180, 220], seconds: 0.15, wave: "noise", volume: 1 },
  teleport: { notes: [300, 500], seconds: 0.1, slide: 4, wave: "sine", volume: 0.9 },
};
const BLAST: Sound = { notes: [1200], seconds: 0.5, slide: 0.05, wave: "noise", volume: 1 };

/** The pickups and the blasts, which are the same alone and in a duel. */
export function fieldFeedback(world: World, effects: Effects): void {
  for (const { kind, x, y } of world.events(Taken)) {
    effects.play(PICKUP_SOUNDS[kind]);
    effects.burst(middleOfCell({ x, y }), { tint: COLORS[kind] });
  }
  for (const { x, y, cut } of world.events(Exploded)) {
    effects.play(BLAST);
    effects.shake(0.4);
    effects.burst(middleOfCell({ x, y }), { tint: PALETTE.gold, count: 40, speed: 12 });
    if (cut > 0) effects.label(middleOfCell({ x, y }), `-${cut}`, { tint: PALETTE.paper });
  }
}

export function feedback(world: World, effects: Effects, settings: SkLineSettings): void {
  const head = middleOfCell(world.get(world.only(Head), Position));
  playCounts(world, effects);
  fieldFeedback(world, effects);
  for (const { kind, x, y } of world.status === "playing" ? world.events(Taken) : []) {
    const gain = `+${worthOf(world, settings, kind, true)}`;
    effects.label({ x: x + 0.5, y: y - 0.5 }, gain, { tint: PALETTE.gold, size: 1.5, seconds: 1 });
    // A ring of sparks shows the player where the head has gone.
    if (kind === "teleport") effects.burst(head, { tint: COLORS[kind], count: 40, speed: 10 });
  }
  if (world.status === "lost") {
    effects.play(CRASH);
    effects.flash(PALETTE.red);
    effects.burst(head, { tint: PALETTE.sky, count: 30, speed: 9, seconds: 0.9 });
  }
}
