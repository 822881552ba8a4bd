import type { Definition } from "./component.ts";
import { copyEvents } from "./events.ts";
import type { ActionState, InputEvent } from "./input.ts";
import { migrate, type StoreCopy } from "./migrate.ts";
import { fromPages, nextDifference, NO_PAGES, PAGE, type Pages, toPages } from "./pages.ts";
import { type Population, populationOf, populationPages } from "./population.ts";
import type { Registry } from "./registry.ts";
import { createColumn } from "./schema.ts";
import type { State, Status } from "./state.ts";
import type { Store } from "./store.ts";

/** All of a world that is not kept by entity. */
interface Moment {
  readonly rate: number;
  readonly status: Status;
  readonly random: Int32Array;
  readonly actions: ReadonlyMap<string, ActionState>;
  readonly inputs: readonly InputEvent[];
  readonly events: ReadonlyMap<Definition, readonly object[]>;
}

/** A world in whole columns, as a file holds it. */
interface WholeData extends Moment {
  readonly population: Population;
  readonly stores: ReadonlyMap<Definition, StoreCopy>;
}

interface PagedStore {
  readonly pages: Pages;
  readonly used: boolean;
}

/** A world in pages, which it shares with other snapshots. */
export interface PagedData {
  readonly moment: Moment;
  readonly population: Pages;
  readonly stores: ReadonlyMap<Definition, PagedStore>;
}

/** A world at one moment. It can be restored any number of times, into any world of its game. */
export interface Snapshot {
  readonly tick: number;
  /** @internal Of one that was taken from a world, this is a new copy each time that it is read. */
  readonly data: WholeData;
  /** @internal Absent from one that was read from a file. */
  readonly paged?: PagedData;
}

class TakenSnapshot implements Snapshot {
  constructor(readonly tick: number, readonly paged: PagedData) {}

  get data(): WholeData {
    const { moment, population, stores } = this.paged;
    const copies = [...stores].map(([definition, store]) =>
      [definition, wholeStore(definition, store)] as const
    );
    return { ...moment, population: populationOf(population), stores: new Map(copies) };
  }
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

const pagedFiles = new WeakMap<Snapshot, PagedData>();

export function pagedOf(snapshot: Snapshot): PagedData {
  const known = snapshot.paged ?? pagedFiles.get(snapshot);
  if (known) return known;
  const { population, stores, ...moment } = snapshot.data;
  const paged = {
    moment,
    population: populationPages(population),
    stores: new Map([...stores].map(([definition, copy]) => [definition, pagedStore(copy)])),
  };
  pagedFiles.set(snapshot, paged);
  return paged;
}

/** With `thorough` it looks at every page, and so also has what a raw loop wrote beyond its ids. */
export function takeSnapshot(state: State, thorough = false): Snapshot {
  const { tick, rate, status, registry, random, input } = state;
  const stores = new Map<Definition, PagedStore>();
  state.flush?.();
  for (const { definition, tracker, arrays, has, used } of registry.stores) {
    if (thorough) tracker.markRange(0, has.length);
    stores.set(definition, { pages: tracker.capture([has, ...arrays]), used });
  }
  const moment = {
    rate,
    status,
    random: random.state.slice(),
    actions: new Map(input.states),
    inputs: input.events,
    events: copyEvents(state),
  };
  return new TakenSnapshot(tick, { moment, population: registry.entities.capture(), stores });
}

/** Brings a store to some pages, and marks only the entities that differ. */
function restoreStore(registry: Registry, store: Store, pages: Pages): void {
  store.tracker.compare(pages, (start, wanted, known) => {
    const length = wanted?.[0].length ?? 0;
    store.reserve(start + length);
    const { has, arrays } = store;
    if (!wanted || wanted[0] !== known?.[0]) {
      for (let id = start, end = Math.min(start + PAGE, has.length); id < end; id++) {
        const holds = id - start < length ? wanted![0][id - start] : 0;
        if (holds === has[id]) continue;
        if (holds) registry.attach(id, store);
        else registry.detach(id, store);
      }
    }
    for (let i = 0; wanted && i < arrays.length; i++) {
      const live = arrays[i], saved = wanted[i + 1];
      if (saved === known?.[i + 1]) continue;
      for (let at = 0; (at = nextDifference(live, start, saved, at)) < length; at++) {
        live[start + at] = saved[at];
        store.mark(start + at);
      }
    }
  });
  store.tracker.adopt(pages);
}

/** Restores in place. Watchers and bitecs are told only of the entities that differ. */
export function restoreSnapshot(state: State, snapshot: Snapshot): void {
  const { registry, input } = state, { moment, population, stores } = pagedOf(snapshot);
  // First, since a value that no longer fits throws, and that must leave the world as it was.
  const wanted = new Map<Store, PagedStore>();
  for (const [type, saved] of stores) {
    const store = registry.store(type), { definition } = store;
    wanted.set(
      store,
      type === definition ? saved : pagedStore(migrate(wholeStore(type, saved), type, definition)),
    );
  }
  state.flush?.();
  state.tick = input.tick = snapshot.tick;
  state.rate = moment.rate;
  state.status = moment.status;
  state.random.state.set(moment.random);
  state.events = new Map([...moment.events].map(([type, list]) => [type, [...list]]));
  input.states = new Map(moment.actions);
  input.events = moment.inputs;
  registry.restoreEntities(population);

  for (const store of registry.stores) {
    const { pages = NO_PAGES, used = false } = wanted.get(store) ?? {};
    if (store.definition.kind === "component") restoreStore(registry, store, pages);
    else {
      if (store.used !== used) store.mark(0);
      store.used = used;
      restoreStore(registry, store, pages[0] ? pages : store.initialPages());
    }
  }
}
