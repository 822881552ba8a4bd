// The renderer, the spatial hash and caches each keep something that is worked out from a world. To
// keep it right without going over every entity, each has a list of its own, to which a store adds the
// id of whatever is written. A loop over raw columns writes without telling anyone, so then the list
// gets the whole query, and its reader takes every member as changed. A reader empties its list when
// it catches up.
import { IdSet } from "./arrays.ts";
import type { Term } from "./query.ts";

/** The members of a query. */
export interface QueryMembers {
  /** While its columns are lent, any member may be written at any moment. */
  readonly lent: boolean;
  /** Terms that select the same entities, and write nothing. */
  readonly terms: readonly Term[];
  /** The stores that it may write. */
  readonly written: readonly object[];
  readonly ids: Uint32Array;
  readonly runs: Uint32Array;
}

/** One reader's list of the entities that changed since it last looked. */
export class Changes {
  /** Set when it is not known what changed, as at first: the reader must rebuild from nothing. */
  everything = true;
  /** Entities that were set, or that gained or lost a watched component. */
  readonly single: IdSet = new IdSet();
  /** Queries whose columns were written. Noting the query, not each member, costs nothing. */
  readonly bulk: QueryMembers[] = [];

  /**
   * A reader of one component may set this. It must then look here itself, for the entities
   * of which only some fields were written. `fields` has a bit for each of those fields, by its index.
   */
  partial: IdSet | undefined = undefined;
  fields = 0;

  addFields(id: number, fields: number): void {
    (this.partial ?? this.single).add(id);
    this.fields |= fields;
  }

  get any(): boolean {
    return this.everything || this.single.size > 0 || this.bulk.length > 0;
  }

  /** An upper bound on how many entities have changed. */
  get count(): number {
    let count = this.everything ? Infinity : this.single.size;
    for (const { ids } of this.bulk) count += ids.length;
    return count;
  }

  addAll(members: QueryMembers): void {
    if (!this.bulk.includes(members)) this.bulk.push(members);
  }

  /** Visits each changed id, perhaps more than once, and clears the list. Check `everything` first. */
  drain(visit: (id: number) => void): void {
    this.single.forEach(visit);
    for (const { ids } of this.bulk) for (let i = 0; i < ids.length; i++) visit(ids[i]);
    this.clear();
  }

  /** A query that is still lent stays on the list, since more writes may follow. */
  clear(): void {
    this.everything = false;
    this.single.clear();
    this.partial?.clear();
    this.fields = 0;
    const { bulk } = this;
    let kept = 0;
    for (let i = 0; i < bulk.length; i++) if (bulk[i].lent) bulk[kept++] = bulk[i];
    while (bulk.length > kept) bulk.pop();
  }
}
