import type { Definition } from "./component.ts";
import { copyEvents } from "./events.ts";
import type { ActionState, InputEvent } from "./input.ts";
import { nextDifference, NO_PAGES, PAGE } from "./pages.ts";
import type { Registry } from "./registry.ts";
import type { State, Status } from "./state.ts";
import type { Store } from "./store.ts";
import type { PagedStore, Pages } from "./store_copy.ts";

/** All of a world that is not kept by entity. */
export interface Moment {
  readonly rate: number;
  readonly status: Status;
  readonly random: Int32Array;
  readonly actions: ReadonlyMap<string, ActionState>;
  readonly inputs: readonly InputEvent[];
  readonly events: ReadonlyMap<Definition, readonly object[]>;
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
  /** @internal */
  readonly paged: PagedData;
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
  return { tick, paged: { moment, population: registry.entities.capture(), stores } };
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
  const { registry, input } = state, { moment, population, stores } = snapshot.paged;
  // First, since a value that no longer fits throws, and that must leave the world as it was.
  const wanted = new Map<Store, PagedStore>();
  for (const [type, saved] of stores) {
    const store = registry.store(type), { definition } = store;
    wanted.set(store, type === definition ? saved : type.saved!.pagesFor(definition, saved));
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
