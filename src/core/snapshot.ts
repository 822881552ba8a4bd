import type { Definition } from "./component.ts";
import type { ActionState, InputEvent } from "./input.ts";
import { migrate, type StoreCopy } from "./migrate.ts";
import type { Population } from "./registry.ts";
import type { State, Status } from "./state.ts";
import { copyColumn, type Store } from "./store.ts";

/** A world at one moment. It can be restored any number of times, into any world of its game. */
export interface Snapshot {
  readonly tick: number;
  /** @internal */
  readonly data: {
    readonly rate: number;
    readonly status: Status;
    readonly random: Int32Array;
    readonly actions: ReadonlyMap<string, ActionState>;
    readonly inputs: readonly InputEvent[];
    readonly events: ReadonlyMap<Definition, readonly object[]>;
    readonly population: Population;
    readonly stores: ReadonlyMap<Definition, StoreCopy>;
  };
}

function copyEvents(events: ReadonlyMap<Definition, readonly object[]>): Map<Definition, object[]> {
  return new Map([...events].map(([type, list]) => [type, [...list]]));
}

function copyStore(store: Store): StoreCopy {
  const length = store.has.lastIndexOf(1) + 1;
  return {
    used: store.used,
    has: store.has.slice(0, length),
    columns: store.fields.map((field) => store.columns[field.column].slice(0, length)),
  };
}

export function takeSnapshot(state: State): Snapshot {
  const { tick, rate, status, registry, random, input } = state;
  return {
    tick,
    data: {
      rate,
      status,
      random: random.state.slice(),
      actions: new Map(input.states),
      inputs: input.events,
      events: copyEvents(state.events),
      population: registry.savePopulation(),
      stores: new Map(registry.stores.map((store) => [store.definition, copyStore(store)])),
    },
  };
}

/** Restores in place: bitecs is told only of the entities whose components differ. */
export function restoreSnapshot(state: State, { tick, data }: Snapshot): void {
  const { registry, input } = state;
  const copies = new Map([...data.stores].map(([type, copy]) => {
    const store = registry.store(type);
    return [store, { ...migrate(copy, type, store.definition), used: copy.used ?? true }];
  }));
  state.tick = input.tick = tick;
  state.rate = data.rate;
  state.status = data.status;
  state.random.state.set(data.random);
  state.events = copyEvents(data.events);
  input.states = new Map(data.actions);
  input.events = data.inputs;
  registry.restorePopulation(data.population);

  for (const store of registry.stores) {
    const copy = copies.get(store);
    if (store.definition.kind === "singleton") {
      store.resetSingleton();
      store.used = copy?.used ?? false;
    } else {
      const wanted = copy?.has ?? new Uint8Array(0);
      store.reserve(wanted.length);
      const has = store.has;
      for (let id = 1; id < wanted.length; id++) {
        if (has[id] === wanted[id]) continue;
        if (wanted[id]) registry.attach(id, store);
        else registry.detach(id, store);
      }
      for (let id = wanted.length; id < has.length; id++) if (has[id]) registry.detach(id, store);
    }
    copy?.columns.forEach((column, i) => copyColumn(column, store.columns[store.fields[i].column]));
    for (const changes of store.watchers) changes.everything = true;
  }
}
