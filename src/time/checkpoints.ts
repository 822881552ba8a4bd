import type { Snapshot } from "../core/snapshot.ts";

/** The world as it was after a tick of the run. */
export interface Checkpoint {
  readonly tick: number;
  readonly snapshot: Snapshot;
}

const FIRST_INTERVAL = 256;
const SPACED_BYTES = 64 * 2 ** 20;
const NEARBY_BYTES = 32 * 2 ** 20;
const MAX_NEARBY = 16;
/** What an array costs beyond its items, roughly. */
const ARRAY_OVERHEAD = 280;

function bytesOf({ data: { population, stores } }: Snapshot): number {
  const arrays = [
    population.handles,
    population.free,
    ...[...stores.values()].flatMap(({ has, columns }) => [has, ...columns]),
  ];
  return arrays.reduce(
    (sum, array) =>
      sum + ARRAY_OVERHEAD + (ArrayBuffer.isView(array) ? array.byteLength : array.length * 8),
    0,
  );
}

/**
 * Snapshots to seek from, within a budget. Evenly spaced ones cover the run, and are thinned by half
 * when they outgrow theirs. A few more, left just behind each seek, make stepping backward cheap.
 */
export class Checkpoints {
  #interval = FIRST_INTERVAL;
  readonly #spaced = new Map<number, Snapshot>();
  #nearby: Checkpoint[] = [];
  #spacedBytes = 0;
  /** From a save. It is never dropped for room, since the ticks before it may never be played. */
  #saved: Checkpoint | undefined;

  constructor(readonly start: Snapshot, saved?: Checkpoint) {
    this.#saved = saved;
  }

  /** Roughly what the checkpoints hold, beyond the start and the save. */
  get bytes(): number {
    return this.#nearby.reduce((sum, { snapshot }) => sum + bytesOf(snapshot), this.#spacedBytes);
  }

  /** Takes a snapshot if this tick deserves one. `target` is where a seek is heading. */
  offer(tick: number, target: number, take: () => Snapshot): void {
    const ahead = target - tick;
    if (tick % this.#interval === 0) {
      if (!this.#spaced.has(tick)) this.#addSpaced(tick, take());
    } else if (ahead >= 4 && (ahead & (ahead - 1)) === 0 && ahead < this.#interval) {
      this.#addNearby({ tick, snapshot: take() });
    }
  }

  /** The latest checkpoint at or before a tick. */
  before(tick: number): Checkpoint {
    let spaced = tick - tick % this.#interval;
    while (spaced > 0 && !this.#spaced.has(spaced)) spaced -= this.#interval;
    let best = { tick: spaced, snapshot: this.#spaced.get(spaced) ?? this.start };
    for (const other of [this.#saved, ...this.#nearby]) {
      if (other && other.tick <= tick && other.tick > best.tick) best = other;
    }
    return best;
  }

  dropAfter(tick: number): void {
    this.#dropSpaced((other) => other > tick);
    this.#nearby = this.#nearby.filter((other) => other.tick <= tick);
    if (this.#saved && this.#saved.tick > tick) this.#saved = undefined;
  }

  #addSpaced(tick: number, snapshot: Snapshot): void {
    this.#spaced.set(tick, snapshot);
    this.#spacedBytes += bytesOf(snapshot);
    while (this.#spacedBytes > SPACED_BYTES) {
      this.#interval *= 2;
      this.#dropSpaced((other) => other % this.#interval !== 0);
    }
  }

  #dropSpaced(test: (tick: number) => boolean): void {
    for (const [tick, snapshot] of this.#spaced) {
      if (!test(tick)) continue;
      this.#spaced.delete(tick);
      this.#spacedBytes -= bytesOf(snapshot);
    }
  }

  #addNearby(added: Checkpoint): void {
    const room = Math.min(MAX_NEARBY, Math.floor(NEARBY_BYTES / bytesOf(added.snapshot)));
    const earlier = this.#nearby.filter(({ tick }) => tick < added.tick);
    this.#nearby = room > 0 ? [...earlier, added].slice(-room) : [];
  }
}
