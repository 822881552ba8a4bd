/** A lead or a lag smaller than this is left alone. */
const TOLERANCE_SECONDS = 0.02;
/** The change of speed for each second of lead. Reports are up to a second old, so more would overshoot. */
const GAIN = 0.5;
const SLOWEST = 0.95, FASTEST = 1.25;
/** The weight of each new report. */
const SMOOTHING = 0.15;

/** Turns how far a client is ahead of the others into the speed that closes the gap smoothly. */
export class TimeSync {
  #lead = 0;

  get speed(): number {
    const lead = Math.sign(this.#lead) * Math.max(0, Math.abs(this.#lead) - TOLERANCE_SECONDS);
    return Math.max(SLOWEST, Math.min(FASTEST, 1 - lead * GAIN));
  }

  /** `lead` is in seconds, and below 0 for a client that is behind. */
  note(lead: number): void {
    this.#lead += (Math.max(-1, Math.min(1, lead)) - this.#lead) * SMOOTHING;
  }
}
