import { defineComponent, defineEvent, defineSingleton } from "@quadrille/core";

export const LAYER = { brick: 1, paddle: 2, ball: 4 } as const;
export const LIVES = 3;

/** `follows` is true while the pointer, and not a key, was the last thing used. */
export const Paddle = defineComponent("Paddle", { follows: "bool" });
export const Ball = defineComponent("Ball");
/** The ball that rests on the paddle until the serve. */
export const Held = defineComponent("Held");
export const Brick = defineComponent("Brick", { strength: "u8", holdsBall: "bool" }, {
  defaults: { strength: 1 },
});

export const Match = defineSingleton("Match", {
  phase: ["serving", "playing", "paused"],
  lives: "u8",
  points: "u32",
  bricks: "u32",
  ticksLeft: "u32",
  ticksPlayed: "u32",
});

export const Broken = defineEvent("Broken", { x: "cells", y: "cells", tint: "u32" });
export const Dented = defineEvent("Dented");
export const LifeLost = defineEvent("LifeLost");
