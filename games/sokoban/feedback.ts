import {
  Blocked,
  type Effects,
  type Entity,
  type Point,
  Position,
  type Sound,
  Stepped,
  type World,
} from "@quadrille/core";
import { middleOfCell } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { Box, isHome } from "./rules.ts";

const STEP: Sound = { notes: [500], seconds: 0.03, wave: "noise", volume: 0.35 };
const SHOVE: Sound = { notes: [300], seconds: 0.12, slide: 0.5, wave: "noise", volume: 1 };
const BUMP: Sound = { notes: [90], seconds: 0.07, wave: "triangle", volume: 0.7 };
const HOME: Sound = { notes: [659, 988], seconds: 0.07, wave: "triangle", volume: 0.9 };
const WIN: Sound = { notes: [0, 523, 659, 784, 1047, 0, 784, 1047], seconds: 0.09 };

export function feedback(world: World, effects: Effects): void {
  const middleOf = (box: Entity): Point => middleOfCell(world.get(box, Position));
  if (world.events(Blocked).length > 0) effects.play(BUMP);
  for (const { pushed } of world.events(Stepped)) {
    effects.play(pushed ? SHOVE : STEP);
    if (!pushed || !isHome(world, pushed)) continue;
    effects.play(HOME);
    effects.burst(middleOf(pushed), { tint: PALETTE.green, speed: 2.5, size: 0.125 });
  }
  if (world.status !== "won") return;
  effects.play(WIN);
  for (const box of world.each(Box)) {
    effects.burst(middleOf(box), {
      tint: PALETTE.gold,
      count: 24,
      speed: 4,
      gravity: 5,
      seconds: 1.2,
      size: 0.125,
    });
  }
}
