// The beeps before SkLine and SnakeFoP start.
import { defineEvent, type Effects, type Sound, type World } from "@quadrille/core";

const Counted = defineEvent("Counted", { go: "bool" });

const COUNT: Sound = { notes: [440], volume: 0.35 };
const GO: Sound = { notes: [880], seconds: 0.25, volume: 0.35 };

/** Announces the start of each count and the last tick, and returns the ticks that are left after this one. */
export function count(world: World, ticksLeft: number, ticksACount: number): number {
  const go = ticksLeft === 1;
  if (go || ticksLeft % ticksACount === 0) world.emit(Counted, { go });
  return ticksLeft - 1;
}

export function playCounts(world: World, effects: Effects): void {
  for (const { go } of world.events(Counted)) effects.play(go ? GO : COUNT);
}
