import { type Component, defineComponent } from "../src/core/component.ts";
import { DIRECTIONS } from "../src/core/geometry.ts";
import { needsSystem } from "../src/core/missing_systems.ts";
import { ALL_LAYERS } from "./body.ts";

const fields: {
  readonly speed: "cells";
  readonly wanted: readonly ["none", "up", "right", "down", "left"];
  readonly direction: typeof DIRECTIONS;
  readonly moving: "bool";
  readonly mask: "u32";
} = {
  speed: "cells",
  wanted: ["none", "up", "right", "down", "left"],
  direction: DIRECTIONS,
  moving: "bool",
  mask: "u32",
};

/**
 * Moves from cell to cell, by `gridMovement`, at `speed` cells a tick. `wanted` is the turn to take
 * where it is first open. `direction` is the way that it faces, and `moving` whether it goes on.
 * The solid tiles on the layers in `mask` stop it.
 */
export const GridMover: Component<typeof fields> = /* @__PURE__ */ defineComponent(
  "GridMover",
  fields,
  { defaults: { speed: 0.125, mask: ALL_LAYERS } },
);

QUADRILLE_DEV: needsSystem(GridMover, { system: "gridMovement" });
