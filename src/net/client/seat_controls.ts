// Which controls work a seat's actions, for someone who has a screen to themselves.
import { DIRECTIONS } from "../../core/geometry.ts";
import { type Action, type Actions, arrows } from "../../host/input/actions.ts";
import { ownerOf } from "../../host/input/players.ts";
import { actionsOfSeat } from "./seat_actions.ts";

/** A player's number with the word that goes with it, as in `p#Fire`, `player#_fire` and `fireP#`. */
const PLAYER_MARK = /(?:(?:(?<![a-zA-Z])p|(?<![A-Z])P)(?:layer)?[_-]?)?#/;

/**
 * The name with `#` in each place where the player's number may be, the last first: player 2's
 * `p2Use2` gives `p2Use#` and `p#Use2`. The number may be left out, so player 1's `aim` gives `aim#`.
 */
function patternsOf(actions: Actions, name: string): string[] {
  const player = ownerOf(actions[name]);
  if (!player) return [];
  const patterns = [...name.matchAll(new RegExp(`${player}`, "g"))].map(({ index, 0: digits }) =>
    `${name.slice(0, index)}#${name.slice(index + digits.length)}`
  );
  return patterns.length > 0 ? patterns.reverse() : [`${name}#`];
}

/** This action, and other players' whose names differ from it only in the player's number. */
function counterpartsOf(actions: Actions, name: string, patterns: readonly string[]): string[] {
  return Object.keys(actions).filter((other) =>
    (other === name || ownerOf(actions[other]) !== ownerOf(actions[name])) &&
    patternsOf(actions, other).some((pattern) => patterns.includes(pattern))
  );
}

/** An action's name without its player: `fire` for both `fire2` and `p2Fire`. */
export function stemOf(actions: Actions, name: string): string {
  const patterns = patternsOf(actions, name);
  const pattern = patterns.find((each) => counterpartsOf(actions, name, [each]).length > 1) ??
    patterns.find((each) => each.endsWith("#"));
  const stem = pattern?.replace(PLAYER_MARK, "").replace(/^[_-]|[_-]$/, "");
  return stem?.replace(/^[A-Z](?=[a-z])/, (capital) => capital.toLowerCase()) || name;
}

/**
 * The seat's own action for each counterpart. A hotspot or a bound button names one player's action,
 * and must work for whoever is at the screen.
 */
export function ownActionsOf(actions: Actions, seat: number | undefined): Map<string, string> {
  return new Map(
    (seat ? actionsOfSeat(actions, seat) : []).flatMap((own) =>
      counterpartsOf(actions, own, patternsOf(actions, own)).map((other) => [other, own] as const)
    ),
  );
}

/**
 * Each of the seat's actions takes the controls of its counterparts too, as `up2` takes `up1`'s, on
 * any gamepad. Other seats' actions have none.
 */
export function controlsOfSeat(actions: Actions, seat: number | undefined): Actions {
  const own = seat ? actionsOfSeat(actions, seat) : [];
  const hasStick = own.some((name) => actions[name].stick);
  return Object.fromEntries(
    Object.keys(actions).map((name): [string, Action] => {
      if (!own.includes(name)) return [name, { label: "" }];
      if (!ownerOf(actions[name])) return [name, actions[name]];
      const counterparts = counterpartsOf(actions, name, patternsOf(actions, name))
        .map((other): Action => ({ ...actions[other], plan: undefined }));
      const all = [...counterparts, actions[name]], stem = stemOf(actions, name);
      // `playerArrows` has no touch controls, since players on one screen cannot share them.
      const way = !hasStick && DIRECTIONS.find((each) => each === stem);
      const touch = way ? { swipe: way, button: arrows[way].button } : {};
      return [name, {
        ...Object.assign(touch, ...all),
        keys: [...new Set(all.flatMap(({ keys = [] }) => keys))],
        pad: [...new Set(all.flatMap(({ pad = [] }) => pad))],
        player: undefined,
        gamepad: undefined,
      }];
    }),
  );
}
