import { type Component, defineComponent, type Part } from "../src/core/component.ts";
import { type Direction, OFFSETS } from "../src/core/geometry.ts";

const fields = { x: "cells", y: "cells" } as const;

/** Cells moved in each tick. */
export const Velocity: Component<typeof fields> & {
  of(x: number, y: number): Part;
  toward(direction: Direction, speed: number): Part;
} = Object.assign(defineComponent("Velocity", fields), {
  of: (x: number, y: number): Part => Velocity({ x, y }),
  toward: (direction: Direction, speed: number): Part =>
    Velocity.of(OFFSETS[direction].x * speed, OFFSETS[direction].y * speed),
});
