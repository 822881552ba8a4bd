// Checks of a game's list of systems must know the built-in ones. They cannot import them, or every
// game would carry them all; nor go by name, since authors and minifiers choose names too.
import type { System } from "../../src/core/world.ts";

type Role = "movement" | "wraparound";

export const systemRoles = new WeakMap<System<never>, Role>();
