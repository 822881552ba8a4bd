import { type Component, defineComponent } from "../src/core/component.ts";

const fields = { every: "u16", last: "u16", age: "u32" } as const;

/** Steps its sprite's `frame` every so many ticks: for ever, or up to frame `last` if that is not 0. */
export const Animation: Component<typeof fields> = defineComponent("Animation", fields, {
  defaults: { every: 6 },
  presentation: true,
});
