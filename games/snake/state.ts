import { defineComponent, defineEvent, defineSingleton, DIRECTIONS } from "@quadrille/core";

/** `heading` is the way of the last step, `turns` wait for a step each, and `growth` is owed. */
export const Head = defineComponent("SnakeHead", {
  heading: DIRECTIONS,
  turns: { list: DIRECTIONS },
  growth: "u8",
});

export const Food = defineComponent("SnakeFood", { value: "u8" });

export const Tally = defineSingleton("SnakeTally", { score: "u32", steps: "u32" });

/** SnakeFoP: the ticks of countdown left, and how much of the script has been served. */
export const Round = defineSingleton("SnakeRound", { countdown: "u8", served: "u32" });

/** qtSnake. It is `waiting` from Start to the first key, and `delay` ticks pass before a step. */
export const Session = defineSingleton("SnakeSession", {
  phase: ["notStarted", "waiting", "moving", "paused"],
  interval: "u16",
  delay: "u8",
});

/** qtSnake: the cell under the pointer, and what the drag in progress does. */
export const Brush = defineSingleton("SnakeBrush", {
  x: "i16",
  y: "i16",
  stroke: ["none", "draw", "erase"],
});

export const Turned = defineEvent("SnakeTurned", { direction: DIRECTIONS });
export const Ate = defineEvent("SnakeAte", { value: "u8" });
