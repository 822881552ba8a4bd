import { derived, STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";

/** A game may sweep only in some of its states, so this many ticks go by before it is reminded. */
const PATIENCE = 120;

const createReminder = (): { ticks: number } => ({ ticks: 0 });

export function noteSweep(world: World): void {
  derived(world, createReminder).ticks = Infinity;
}

/**
 * Warns once, in tests and under `dev`, if bodies are left to a `sweep` that never runs. The count
 * is outside the snapshot, so it must decide no result and no exception.
 */
export function remindOfSweep(world: World): void {
  if (!world[STATE].checkOrder || ++derived(world, createReminder).ticks !== PATIENCE) return;
  console.warn("A Body has a response, but sweep has not run: list it among the systems");
}
