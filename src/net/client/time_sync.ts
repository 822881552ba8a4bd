import type { Clock } from "../clock.ts";

/** A lead or a lag smaller than this is left alone. */
const TOLERANCE_SECONDS = 0.02;
/** The change of speed for each second of lead. Reports are up to a second old, so more would overshoot. */
const GAIN = 0.5;
const SLOWEST = 0.95, FASTEST = 1.25;
const SMOOTHING_MS = 300;

/** Turns how far a client is ahead of the others into the speed that closes the gap smoothly. */
export class TimeSync {
  #latest = 0;
  #notedAt = 0;
  /** The running average as it was when the latest report came. */
  #before = 0;

  constructor(private readonly clock: Clock) {}

  get speed(): number {
    const average = this.#average();
    const lead = Math.sign(average) * Math.max(0, Math.abs(average) - TOLERANCE_SECONDS);
    return Math.max(SLOWEST, Math.min(FASTEST, 1 - lead * GAIN));
  }

  /** `lead` is in seconds, and below 0 for a client that is behind. */
  note(lead: number): void {
    this.#before = this.#average();
    this.#latest = Math.max(-1, Math.min(1, lead));
    this.#notedAt = this.clock.now();
  }

  /** A report weighs by how long it stood: in a slow game, a seat is often a whole tick ahead for a moment. */
  #average(): number {
    const kept = Math.exp((this.#notedAt - this.clock.now()) / SMOOTHING_MS);
    return this.#latest + (this.#before - this.#latest) * kept;
  }
}
