// Snapshots as files hold them. Only a page that reads or writes files carries this.
import type { Definition, Handover } from "./component.ts";
import { migrate } from "./migrate.ts";
import { fromPages, toPages } from "./pages.ts";
import { type Population, populationOf, populationPages } from "./population.ts";
import { createColumn } from "./schema.ts";
import type { Moment, PagedData, Snapshot } from "./snapshot.ts";
import type { PagedStore, StoreCopy } from "./store_copy.ts";

/** A world in whole columns. */
export interface WholeData extends Moment {
  readonly population: Population;
  readonly stores: ReadonlyMap<Definition, StoreCopy>;
}

function wholeStore({ fields }: Definition, { pages, used }: PagedStore): StoreCopy {
  const [has, ...columns] = fromPages(pages, (length) => [
    new Uint8Array(length),
    ...[...fields.values()].map((field) => createColumn(field, length)),
  ]);
  return { has: has as Uint8Array, columns, used };
}

function pagedStore({ has, columns, used = true }: StoreCopy): PagedStore {
  return { pages: toPages([has, ...columns]), used };
}

/** A definition for data from a save, which stands in until the game uses its own of that name. */
export function standIn(definition: Definition): Definition {
  const saved: Handover = {
    columnsFor: (own, copy) => migrate(copy, definition, own),
    pagesFor: (own, store) => pagedStore(migrate(wholeStore(definition, store), definition, own)),
  };
  return { ...definition, saved };
}

/** A file may be edited several times as it opens, so pages are made only when they are needed. */
export class WholeSnapshot implements Snapshot {
  #paged: PagedData | undefined;

  constructor(readonly tick: number, readonly data: WholeData) {}

  get paged(): PagedData {
    const { population, stores, ...moment } = this.data;
    return this.#paged ??= {
      moment,
      population: populationPages(population),
      stores: new Map([...stores].map(([definition, copy]) => [definition, pagedStore(copy)])),
    };
  }
}

/** Of a snapshot that was taken from a world, this makes a new copy each time. */
export function wholeOf(snapshot: Snapshot): WholeData {
  if (snapshot instanceof WholeSnapshot) return snapshot.data;
  const { moment, population, stores } = snapshot.paged;
  const copies = [...stores].map(([definition, store]) =>
    [definition, wholeStore(definition, store)] as const
  );
  return { ...moment, population: populationOf(population), stores: new Map(copies) };
}
