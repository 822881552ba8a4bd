import {
  type Direction,
  type Effects,
  type Point,
  Position,
  type Sound,
  type World,
} from "@quadrille/core";
import { playCounts } from "../shared/countdown.ts";
import { CRASH, middleOfCell } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { FOOD_COLORS } from "./board.ts";
import { scoreOf } from "./rules.ts";
import { Ate, Head, Turned } from "./state.ts";

/** What a turn plays in qtSnake, from the lowest up. */
export const TURN_NOTES: Readonly<
  Record<Direction, { name: string; hertz: number; color: number }>
> = {
  right: { name: "RE", hertz: 293.66, color: PALETTE.gold },
  down: { name: "MI", hertz: 329.63, color: PALETTE.green },
  left: { name: "SOL", hertz: 392, color: PALETTE.sky },
  up: { name: "LA", hertz: 440, color: PALETTE.pink },
};
/** The notes of a meal. A food worth more plays more of them. */
const MEAL_NOTES = [660, 880, 1109, 1319];
const WIN: Sound = { notes: [523, 659, 784, 1047, 784, 1047], seconds: 0.12 };
/** Where each firework of a win goes off, as fractions of the field's sides. */
const FIREWORKS = [
  { x: 0.2, y: 0.25, tint: PALETTE.pink },
  { x: 0.5, y: 0.15, tint: PALETTE.paper },
  { x: 0.8, y: 0.25, tint: PALETTE.sky },
  { x: 0.3, y: 0.75, tint: PALETTE.sky },
  { x: 0.7, y: 0.75, tint: PALETTE.red },
];

function middleOfHead(world: World): Point {
  return middleOfCell(world.get(world.only(Head), Position));
}

function playMeal(world: World, effects: Effects, value: number, tint: number): void {
  effects.play({ notes: MEAL_NOTES.slice(0, value + 1), seconds: 0.05 });
  effects.burst(middleOfHead(world), { tint, count: 8 + 6 * value });
}

function playEnding(world: World, effects: Effects): void {
  if (world.status === "lost") {
    effects.play(CRASH);
    effects.burst(middleOfHead(world), { tint: PALETTE.red, count: 30, speed: 9, seconds: 0.9 });
    effects.shake(0.25);
  } else if (world.status === "won") {
    const { width, height } = world.field;
    const spray = {
      count: 40,
      size: width / 40,
      speed: width / 2,
      gravity: width / 3,
      seconds: 1.5,
    };
    effects.play(WIN);
    for (const { x, y, tint } of FIREWORKS) {
      effects.burst({ x: x * width, y: y * height }, { ...spray, tint });
    }
  }
}

export function fopFeedback(world: World, effects: Effects): void {
  playCounts(world, effects);
  for (const { value } of world.events(Ate)) {
    const tint = FOOD_COLORS[value - 1];
    playMeal(world, effects, value, tint);
    effects.label(middleOfHead(world), `+${value}`, { tint, size: 0.75 });
  }
  playEnding(world, effects);
}

export function qtFeedback(world: World, effects: Effects): void {
  for (const { direction } of world.events(Turned)) {
    const { hertz, color: tint } = TURN_NOTES[direction];
    effects.play({ notes: [hertz], seconds: 0.3, wave: "triangle", volume: 0.8 });
    const rising = { count: 1, speed: 1, gravity: -6, seconds: 1.2, size: 1.5 };
    effects.burst(middleOfHead(world), { ...rising, sprite: "note", tint });
  }
  for (const { value } of world.events(Ate)) {
    playMeal(world, effects, value, PALETTE.red);
    effects.label(middleOfHead(world), `${scoreOf(world)}`, { size: 2 });
  }
  playEnding(world, effects);
}
