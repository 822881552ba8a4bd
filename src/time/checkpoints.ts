import type { Snapshot } from "../core/snapshot.ts";
import { SnapshotTally } from "./snapshot_tally.ts";

/** The world as it was after a tick of the run. */
export interface Checkpoint {
  readonly tick: number;
  readonly snapshot: Snapshot;
}

const FIRST_INTERVAL = 256;
const SPACED_BYTES = 64 * 2 ** 20;
const NEARBY_BYTES = 32 * 2 ** 20;
const MAX_NEARBY = 16;

/**
 * Snapshots to seek from, within a budget. Evenly spaced ones cover the run, and are thinned by half
 * when they outgrow theirs. A few more, left just behind each seek, make stepping backward cheap.
 */
export class Checkpoints {
  #interval = FIRST_INTERVAL;
  readonly #spaced = new Map<number, Snapshot>();
  /** In order of tick. */
  readonly #nearby: Checkpoint[] = [];
  readonly #spacedTally: SnapshotTally;
  readonly #nearbyTally: SnapshotTally;
  /** From a save. It is never dropped for room, since the ticks before it may never be played. */
  #saved: Checkpoint | undefined;

  constructor(readonly start: Snapshot, saved?: Checkpoint) {
    this.#saved = saved;
    this.#spacedTally = new SnapshotTally(start);
    this.#nearbyTally = new SnapshotTally(start);
  }

  /** Roughly what the checkpoints hold, beyond the start and the save. */
  get bytes(): number {
    return this.#spacedTally.bytes + this.#nearbyTally.bytes;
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
    this.#dropNearbyAfter(tick);
    if (this.#saved && this.#saved.tick > tick) this.#saved = undefined;
  }

  #addSpaced(tick: number, snapshot: Snapshot): void {
    this.#spaced.set(tick, snapshot);
    this.#spacedTally.add(snapshot);
    while (this.#spacedTally.bytes > SPACED_BYTES) {
      this.#interval *= 2;
      this.#dropSpaced((other) => other % this.#interval !== 0);
    }
  }

  #dropSpaced(test: (tick: number) => boolean): void {
    for (const [tick, snapshot] of this.#spaced) {
      if (!test(tick)) continue;
      this.#spaced.delete(tick);
      this.#spacedTally.remove(snapshot);
    }
  }

  #addNearby(added: Checkpoint): void {
    this.#dropNearbyAfter(added.tick - 1);
    this.#nearby.push(added);
    this.#nearbyTally.add(added.snapshot);
    while (this.#nearby.length > MAX_NEARBY || this.#nearbyTally.bytes > NEARBY_BYTES) {
      this.#nearbyTally.remove(this.#nearby.shift()!.snapshot);
    }
  }

  #dropNearbyAfter(tick: number): void {
    while (this.#nearby.length > 0 && this.#nearby.at(-1)!.tick > tick) {
      this.#nearbyTally.remove(this.#nearby.pop()!.snapshot);
    }
  }
}
