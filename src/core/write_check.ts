import type { Changes } from "./changes.ts";
import type { Registry } from "./registry.ts";
import type { Column } from "./schema.ts";
import type { Store } from "./store.ts";

/** Finds writes that nothing was told about, by comparing each column with a copy. */
export class WriteCheck {
  readonly #watched = new Map<Store, { changes: Changes; copies: Column[] }>();

  constructor(private readonly registry: Registry) {}

  /** Throws if a value has changed since the last call without being marked. */
  verify(): void {
    for (const store of this.registry.stores) {
      let watch = this.#watched.get(store);
      // A change of field drops all watchers.
      if (!watch || !store.watchers.includes(watch.changes)) {
        watch = { changes: this.registry.watch(store), copies: [] };
      }
      this.#watched.set(store, watch);
      const columns = store.arrays;
      const before = watch.changes.everything ? [] : watch.copies;
      const marked = new Set<number>();
      watch.changes.drain((id) => marked.add(id));
      watch.copies = columns.map((column) => column.slice(0, this.registry.idLimit));
      before.forEach((copy, i) => {
        for (let id = 0; id < copy.length; id++) {
          if (Object.is(copy[id], columns[i][id]) || marked.has(id)) continue;
          const { name } = store.definition;
          throw new Error(
            `Stray write to ${name}.${store.fields[i].column}[${id}]: put write(${name}) in the ` +
              "query, and write only to its ids, inside the callback",
          );
        }
      });
    }
  }
}
