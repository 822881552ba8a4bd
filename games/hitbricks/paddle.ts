import { Body, Position, Sprite, Velocity, type World } from "@quadrille/core";
import { middleOf } from "./balls.ts";
import type { Level } from "./levels.ts";
import { LAYER, Match, Paddle } from "./state.ts";

/** In field widths a tick. */
const KEY_SPEED = 0.012;
const POINTER_SPEED = 0.05;

export function spawnPaddle(world: World, level: Level): void {
  const box = { width: level.paddleWidth, height: Math.max(level.ballSize, level.height / 50) };
  world.spawn(
    Paddle(),
    Position.at((level.width - box.width) / 2, level.height - 2 * box.height),
    Velocity(),
    // With no mask, only the field's edges stop it. Balls bounce off it by their own mask.
    Body({ ...box, layer: LAYER.paddle, mask: 0, response: "slide" }),
    Sprite("paddle", { ...box, layer: 1 }),
  );
}

/** It keeps its middle where it is, unless that would take it out of the field. */
export function resizePaddle(world: World, wanted: number): void {
  const paddle = world.only(Paddle), width = Math.min(wanted, world.field.width);
  const left = middleOf(world, paddle).x - width / 2;
  world.set(paddle, Body, { width });
  world.set(paddle, Sprite, { width });
  const room = world.field.width - world.get(paddle, Body).width;
  world.set(paddle, Position, { x: Math.max(0, Math.min(room, left)) });
}

export function steerPaddle(world: World): void {
  const { input, field } = world, paddle = world.only(Paddle);
  const push = +input.held("right") - +input.held("left");
  const lean = input.axis("lean") / 100 || push;
  const pointed = input.events.some(({ action }) => action === "aim");
  const follows = !lean && (pointed || world.get(paddle, Paddle).follows),
    limit = POINTER_SPEED * field.width;
  const x = follows
    ? Math.max(-limit, Math.min(limit, (input.point("aim")?.x ?? 0) - middleOf(world, paddle).x))
    : lean * KEY_SPEED * field.width;
  world.set(paddle, Paddle, { follows });
  world.set(paddle, Velocity, { x: world.get(Match).phase === "paused" ? 0 : x });
}
