import { Not, query as bitecsQuery, type World as EcsWorld } from "bitecs";
import { IdSet, lowerBound, runsOf, withRoom } from "./arrays.ts";
import type { ComponentType } from "./component.ts";
import { not, type Term } from "./query.ts";
import type { Store } from "./store.ts";

/** Past this many changes, asking bitecs again is cheaper than merging them in. */
const MERGE_LIMIT = 1000;

/**
 * One world's cached answer to a query, in ascending id order. bitecs lists entities in an order
 * that depends on history, which a restored world would not share.
 */
export class Selection {
  #ids: Uint32Array | undefined;
  #runs: { of: Uint32Array; runs: Uint32Array } | undefined;
  readonly #touched = new IdSet();
  /** What `world.columns` lends. */
  readonly columns: readonly object[];
  readonly terms: readonly Term[];
  /** How many calls of `world.columns` have it now. */
  loans = 0;
  /** Counts the times that an entity may have joined or left. */
  touches = 0;
  /** Once `count` has been asked between changes: by id, 1 for a member. It keeps the count as they come. */
  #members: Uint8Array | undefined;
  #count = 0;

  constructor(
    private readonly ecs: EcsWorld,
    readonly required: readonly Store[],
    private readonly excluded: readonly Store[],
    readonly written: readonly Store[],
  ) {
    this.columns = required.map((store) => store.columns);
    this.terms = [...required, ...excluded.map((store) => not(store as ComponentType))] as Term[];
    for (const store of [...required, ...excluded]) store.queries.push(this);
  }

  get lent(): boolean {
    return this.loans > 0;
  }

  matches(id: number): boolean {
    for (const store of this.required) if (!store.holds(id)) return false;
    for (const store of this.excluded) if (store.holds(id)) return false;
    return true;
  }

  markWritten(): void {
    if (this.ids.length === 0) return;
    for (let i = 0; i < this.written.length; i++) this.written[i].markQuery(this);
  }

  touch(id: number): void {
    this.touches++;
    this.#touched.add(id);
    if (this.#members) {
      const members = this.#members = withRoom(this.#members, id + 1), member = +this.matches(id);
      this.#count += member - members[id];
      members[id] = member;
    }
    // A bulk write is noted by query, so an entity that leaves must be noted by itself.
    for (const store of this.written) store.mark(id);
  }

  /** Unlike the length of `ids`, this does not make the list again after each spawn. */
  get count(): number {
    if (this.#members) return this.#count;
    const changed = this.#ids && this.#touched.size > 0, { ids } = this;
    if (changed) {
      this.#members = new Uint8Array(this.required[0].has.length);
      for (let i = 0; i < ids.length; i++) this.#members[ids[i]] = 1;
    }
    return this.#count = ids.length;
  }

  /** The array is replaced, never changed, so a loop over it survives spawns and despawns. */
  get ids(): Uint32Array {
    if (this.#ids && this.#touched.size === 0) return this.#ids;
    this.#ids = this.#ids && this.#touched.size <= MERGE_LIMIT
      ? this.#merge(this.#ids)
      : this.#scan();
    this.#touched.clear();
    return this.#ids;
  }

  /** The ids as stretches with no gap: each one's first id, then the id after its last. */
  get runs(): Uint32Array {
    const { ids } = this;
    if (this.#runs?.of !== ids) this.#runs = { of: ids, runs: runsOf(ids) };
    return this.#runs.runs;
  }

  #scan(): Uint32Array {
    const terms = [...this.required, ...this.excluded.map((store) => Not(store))];
    const found = bitecsQuery(this.ecs, terms);
    const marks = new Uint8Array(this.required[0].has.length);
    for (let i = 0; i < found.length; i++) marks[found[i]] = 1;
    const ids = new Uint32Array(found.length);
    for (let id = 0, count = 0; count < ids.length; id++) if (marks[id]) ids[count++] = id;
    return ids;
  }

  #merge(old: Uint32Array): Uint32Array {
    const touched = this.#touched.ids.slice().sort();
    const places = touched.map((id) => lowerBound(old, id));
    const matching = touched.map((id) => +this.matches(id));
    if (touched.every((id, i) => +(old[places[i]] === id) === matching[i])) return old;

    const ids = new Uint32Array(old.length + touched.length);
    let from = 0, count = 0;
    touched.forEach((id, i) => {
      ids.set(old.subarray(from, places[i]), count);
      count += places[i] - from;
      from = places[i] + +(old[places[i]] === id);
      if (matching[i]) ids[count++] = id;
    });
    ids.set(old.subarray(from), count);
    return ids.subarray(0, count + old.length - from);
  }
}
