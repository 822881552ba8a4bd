import { type Component, defineComponent } from "../src/core/component.ts";

const fields = { kind: "text", solid: "bool", pushable: "bool" } as const;

/**
 * What occupies a cell, by a `kind` of the game's choosing. A step cannot enter a `solid` tile, and
 * shoves a `pushable` one along. Several tiles may share a cell, as a box does with its goal.
 */
export const Tile: Component<typeof fields> = defineComponent("Tile", fields);
