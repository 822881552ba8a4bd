import { withRoom } from "../core/arrays.ts";
import type { InputEvent } from "../core/input.ts";
import { toCells, toUnits } from "../core/units.ts";

/** At 16 bytes each, 16 MB. As text, even this many pointer moves fit in a file. */
export const MAX_EVENTS = 2 ** 20;

/** What happens in one tick: some input, or a return to the start. */
export type Turn = readonly InputEvent[] | "restart";

/** An event as it is kept. `first` is an axis value, or with `second` a point in units. */
export interface Entry {
  readonly tick: number;
  readonly type: InputEvent["type"] | "restart";
  readonly action: number;
  readonly first: number;
  readonly second: number;
}

const TYPES = ["press", "release", "axis", "point", "restart"] as const;
const WORDS = 4;
const NO_INPUT: Turn = [];

/** Every input of a run, packed, in order of tick. Ticks with none take no room. */
export class InputLog {
  size = 0;
  #words = new Int32Array(64);

  constructor(readonly actions: readonly string[]) {}

  entry(index: number): Entry {
    const words = this.#words, at = index * WORDS;
    return {
      tick: words[at],
      type: TYPES[words[at + 1] & 7],
      action: words[at + 1] >> 3,
      first: words[at + 2],
      second: words[at + 3],
    };
  }

  add({ tick, type, action, first, second }: Entry): void {
    const at = this.size++ * WORDS, words = this.#words = withRoom(this.#words, at + WORDS);
    words[at] = tick;
    words[at + 1] = action << 3 | TYPES.indexOf(type);
    words[at + 2] = first;
    words[at + 3] = second;
  }

  /** Returns false, and keeps nothing, if there is no room. */
  addTurn(tick: number, turn: Turn): boolean {
    if (this.size + (turn === "restart" ? 1 : turn.length) > MAX_EVENTS) return false;
    if (turn === "restart") this.add({ tick, type: turn, action: 0, first: 0, second: 0 });
    for (const event of turn === "restart" ? [] : turn) {
      const [first, second] = event.type === "point"
        ? [toUnits(event.x), toUnits(event.y)]
        : [event.type === "axis" ? event.value : 0, 0];
      this.add({
        tick,
        type: event.type,
        action: this.actions.indexOf(event.action),
        first,
        second,
      });
    }
    return true;
  }

  turnAt(tick: number): Turn {
    let index = this.countUpTo(tick - 1);
    if (index === this.size || this.#words[index * WORDS] !== tick) return NO_INPUT;
    const events: InputEvent[] = [];
    for (; index < this.size && this.#words[index * WORDS] === tick; index++) {
      const { type, action: number, first, second } = this.entry(index),
        action = this.actions[number];
      if (type === "restart") return type;
      if (type === "point") events.push({ action, type, x: toCells(first), y: toCells(second) });
      else events.push(type === "axis" ? { action, type, value: first } : { action, type });
    }
    return events;
  }

  /** How many events there are in the ticks up to and including `tick`. */
  countUpTo(tick: number): number {
    let low = 0, high = this.size;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#words[middle * WORDS] <= tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
