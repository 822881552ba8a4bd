import { type Component, defineComponent, type Part } from "../src/core/component.ts";

const fields = { left: "u32", period: "u32" } as const;

/**
 * A countdown of `left` ticks, run by the `timers` system. It then starts again from `period`, or
 * rests at 0 if there is none.
 */
export const Timer: Component<typeof fields> & {
  after(ticks: number): Part;
  every(ticks: number): Part;
} = Object.assign(defineComponent("Timer", fields), {
  after: (ticks: number): Part => Timer({ left: ticks }),
  every: (ticks: number): Part => Timer({ left: ticks, period: ticks }),
});
