import type { Snapshot } from "../core/snapshot.ts";

/** What a column costs beyond its items, roughly. */
const ARRAY_OVERHEAD = 280;
/** A snapshot's clock, inputs and maps. */
const SNAPSHOT_OVERHEAD = 1000;
/** What a list, a text or an event costs beyond its items, with its entry in the tally. */
const VALUE_OVERHEAD = 64;

function valueBytes(value: unknown): number {
  if (typeof value === "string") return VALUE_OVERHEAD + value.length * 2;
  if (typeof value !== "object" || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return items.reduce<number>((sum, item) => sum + 8 + valueBytes(item), VALUE_OVERHEAD);
}

/** How far down a thing is: a table of pages, a page, a column, or a list or a text in a column. */
const TABLE = 0, COLUMN = 2, VALUE = 3;

/**
 * Roughly the memory that some snapshots hold beyond what `base` does. Each page, column, list and
 * text that they share counts once.
 */
export class SnapshotTally {
  #bytes = 0;
  readonly #held = new Map<unknown, { value: unknown; bytes: number; holders: number }>();

  /** It is counted when the first snapshot is added, since many runs never have one. */
  constructor(private base: Snapshot | undefined) {}

  get bytes(): number {
    return this.#bytes;
  }

  add(snapshot: Snapshot): void {
    if (this.base) {
      this.#count(this.base, 1);
      this.#bytes = 0;
      this.base = undefined;
    }
    this.#count(snapshot, 1);
  }

  remove(snapshot: Snapshot): void {
    this.#count(snapshot, -1);
  }

  #count(snapshot: Snapshot, sign: 1 | -1): void {
    const { population, stores, moment } = snapshot.paged;
    this.#bytes += sign * (SNAPSHOT_OVERHEAD + stores.size * VALUE_OVERHEAD);
    this.#hold(population, TABLE, sign);
    for (const { pages } of stores.values()) this.#hold(pages, TABLE, sign);
    for (const list of moment.events.values()) this.#bytes += sign * valueBytes(list);
  }

  /** A thing's parts are counted only when its first holder comes, and when its last goes. */
  #hold(thing: ArrayLike<unknown>, depth: number, sign: 1 | -1): unknown {
    // The texts in a list are shared one by one, as a grid's rows and a tile layer's chunks are.
    const whole = depth >= VALUE && !(Array.isArray(thing) && typeof thing[0] === "string");
    let entry = this.#held.get(thing);
    if (!entry) {
      const bytes = whole
        ? valueBytes(thing)
        : ArrayBuffer.isView(thing)
        ? ARRAY_OVERHEAD + thing.byteLength
        : VALUE_OVERHEAD + thing.length * 8;
      this.#held.set(thing, entry = { value: thing, bytes, holders: 0 });
    }
    if ((entry.holders += sign) !== (sign > 0 ? 1 : 0)) return entry.value;
    this.#bytes += sign * entry.bytes;
    if (sign < 0) this.#held.delete(thing);
    if (whole || !Array.isArray(thing)) return entry.value;
    for (let i = 0; i < thing.length; i++) {
      if (!thing[i]?.length) continue;
      const kept = this.#hold(thing[i], depth + 1, sign);
      // Equal texts may be separate copies, which cannot be told apart. This keeps only one.
      if (depth === COLUMN) thing[i] = kept;
    }
    return entry.value;
  }
}
