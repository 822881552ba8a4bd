import { type Component, defineComponent, type Part } from "../src/core/component.ts";

const fields = { x: "cells", y: "cells" } as const;

/** An entity's top left corner, in cells from 0 with y down. */
export const Position: Component<typeof fields> & { at(x: number, y: number): Part } = Object
  .assign(
    defineComponent("Position", fields),
    { at: (x: number, y: number): Part => Position({ x, y }) },
  );
