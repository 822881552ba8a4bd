// Warns once, in tests and under `dev`, of a menu that nothing works. What is noted here is outside
// the snapshot, so it must decide no result and no exception.
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";

/** Not derived data, since a change of room forgets that. */
const settled = /* @__PURE__ */ new WeakSet<World>();
const firstSeen = /* @__PURE__ */ new WeakMap<World, number>();

export function noteMenus(world: World): void {
  settled.add(world);
}

/** Call it when a menu is opened, and when one is found open. */
export function remindOfMenus(world: World, opening: boolean): void {
  const { checkOrder, system } = world[STATE], { tick } = world;
  if (!checkOrder || settled.has(world)) return;
  const since = firstSeen.get(world) ?? tick;
  firstSeen.set(world, since);
  const hadItsTurn = (opening && system >= 0 && tick > 1) || tick > since + 1;
  if (!hadItsTurn) return;
  settled.add(world);
  console.warn("A menu is open, but menus has not run: list it first among the systems");
}
