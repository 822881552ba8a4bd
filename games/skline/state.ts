import { defineComponent, defineEvent, defineSingleton, DIRECTIONS } from "@quadrille/core";
import { KINDS } from "./settings.ts";

export const LAYER = { head: 1, tail: 2, hazard: 4 } as const;

/** `speed` is in thousandths of a cell a tick, and `turns` are the keys not yet read. */
export const Head = defineComponent("Head", {
  heading: DIRECTIONS,
  speed: "u16",
  turns: { list: DIRECTIONS },
});

export const Pickup = defineComponent("Pickup", { kind: KINDS });

/** A running effect. Its entity's timer says when it next changes or ends. */
export const Effect = defineComponent("Effect", { kind: KINDS });

/** The effect of a bomb is first a fuse, then a blast. */
export const Fuse = defineComponent("Fuse");
export const Blast = defineComponent("Blast");

export const Shower = defineComponent("Shower", { direction: DIRECTIONS });
export const Stone = defineComponent("Stone");

export const Round = defineSingleton("Round", { points: "u32", countdown: "u16" });

export const Taken = defineEvent("Taken", { kind: KINDS, x: "cells", y: "cells" });
export const Exploded = defineEvent("Exploded", { x: "cells", y: "cells", cut: "u32" });
