import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  removeComponent,
  removeEntity,
} from "bitecs";
import { withRoom } from "./arrays.ts";
import { Changes } from "./changes.ts";
import type { ComponentType, Definition } from "./component.ts";
import { type Entity, GENERATION, idOf } from "./entity.ts";
import type { Columns, Term } from "./query.ts";
import type { Schema } from "./schema.ts";
import { Selection } from "./selection.ts";
import { Store } from "./store.ts";

/** The most entities that can be alive at once: the renderer's tables hold no more. */
export const MAX_ENTITIES = 2_000_000;

/** A component's columns as the engine reads them, by plain id. */
export type RawColumns<S extends Schema> = {
  readonly [K in keyof Columns<S>]: { readonly [id: number]: Columns<S>[K][keyof Columns<S>[K]] };
};

/** Which entities exist, and the state needed to hand out the same handles again. */
export interface Population {
  readonly handles: Float64Array;
  readonly free: readonly number[];
}

/** Selections by their terms, one term to a level, so that finding one allocates nothing. */
interface SelectionTree {
  readonly next: SelectionTree[];
  selection?: Selection;
}

const MODES = ["read", "write", "not"];
const modeOf = (term: Term): string => "mode" in term ? term.mode : "read";

/** One world's entities, stores and queries, on top of bitecs. */
export class Registry {
  readonly #index = createEntityIndex();
  readonly #ecs = createWorld(this.#index);
  /** By id: the live handle, or minus the last handle of a free id. */
  #handles = new Float64Array(64);
  readonly #byDefinition = new Map<Definition, Store>();
  readonly #selections: SelectionTree = { next: [] };
  readonly #entityWatchers: Changes[] = [];
  /** The queries whose columns are lent now. */
  readonly #loans: Selection[] = [];
  readonly stores: Store[] = [];
  /** Set while a cache is built. It throws for a store that the cache does not watch. */
  checkRead: ((store: Store) => void) | undefined;

  /** One more than the highest id in use. */
  get idLimit(): number {
    return this.#index.maxId + 1;
  }

  entityOf(id: number): Entity {
    return this.#handles[id] as Entity;
  }

  alive(entity: Entity): boolean {
    return entity > 0 && this.#handles[idOf(entity)] === entity;
  }

  store(definition: Definition): Store {
    const store = this.#byDefinition.get(definition) ?? this.#createStore(definition);
    this.checkRead?.(store);
    return store;
  }

  #createStore(definition: Definition): Store {
    if (!definition?.fields) throw new TypeError("Expected a component or a singleton");
    let store = this.stores.find((other) => other.definition.name === definition.name);
    if (!store) this.stores.push(store = new Store(definition, this.stores.length));
    else if (definition.saved) return store;
    else if (store.definition.saved) store.redefine(definition);
    else throw new Error(`Two components or singletons are named "${definition.name}": rename one`);
    this.#byDefinition.set(definition, store);
    return store;
  }

  /** The object stays the same, but its arrays are replaced when the store grows. */
  columns<S extends Schema>(component: ComponentType<S>): RawColumns<S> {
    return this.store(component.definition).columns as unknown as RawColumns<S>;
  }

  select(terms: readonly Term[]): Selection {
    let node = this.#selections;
    for (const term of terms) {
      const key = this.store(term.definition).index * MODES.length + MODES.indexOf(modeOf(term));
      node = node.next[key] ??= { next: [] };
    }
    return node.selection ??= this.#createSelection(terms);
  }

  #createSelection(terms: readonly Term[]): Selection {
    const stores = (...modes: string[]): Store[] =>
      terms.filter((term) => modes.includes(modeOf(term))).map((term) =>
        this.store(term.definition)
      );
    const required = stores("read", "write");
    if (required.length === 0) throw new Error("A query needs a component that is not in not()");
    return new Selection(this.#ecs, required, stores("not"), stores("write"));
  }

  /** A new list of changes to these components, which its one reader drains. */
  watch(...components: readonly { readonly definition: Definition }[]): Changes {
    const changes = new Changes();
    for (const { definition } of components) this.store(definition).watchers.push(changes);
    for (const selection of this.#loans) selection.markWritten();
    return changes;
  }

  /** A new list of the ids that were taken or freed. */
  watchEntities(): Changes {
    const changes = new Changes();
    this.#entityWatchers.push(changes);
    return changes;
  }

  /** A number that orders a free id among the others, or -1 for a live one. */
  placeAmongFree(id: number): number {
    return this.#handles[id] > 0 ? -1 : this.#index.sparse[id];
  }

  /** Until {@link endLoan}, watchers take all that the query may write as written. */
  beginLoan(selection: Selection): void {
    this.#loans.push(selection);
    selection.loans++;
    selection.markWritten();
  }

  endLoan(): void {
    this.#loans.pop()!.loans--;
  }

  create(): number {
    if (this.#index.aliveCount >= MAX_ENTITIES) {
      throw new RangeError(`A world holds at most ${MAX_ENTITIES} entities: despawn some`);
    }
    const id = addEntity(this.#ecs);
    this.#handles = withRoom(this.#handles, id + 1);
    this.#handles[id] = this.#handles[id] === 0 ? id : GENERATION - this.#handles[id];
    for (const { single } of this.#entityWatchers) single.add(id);
    return id;
  }

  destroy(id: number): void {
    for (const store of this.stores) if (store.holds(id)) this.#setMember(store, id, 0);
    removeEntity(this.#ecs, id);
    this.#handles[id] = -this.#handles[id];
    for (const { single } of this.#entityWatchers) single.add(id);
  }

  attach(id: number, store: Store): void {
    if (store.holds(id)) return;
    store.reserve(id + 1);
    addComponent(this.#ecs, id, store);
    this.#setMember(store, id, 1);
  }

  detach(id: number, store: Store): void {
    if (!store.holds(id)) return;
    removeComponent(this.#ecs, id, store);
    this.#setMember(store, id, 0);
  }

  #setMember(store: Store, id: number, member: 0 | 1): void {
    store.has[id] = member;
    store.mark(id);
    for (const query of store.queries) query.touch(id);
  }

  savePopulation(): Population {
    const { dense, aliveCount } = this.#index;
    return { handles: this.#handles.slice(0, this.idLimit), free: dense.slice(aliveCount) };
  }

  /** Leaves alone the ids that are alive in both states. The caller restores their components. */
  restorePopulation({ handles, free }: Population): void {
    for (let id = 1; id < this.idLimit; id++) {
      if (this.#handles[id] > 0 && !(handles[id] > 0)) this.destroy(id);
    }
    // bitecs has no way to ask for an id, so its index is laid out to hand over the right ones.
    const index = this.#index;
    const place = (id: number): void => void (index.sparse[id] = index.dense.push(id) - 1);
    index.dense.length = index.aliveCount;
    for (let id = 1; id < handles.length; id++) {
      if (handles[id] > 0 && !(this.#handles[id] > 0)) place(id);
    }
    while (index.aliveCount < index.dense.length) addEntity(this.#ecs);
    free.forEach(place);
    index.maxId = handles.length - 1;
    this.#handles = withRoom(this.#handles, handles.length).fill(0, handles.length);
    this.#handles.set(handles);
    for (const changes of this.#entityWatchers) changes.everything = true;
  }
}
