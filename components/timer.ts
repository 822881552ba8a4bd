import { type Component, defineComponent, type Part } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";

const fields = { left: "u32", period: "u32" } as const;

/**
 * A countdown of `left` ticks, run by the `timers` system. It then starts again from `period`, or
 * rests at 0 if there is none. `after(0)` and `every(0)` count as 1.
 */
export const Timer: Component<typeof fields> & {
  after(ticks: number): Part;
  every(ticks: number): Part;
} = Object.assign(defineComponent("Timer", fields), {
  after: (ticks: number): Part => countdown(ticks, 0, 0),
  every: (ticks: number): Part => countdown(ticks, ticks, 1),
});

/** A `left` of 0 means at rest, so a delay of 0 becomes the shortest that rings. */
function countdown(left: number, period: number, shortestPeriod: number): Part {
  const exact = Timer({ left, period });
  if (left > 0) return exact;
  // Revision 1: it never rang.
  return { ...Timer({ left: 1, period: shortestPeriod }), firstRevisionRow: exact.row };
}

QUADRILLE_DEV: needsSystem(Timer, { system: "timers" });
