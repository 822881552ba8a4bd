import { IdSet } from "./arrays.ts";

/** One reader's list of the entities that changed since it last looked. */
export class Changes {
  /** Set at first and after a restore: the reader must rebuild from nothing. */
  everything = true;
  /** Entities that were set, or that gained or lost a watched component. */
  readonly single: IdSet = new IdSet();
  /** Queries whose columns were written. Noting the query, not each member, costs nothing. */
  readonly bulk: Set<{ readonly ids: Uint32Array }> = new Set();

  get any(): boolean {
    return this.everything || this.single.size > 0 || this.bulk.size > 0;
  }

  /** Visits each changed id, perhaps more than once, and clears the list. Check `everything` first. */
  drain(visit: (id: number) => void): void {
    for (const { ids } of [this.single, ...this.bulk]) {
      for (let i = 0; i < ids.length; i++) visit(ids[i]);
    }
    this.clear();
  }

  clear(): void {
    this.everything = false;
    this.single.clear();
    if (this.bulk.size > 0) this.bulk.clear();
  }
}
