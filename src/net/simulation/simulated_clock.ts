import type { Clock } from "../clock.ts";

interface Timer {
  readonly at: number;
  work: (() => void) | undefined;
}

/** A clock that moves only when it is told to. Timers that are due together run in the order set. */
export class SimulatedClock implements Clock {
  #now = 0;
  /** The latest first, so that the next is at the end. */
  readonly #timers: Timer[] = [];

  now(): number {
    return this.#now;
  }

  after(milliseconds: number, work: () => void): () => void {
    return this.at(this.#now + milliseconds, work);
  }

  at(at: number, work: () => void): () => void {
    const timer: Timer = { at, work };
    this.#timers.splice(this.#timers.findLastIndex((other) => other.at > at) + 1, 0, timer);
    return () => void (timer.work = undefined);
  }

  advance(milliseconds: number): void {
    const end = this.#now + milliseconds;
    while ((this.#timers.at(-1)?.at ?? Infinity) <= end) {
      const { at, work } = this.#timers.pop()!;
      this.#now = at;
      work?.();
    }
    this.#now = end;
  }
}
