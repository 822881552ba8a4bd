// Components, events and the numbers that set the feel. Speeds are in cells a tick.
import { defineComponent, defineEvent } from "@quadrille/core";

export const RUN = 0.125, JUMP = 0.35, GRAVITY = 1 / 60;
export const HERO_SIZE = { width: 0.7, height: 1 };
/** Collision layers. */
export const SOLID = 1, HERO = 2;

export const Hero = defineComponent("Hero", {
  coins: "u16",
  lives: "u8",
  /** Ticks left in which a jump still counts as from the ground. */
  grace: "u8",
  /** The sideways speed of what it stands on. */
  carry: "cells",
}, { defaults: { lives: 3 } });
/** Goes one way for `ticks`, then back for as long. */
export const Patrol = defineComponent("Patrol", { dx: "cells", dy: "cells", ticks: "u16" });
export const Coin = defineComponent("Coin");
export const Hazard = defineComponent("Hazard");
export const Slime = defineComponent("Slime");
export const Goal = defineComponent("Goal");

export const Happened = defineEvent("Happened", {
  what: ["jump", "coin", "stomp", "hurt", "goal"],
  x: "cells",
  y: "cells",
});
