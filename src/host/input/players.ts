import { STATE } from "../../core/state.ts";
import type { World } from "../../core/world.ts";
import type { Action, Actions } from "./actions.ts";

const localPlayers = /* @__PURE__ */ new WeakMap<World, number | undefined>();

/** One player's copy of some actions: for player 2, `fire` becomes `fire2`. */
export function playerActions<N extends number, Name extends string>(
  player: N,
  actions: Readonly<Record<Name, Action>>,
): Readonly<Record<`${Name}${N}`, Action>> {
  const entries = Object.entries<Action>(actions).map((
    [name, action],
  ) => [name + player, { ...action, player }]);
  return Object.fromEntries(entries);
}

/** Whose action it is, or `undefined` if it is everyone's. */
export function ownerOf({ player, gamepad }: Action): number | undefined {
  return player ?? gamepad;
}

/** Whether any of a game's actions is that player's. */
export function hasPlayer({ actions }: { readonly actions: Actions }, player: number): boolean {
  return Object.values(actions).some((action) => ownerOf(action) === player);
}

/** How many play: the game's `players` setting, or else the last player who has an action. */
export function countPlayers(actions: Actions, settings: unknown): number {
  const { players } = settings as { players?: unknown };
  if (typeof players === "number") return players;
  return Math.max(1, ...Object.values(actions).map((action) => ownerOf(action) ?? 1));
}

/**
 * The player at this screen in an online match, from 1, for the camera, the HUD, sound and the demo
 * player. It is `undefined` for a spectator, in a replay, and when all share one screen. Rules must
 * be the same for everyone, so in a system it throws.
 */
export function localPlayer(world: World): number | undefined {
  if (world[STATE].system >= 0) {
    throw new Error("A system cannot ask for localPlayer: rules must be the same on every screen");
  }
  return localPlayers.get(world);
}

export function setLocalPlayer(world: World, player: number | undefined): void {
  localPlayers.set(world, player);
}
