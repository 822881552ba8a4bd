import type { InputEvent } from "../../core/input.ts";
import { MAX_CELLS } from "../../core/schema.ts";
import { toCells, toUnits } from "../../core/units.ts";
import type { Actions } from "../../host/input/actions.ts";
import { ownerOf } from "../../host/input/players.ts";
import type { WireEvent } from "../protocol.ts";

const TYPES = ["press", "release", "axis", "point"] as const;

/** The actions that a seat may work: its own, and those that are everyone's. */
export function actionsOfSeat(actions: Actions, seat: number): string[] {
  return Object.keys(actions).filter((name) => (ownerOf(actions[name]) ?? seat) === seat);
}

export function encodeEvents(own: readonly string[], events: readonly InputEvent[]): WireEvent[] {
  return events.map((event) => [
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
