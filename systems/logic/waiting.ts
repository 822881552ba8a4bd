import { defineSingleton } from "../../src/core/component.ts";
import type { System, World } from "../../src/core/world.ts";
import { gate } from "./gate.ts";

/** The game sits out `tick`, and those from `from` to `until`. */
const Wait = /* @__PURE__ */ defineSingleton("GameWait", {
  tick: "u32",
  from: "u32",
  until: "u32",
});

/** Makes the pausable systems that are listed later sit out this tick. */
export function waitThisTick(world: World): void {
  world.set(Wait, { tick: world.tick });
}

/** Makes pausable systems sit out some ticks, in place of any that this asked for before. */
export function waitDuring(world: World, from: number, until: number): void {
  world.set(Wait, { from, until });
}

/** Systems that wait while a menu is open or a room fades. Spread them into a game's `systems`. */
export function pausable<Settings>(...systems: System<Settings>[]): System<Settings>[] {
  return gate(systems, (world) => {
    const { tick, from, until } = world.get(Wait);
    return world.tick !== tick && (world.tick < from || world.tick > until);
  });
}
