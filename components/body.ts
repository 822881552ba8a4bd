import { type Component, defineComponent } from "../src/core/component.ts";

/** The mask that takes in every layer. */
export const ALL_LAYERS = 0xffff_ffff;

const fields = {
  width: "cells",
  height: "cells",
  cell: "bool",
  layer: "u32",
  mask: "u32",
} as const;

/**
 * A box that collides, one cell square unless sized. `layer` holds the bits that it is on, and
 * `mask` those that it meets. With `cell`, its position counts as rounded down to a whole cell.
 */
export const Body: Component<typeof fields> = defineComponent("Body", fields, {
  defaults: { width: 1, height: 1, layer: 1, mask: ALL_LAYERS },
});
