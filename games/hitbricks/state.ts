import { defineComponent, defineEvent, defineSingleton, type World } from "@quadrille/core";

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
  phase: ["serving", "playing", "paused", "cleared"],
  lives: "u8",
  points: "u32",
  bricks: "u32",
  ticksLeft: "u32",
  ticksPlayed: "u32",
  /** The tick at which the last brick went. */
  clearedAt: "u32",
});

const CAPSULE_KINDS = ["wide", "narrow", "split", "blast", "swarm"] as const;
export type CapsuleKind = (typeof CAPSULE_KINDS)[number];

export const Capsule = defineComponent("Capsule", { kind: CAPSULE_KINDS });
/** The ticks for which the paddle keeps another size, and for which hits explode. */
export const Powers = defineSingleton("Powers", { sizeTicks: "u16", blastTicks: "u16" });

export const Broken = defineEvent("Broken", { x: "cells", y: "cells", tint: "u32" });
export const Caught = defineEvent("Caught", { kind: CAPSULE_KINDS });
export const Dented = defineEvent("Dented");
export const LifeLost = defineEvent("LifeLost");

/** Whether there are too many balls to follow, or to give each its trail and its sound. */
export function isSwarm(world: World): boolean {
  return world.count(Ball) > 20;
}
