/** The time, and timers, in milliseconds. Tests have a simulated one. */
export interface Clock {
  now(): number;
  /** Returns a function that cancels it. */
  after(milliseconds: number, work: () => void): () => void;
}

export const realClock: Clock = {
  now: () => performance.now(),
  after(milliseconds, work): () => void {
    const timer = setTimeout(work, milliseconds);
    return () => clearTimeout(timer);
  },
};
