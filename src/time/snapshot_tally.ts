import type { Snapshot } from "../core/snapshot.ts";

/** What a column costs beyond its items, roughly. */
const ARRAY_OVERHEAD = 280;
/** The same for a list, a text or an event, with its entry in the tally. */
const VALUE_OVERHEAD = 64;

function valueBytes(value: unknown): number {
  if (typeof value === "string") return VALUE_OVERHEAD + value.length * 2;
  if (typeof value !== "object" || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return items.reduce<number>((sum, item) => sum + 8 + valueBytes(item), VALUE_OVERHEAD);
}

/**
 * Roughly the memory that some snapshots hold. They share each list and text that did not change
 * between them, so it counts once.
 */
export class SnapshotTally {
  #bytes = 0;
  readonly #shared = new Map<unknown, { value: unknown; bytes: number; holders: number }>();

  get bytes(): number {
    return this.#bytes;
  }

  add(snapshot: Snapshot): void {
    this.#count(snapshot, 1);
  }

  remove(snapshot: Snapshot): void {
    this.#count(snapshot, -1);
  }

  #count({ data: { population, stores, events } }: Snapshot, sign: 1 | -1): void {
    const columns = [...stores.values()].flatMap(({ has, columns }) => [has, ...columns]);
    for (const array of [population.handles, population.free, ...columns]) {
      const own = ArrayBuffer.isView(array) ? array.byteLength : array.length * 8;
      this.#bytes += sign * (ARRAY_OVERHEAD + own);
    }
    for (const list of events.values()) this.#bytes += sign * valueBytes(list);
    for (const column of columns) if (Array.isArray(column)) this.#countShared(column, sign);
  }

  #countShared(column: unknown[], sign: 1 | -1): void {
    for (let id = 0; id < column.length; id++) {
      const value = column[id];
      if (!(value as ArrayLike<unknown> | undefined)?.length) continue;
      let entry = this.#shared.get(value);
      if (!entry) {
        this.#shared.set(value, entry = { value, bytes: valueBytes(value), holders: 0 });
        this.#bytes += entry.bytes;
      }
      // Equal texts may be separate copies, which cannot be told apart. This keeps only one.
      column[id] = entry.value;
      if ((entry.holders += sign) > 0) continue;
      this.#shared.delete(value);
      this.#bytes -= entry.bytes;
    }
  }
}
