import { checkInteger, describe, unknownName } from "./describe.ts";
import type { Point } from "./geometry.ts";
import { MAX_CELLS } from "./schema.ts";
import { toCells, toUnits } from "./units.ts";

/** One thing that a player did. An axis runs from -100 to 100; a point is in cells. */
export type InputEvent =
  | { readonly action: string; readonly type: "press" | "release" }
  | { readonly action: string; readonly type: "axis"; readonly value: number }
  | { readonly action: string; readonly type: "point"; readonly x: number; readonly y: number };

/** The player's actions, as rules see them. */
export interface Input {
  /** This tick's events, in the order that they happened. */
  readonly events: readonly InputEvent[];
  /** Whether the action went down in this tick. */
  pressed(action: string): boolean;
  /** Whether the action came up in this tick. */
  released(action: string): boolean;
  /** Whether the action is down once this tick's events are applied. */
  held(action: string): boolean;
  /** The ticks since the action last went down: 0 in that tick, and `Infinity` before. It buffers a press. */
  age(action: string): number;
  /** True on a press, and while it is held, after `delay` ticks and then every `interval`. */
  repeated(action: string, delay: number, interval: number): boolean;
  /** Those of `actions` that went down in this tick, in order, with repeats. */
  presses<A extends string>(actions: readonly A[]): A[];
  /** The action's latest axis value, from -100 to 100. It starts at 0. */
  axis(action: string): number;
  /** The action's latest point in cells, if it has had one. */
  point(action: string): Point | undefined;
}

/** What an action has built up from its events. It is replaced, so snapshots can share it. */
export interface ActionState {
  readonly held?: boolean;
  /** The tick of its last press. It follows from the inputs alone, so the hash leaves it out. */
  readonly pressedAt?: number;
  readonly axis?: number;
  readonly point?: Point;
}

export class InputState implements Input {
  tick = 0;
  events: readonly InputEvent[] = [];
  states: Map<string, ActionState> = new Map();

  constructor(readonly actions: readonly string[]) {}

  #known(action: string): string {
    if (!this.actions.includes(action)) throw unknownName("action", action, this.actions);
    return action;
  }

  /** The event as it is applied and recorded: checked, and with a point rounded to units. */
  normalize(event: InputEvent): InputEvent {
    const action = this.#known(event?.action), type = event.type;
    switch (type) {
      case "press":
      case "release":
        return { action, type };
      case "axis":
        return { action, type, value: checkInteger(`The ${action} axis`, event.value, -100, 100) };
      case "point":
        if (!(Math.abs(event.x) <= MAX_CELLS && Math.abs(event.y) <= MAX_CELLS)) {
          throw new RangeError(`A point needs x and y within ±${MAX_CELLS}: ${describe(event)}`);
        }
        return { action, type, x: toCells(toUnits(event.x)), y: toCells(toUnits(event.y)) };
      default:
        throw unknownName("input type", type, ["press", "release", "axis", "point"]);
    }
  }

  apply(events: readonly InputEvent[], tick: number): void {
    this.events = events.map((event) => this.normalize(event));
    this.tick = tick;
    for (const event of this.events) {
      const change: ActionState = event.type === "axis"
        ? { axis: event.value }
        : event.type === "point"
        ? { point: { x: event.x, y: event.y } }
        : event.type === "press"
        ? { held: true, pressedAt: tick }
        : { held: false };
      this.states.set(event.action, { ...this.states.get(event.action), ...change });
    }
  }

  #happened(action: string, type: InputEvent["type"]): boolean {
    this.#known(action);
    return this.events.some((event) => event.action === action && event.type === type);
  }

  pressed(action: string): boolean {
    return this.#happened(action, "press");
  }

  released(action: string): boolean {
    return this.#happened(action, "release");
  }

  held(action: string): boolean {
    return this.states.get(this.#known(action))?.held ?? false;
  }

  age(action: string): number {
    return this.tick - (this.states.get(this.#known(action))?.pressedAt ?? -Infinity);
  }

  repeated(action: string, delay: number, interval: number): boolean {
    const age = this.age(action);
    return age === 0 || (this.held(action) && age >= delay && (age - delay) % interval === 0);
  }

  presses<A extends string>(actions: readonly A[]): A[] {
    for (const action of actions) this.#known(action);
    return this.events
      .filter((event) => event.type === "press" && actions.includes(event.action as A))
      .map((event) => event.action as A);
  }

  axis(action: string): number {
    return this.states.get(this.#known(action))?.axis ?? 0;
  }

  point(action: string): Point | undefined {
    return this.states.get(this.#known(action))?.point;
  }
}
