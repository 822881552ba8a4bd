// Keys, mouse, gamepad and thumbs.
import * as q from "@quadrille/core";

export const actions: q.Actions = {
  ...q.moveActions,
  ...q.aimActions,
  ...q.menuActions,
  dash: {
    keys: ["Space", "ShiftLeft"],
    mouse: "left",
    pad: ["south"],
    trigger: "right",
    button: "Dash",
  },
};

/** Where the player aims. A stick that has been let go aims nowhere, which frees a thumb to dash. */
export function aimOf(input: q.Input, from: q.Point): q.Point | undefined {
  const tilt = input.point("aimStick"), isLetGo = (tilt?.x || tilt?.y) && !input.held("aimStick");
  return isLetGo ? undefined : q.aimVector(input, from);
}
