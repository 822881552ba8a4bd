/** After a stall, no more than this is caught up. */
const MAX_FRAME_MS = 250;
/** Sums of frame times fall a hair short of a whole tick, which would lose one. */
const TOLERANCE_MS = 1e-6;

/** Turns frame times into whole ticks, the same at any refresh rate. */
export class TickClock {
  #last: number | undefined;
  #owed = 0;

  /** The milliseconds since the last frame, within the cap. */
  elapse(now: number): number {
    const elapsed = Math.max(0, Math.min(MAX_FRAME_MS, now - (this.#last ?? now)));
    this.#last = now;
    return elapsed;
  }

  add(milliseconds: number): void {
    this.#owed += milliseconds;
  }

  /** Spends one tick's time, if there is that much. */
  spend(rate: number): boolean {
    if (this.#owed + TOLERANCE_MS < 1000 / rate) return false;
    this.#owed -= 1000 / rate;
    return true;
  }

  /** Saves up no more than one tick, for when there is nothing to spend it on. */
  idle(rate: number): void {
    this.#owed = Math.min(this.#owed, 1000 / rate);
  }

  /** A tick begins now. */
  restart(): void {
    this.#owed = 0;
  }

  /** How much of the next tick has passed, from 0 to 1. */
  progress(rate: number): number {
    return Math.max(0, Math.min(1, this.#owed * rate / 1000));
  }
}
