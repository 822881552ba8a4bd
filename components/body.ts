import { type Component, defineComponent } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";

/** The mask that takes in every layer. */
export const ALL_LAYERS = 0xffff_ffff;

/** In raw columns, 0 is not swept, 1 passes, and the rest are blocked by what they meet. */
export const RESPONSES = ["none", "pass", "stop", "slide", "bounce"] as const;

const fields: {
  readonly width: "cells";
  readonly height: "cells";
  readonly cell: "bool";
  readonly layer: "u32";
  readonly mask: "u32";
  readonly response: typeof RESPONSES;
  readonly oneWay: "bool";
} = {
  width: "cells",
  height: "cells",
  cell: "bool",
  layer: "u32",
  mask: "u32",
  response: RESPONSES,
  oneWay: "bool",
};

/**
 * A box that collides, one cell square unless sized. `layer` holds the bits that it is on, and
 * `mask` those that it meets. With `cell`, its position counts as rounded down to a whole cell.
 * With a `response`, it is moved by `sweep` in place of `movement`. With `oneWay`, swept
 * bodies meet only its top, and only from above.
 */
export const Body: Component<typeof fields> = defineComponent("Body", fields, {
  defaults: { width: 1, height: 1, layer: 1, mask: ALL_LAYERS },
});

QUADRILLE_DEV: needsSystem(Body, {
  system: "sweep",
  warning: "A Body has a response, but sweep has not run",
  waits: ({ columns }, id) => columns.response[id] !== 0,
});
