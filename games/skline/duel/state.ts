import {
  defineComponent,
  defineEvent,
  defineSingleton,
  DIRECTIONS,
  type Entity,
  type Point,
  type Values,
  type World,
} from "@quadrille/core";
import { FIELD } from "./settings.ts";

const line = {
  player: "u8",
  wins: "u8",
  alive: "bool",
  heading: DIRECTIONS,
  /** The keys not yet acted on. */
  turns: { list: DIRECTIONS },
  /** From the head back, as {@link indexOf} numbers them. */
  cells: { list: "u16" },
  /** Where the tail ended before the last step. */
  vacated: "u16",
  /** The segments that are still to grow, one with each step. */
  growth: "u16",
  /** The ticks of its last step and its next. */
  stepped: "u32",
  due: "u32",
  /** The tick at which each effect ends. */
  accelerate: "u32",
  decelerate: "u32",
  myopia: "u32",
  invincibility: "u32",
} as const;

export const Line = defineComponent("Line", line);
export type LineState = Values<typeof line>;

/** The effects that last for a time, each of which is a field of a line. */
export const LASTING = ["invincibility", "myopia", "accelerate", "decelerate"] as const;

/** `since` is the tick that the phase began in. `winner` is the last round's, or 0 for a draw. */
export const Match = defineSingleton("Match", {
  phase: ["countIn", "play", "verdict"],
  since: "u32",
  round: "u16",
  winner: "u8",
  draws: "u8",
});

export const Started = defineEvent("Started");
export const Crashed = defineEvent("Crashed", { player: "u8", x: "cells", y: "cells" });
export const Jumped = defineEvent("Jumped", { x: "cells", y: "cells" });
export const Decided = defineEvent("Decided", { winner: "u8" });

export function indexOf({ x, y }: Point): number {
  return y * FIELD.width + x;
}

export function pointOf(cell: number): Point {
  return { x: cell % FIELD.width, y: Math.floor(cell / FIELD.width) };
}

export function lengthOf({ cells, growth }: LineState): number {
  return cells.length + growth;
}

/** Whether a line's crash ended the round that has just been decided. */
export function isFreshWreck(world: World, { alive, due }: LineState): boolean {
  const { phase, since } = world.get(Match);
  return !alive && phase === "verdict" && due >= since;
}

/** Every player's line, in the players' order. */
export function linesOf(world: World): (LineState & { readonly entity: Entity })[] {
  const lines = [];
  for (const entity of world.each(Line)) {
    const line = Object.assign(world.get(entity, Line), { entity });
    lines[line.player - 1] = line;
  }
  return lines;
}
