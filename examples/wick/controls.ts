// Keys, mouse, gamepads and thumbs.
import * as q from "@quadrille/core";

const dash: q.Action = { pad: ["south"], trigger: "right" };
const first: q.Action = { ...dash, keys: ["Space", "ShiftLeft"], mouse: "left" };
const sticks = { move: q.moveActions.move, aimStick: q.aimActions.aimStick };

export const actions: q.Actions = {
  // These are everyone's. They work the menus, and a hero who is alone.
  ...q.moveActions,
  ...q.aimActions,
  ...q.menuActions,
  dash: first,
  // There is one mouse and one touch screen, and they are the first player's.
  aim: { ...q.aimActions.aim, player: 1 },
  ...q.playerArrows(1),
  ...q.playerActions(1, { ...sticks, dash: { ...first, button: "Dash" } }),
  ...q.playerArrows(2),
  ...q.playerActions(2, { ...sticks, aim: {}, dash: { ...dash, keys: ["Enter", "ShiftRight"] } }),
};

/** Ticks since a dash was asked for. `seat` is `undefined` for a hero who is alone. */
export function dashAge(input: q.Input, seat?: number): number {
  return seat ? input.age(`dash${seat}`) : Math.min(input.age("dash"), input.age("dash1"));
}

/** Where a player aims. A stick that has been let go aims nowhere, which frees a thumb to dash. */
export function aimOf(input: q.Input, from: q.Point, seat?: number): q.Point | undefined {
  const stick = `aimStick${seat ?? ""}`, tilt = input.point(stick);
  const isLetGo = (tilt?.x || tilt?.y) && !input.held(stick);
  return isLetGo ? undefined : q.aimVector(input, from, seat);
}
