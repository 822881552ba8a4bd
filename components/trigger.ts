import { type Component, defineComponent } from "../src/core/component.ts";
import { needsSystem } from "../src/core/missing_systems.ts";
import { ALL_LAYERS } from "./body.ts";

const fields = {
  width: "cells",
  height: "cells",
  cell: "bool",
  mask: "u32",
  inside: { list: "entity" },
} as const;

/**
 * A box, shaped as a `Body` is, that notices the bodies on the layers in `mask`. The `triggers`
 * system keeps `inside`, and reports who enters and leaves.
 */
export const Trigger: Component<typeof fields> = defineComponent("Trigger", fields, {
  defaults: { width: 1, height: 1, mask: ALL_LAYERS },
});

QUADRILLE_DEV: needsSystem(Trigger, { system: "triggers" });
