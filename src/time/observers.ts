/** Hears what a run does. It may read the world, and must not change it. */
export interface RunObserver {
  /** A tick is about to be played. */
  beforeTick?(): void;
  /** A tick was played, and its events are in the world. A seek's ticks are not reported. */
  afterTick?(): void;
  /** The world has jumped: by a seek, an undo or a reset, or back from a tick that failed. */
  afterSeek?(): void;
  /** The milliseconds that each system took in a tick, in the order of the game's list. */
  timings?(milliseconds: readonly number[]): void;
}

/** A run's observers, in the order that they came. */
export class Observers {
  /** Replaced and never changed, so that one who joins during a call does not hear that call. */
  #entries: readonly { observer?: RunObserver }[] = [];

  /** Returns a function that takes the observer off again. */
  add(observer: RunObserver): () => void {
    const entry: { observer?: RunObserver } = { observer };
    this.#entries = [...this.#entries, entry];
    return () => {
      entry.observer = undefined;
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  get wantTimings(): boolean {
    for (const { observer } of this.#entries) if (observer?.timings) return true;
    return false;
  }

  tell(what: "beforeTick" | "afterTick" | "afterSeek"): void {
    for (const { observer } of this.#entries) observer?.[what]?.();
  }

  tellTimings(milliseconds: readonly number[]): void {
    for (const { observer } of this.#entries) observer?.timings?.(milliseconds);
  }
}
