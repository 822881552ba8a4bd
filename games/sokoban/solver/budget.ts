/** Thrown from wherever the solver is when its time or its memory runs out. */
export class OutOfBudget extends Error {
  constructor(readonly limit: "time" | "memory") {
    super(`out of ${limit}`);
  }
}

export interface Progress {
  readonly positions: number;
  readonly seconds: number;
}

/** Reading the clock is slow, so it is read once in this many cells visited. */
const WORK_PER_LOOK = 20_000;
const REPORT_EVERY_MS = 200;
/** Roughly what the objects around a typed array take. It adds up over many small ones. */
const TABLE_OVERHEAD_BYTES = 256;

/** The time and the memory left. Every long loop and every table is charged here. */
export class Budget {
  /** How many positions have been stored. */
  positions = 0;
  /** The work done so far, in cells visited. Unlike time, it is the same on every machine. */
  work = 0;
  private readonly started = performance.now();
  private reported = 0;
  private nextLook = 0;

  constructor(
    private readonly seconds: number,
    public bytesLeft: number,
    private readonly onProgress?: (progress: Progress) => void,
  ) {}

  /** Notes some work, and throws if the time is up. */
  spend(work: number): void {
    this.work += work;
    if (this.work >= this.nextLook) this.checkClock();
  }

  checkClock(): void {
    this.nextLook = this.work + WORK_PER_LOOK;
    const elapsed = performance.now() - this.started;
    if (!(elapsed < this.seconds * 1000)) throw new OutOfBudget("time");
    if (elapsed - this.reported < REPORT_EVERY_MS) return;
    this.reported = elapsed;
    this.onProgress?.({ positions: this.positions, seconds: elapsed / 1000 });
  }

  /** A new table. Dropped tables still count, so the cap holds however late garbage is collected. */
  ints(length: number): Int32Array {
    const bytes = length * Int32Array.BYTES_PER_ELEMENT + TABLE_OVERHEAD_BYTES;
    if (!(bytes <= this.bytesLeft)) throw new OutOfBudget("memory");
    this.bytesLeft -= bytes;
    return new Int32Array(length);
  }
}
