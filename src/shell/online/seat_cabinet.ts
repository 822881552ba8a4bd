import type { Actions } from "../../host/input/actions.ts";
import { controlsOfSeat, stemOf } from "../../net/client/seat_controls.ts";
import type { Cabinet } from "../cabinet/cabinet.ts";
import { actionName } from "../cabinet/control_names.ts";
import type { Wording } from "../cabinet/wording.ts";

/** The cabinet as one seat has it: its own controls alone, and nothing that acts on one side only. */
export function cabinetOfSeat(cabinet: Cabinet, seat: number | undefined, word: Wording): Cabinet {
  const { game } = cabinet;
  // In one order, so that actions with the same keys share a line in the list of controls.
  const order = [...new Set(Object.values(game.actions).flatMap(({ keys = [] }) => keys))];
  const actions: Actions = Object.fromEntries(
    Object.entries(controlsOfSeat(game.actions, seat)).map(([name, action]) => {
      const stem = stemOf(game.actions, name);
      const keys = order.filter((key) => action.keys?.includes(key));
      // Everyone's `dash` is not listed beside this seat's `dash2`.
      const label = Object.hasOwn(game.actions, `${name}${seat}`) ? "" : action.label;
      return [name, { ...action, keys, label: label ?? actionName(stem, word, action) }];
    }),
  );
  const without = { controls: undefined, commands: undefined, levels: undefined, rewind: false };
  return { ...cabinet, ...without, game: { ...game, actions } };
}
