import { DIRECTIONS } from "../../core/geometry.ts";
import type { InputEvent } from "../../core/input.ts";
import { MAX_CELLS } from "../../core/schema.ts";
import { toCells, toUnits } from "../../core/units.ts";
import { type Action, type Actions, arrows } from "../../host/input/actions.ts";
import { ownerOf } from "../../host/input/players.ts";
import type { WireEvent } from "../protocol.ts";

const TYPES = ["press", "release", "axis", "point"] as const;

/** The actions that a seat may work: its own, and those that are everyone's. */
export function actionsOfSeat(actions: Actions, seat: number): string[] {
  return Object.keys(actions).filter((name) => (ownerOf(actions[name]) ?? seat) === seat);
}

/** Leaves out the events of other seats' actions. */
export function encodeEvents(own: readonly string[], events: readonly InputEvent[]): WireEvent[] {
  return events.filter(({ action }) => own.includes(action)).map((event) => [
    own.indexOf(event.action),
    TYPES.indexOf(event.type),
    ...event.type === "axis" ? [event.value] : [],
    ...event.type === "point" ? [toUnits(event.x), toUnits(event.y)] : [],
  ]);
}

/** The relay knows no game, so what makes no sense in this one is dropped here, by all alike. */
export function decodeEvents(own: readonly string[], events: readonly WireEvent[]): InputEvent[] {
  return events.flatMap(({ 0: index, 1: kind, 2: first, 3: second }): InputEvent[] => {
    const action = own[index], type = TYPES[kind];
    if (action === undefined || !type) return [];
    if (type === "axis") return Math.abs(first) <= 100 ? [{ action, type, value: first }] : [];
    if (type !== "point") return [{ action, type }];
    const x = toCells(first), y = toCells(second);
    return Math.abs(x) <= MAX_CELLS && Math.abs(y) <= MAX_CELLS ? [{ action, type, x, y }] : [];
  });
}

/** Whether two players' actions have names that differ only in the player's number, wherever it is. */
function areCounterparts(actions: Actions, one: string, other: string): boolean {
  const [mine, theirs] = [one, other].map((name) => ownerOf(actions[name]));
  return !!theirs &&
    [...one.matchAll(new RegExp(`${mine}`, "g"))].some(({ index, 0: digits }) =>
      other === one.slice(0, index) + theirs + one.slice(index + digits.length)
    );
}

/**
 * The controls for someone who has a screen to themselves. Each of the seat's actions takes those of
 * its counterparts too, as `up2` takes `up1`'s, on any gamepad. Other seats' actions have none.
 */
export function controlsOfSeat(actions: Actions, seat: number | undefined): Actions {
  const names = Object.keys(actions), own = seat ? actionsOfSeat(actions, seat) : [];
  return Object.fromEntries(names.map((name): [string, Action] => {
    if (!own.includes(name)) return [name, { label: "" }];
    if (!ownerOf(actions[name])) return [name, actions[name]];
    const way = DIRECTIONS.find((each) => each === name.replace(`${seat}`, ""));
    const counterparts = names.filter((other) => areCounterparts(actions, name, other))
      .map((other): Action => ({ ...actions[other], plan: undefined }));
    const all = [...counterparts, actions[name]];
    // `playerArrows` has nothing for a touch screen, which cannot be shared. Here it is not.
    const hasStick = own.some((other) => actions[other].stick);
    const touch = way && !hasStick ? { swipe: way, button: arrows[way].button } : {};
    return [name, {
      ...Object.assign(touch, ...all),
      keys: [...new Set(all.flatMap(({ keys = [] }) => keys))],
      pad: [...new Set(all.flatMap(({ pad = [] }) => pad))],
      player: undefined,
      gamepad: undefined,
    }];
  }));
}
