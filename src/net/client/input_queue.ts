import type { InputEvent } from "../../core/input.ts";
import type { Actions } from "../../host/input/actions.ts";
import type { Entry } from "../protocol.ts";
import { Held } from "./held.ts";
import { actionsOfSeat, decodeEvents } from "./seat_actions.ts";

interface Placed {
  tick: number;
  readonly seat: number;
  readonly events: readonly InputEvent[];
}

/**
 * The inputs of the ticks that may yet be played: those that the relay has placed, and the client's
 * own that it has not. Inputs are changes, so a seat with none is predicted to hold what it held.
 */
export class InputQueue {
  /** No more inputs will come for the ticks up to this. */
  final = 0;
  /** How many of the relay's entries have come. */
  received = 0;
  /** The client's own inputs that the relay has yet to place, oldest first. */
  readonly unplaced: Placed[] = [];
  #changedFrom = Infinity;
  readonly #placed = new Map<number, Placed[]>();
  readonly #seats: { readonly own: readonly string[]; readonly held: Held }[];

  constructor(actions: Actions, seats: number, private readonly turnBased: boolean) {
    this.#seats = Array.from(
      { length: seats },
      (_, i) => ({ own: actionsOfSeat(actions, i + 1), held: new Held(actions) }),
    );
  }

  /** In order of seat, and not of arrival, so that a client can tell where its own will go. */
  eventsAt(tick: number): InputEvent[] {
    const placed = this.#placed.get(tick);
    if (!placed && this.unplaced.length === 0) return [];
    return [...placed ?? [], ...this.unplaced.filter((input) => input.tick === tick)]
      .sort((a, b) => a.seat - b.seat).flatMap(({ events }) => events);
  }

  /** The first tick whose inputs have changed since this was last asked. */
  takeChange(): number {
    const tick = this.#changedFrom;
    this.#changedFrom = Infinity;
    return tick;
  }

  predict(input: Placed): void {
    this.unplaced.push(input);
    this.#change(input.tick);
  }

  place([tick, seat, wire]: Entry): void {
    const { own, held } = this.#seats[seat - 1];
    const events = wire ? decodeEvents(own, wire) : held.release();
    held.note(events);
    this.received++;
    if (!this.#placed.has(tick)) this.#placed.set(tick, []);
    this.#placed.get(tick)!.push({ tick, seat, events });
    const isOwn = this.unplaced[0]?.seat === seat;
    const predicted = wire && isOwn ? this.unplaced.shift()!.tick : Infinity;
    if (predicted !== tick && (wire || events.length > 0)) this.#change(Math.min(predicted, tick));
    if (this.turnBased) this.close(tick);
    else if (isOwn) this.#postpone(tick);
  }

  close(tick: number): void {
    this.final = Math.max(this.final, tick);
    this.#postpone(this.final + 1);
  }

  /** The socket has dropped. If the relay did get them, they will come back as anyone's inputs do. */
  dropUnplaced(): void {
    for (const { tick } of this.unplaced.splice(0)) this.#change(tick);
  }

  forget(tick: number): void {
    this.#placed.delete(tick);
  }

  /** The relay will put no input of the client's before `earliest`, so neither does the client. */
  #postpone(earliest: number): void {
    this.unplaced.forEach((input, i) => {
      const tick = this.turnBased ? earliest + i : Math.max(earliest, input.tick);
      if (tick !== input.tick) this.#change(Math.min(tick, input.tick));
      input.tick = tick;
    });
  }

  #change(tick: number): void {
    this.#changedFrom = Math.min(this.#changedFrom, tick);
  }
}
