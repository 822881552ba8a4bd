import { addComponent, removeComponent } from "bitecs";
import { Changes } from "./changes.ts";
import type { ComponentType, Definition } from "./component.ts";
import { type Entity, idOf } from "./entity.ts";
import type { Pages } from "./store_copy.ts";
import { Entities } from "./population.ts";
import type { Columns, Term } from "./query.ts";
import type { Schema } from "./schema.ts";
import { Selection } from "./selection.ts";
import { Store } from "./store.ts";

/** A component's columns as the engine reads them, by plain id. */
export type RawColumns<S extends Schema> = {
  readonly [K in keyof Columns<S>]: { readonly [id: number]: Columns<S>[K][keyof Columns<S>[K]] };
};

/** Selections by their terms, one term to a level, so that finding one allocates nothing. */
interface SelectionTree {
  readonly next: SelectionTree[];
  selection?: Selection;
}

const MODES = ["read", "write", "not"];
const modeOf = (term: Term): string => "mode" in term ? term.mode : "read";

/** One world's entities, stores and queries, on top of bitecs. */
export class Registry {
  readonly entities: Entities = new Entities();
  readonly #byDefinition = new Map<Definition, Store>();
  readonly #selections: SelectionTree = { next: [] };
  /** The queries whose columns are lent now. */
  readonly #loans: Selection[] = [];
  readonly stores: Store[] = [];
  /** Set while a cache is built. It throws for a store that the cache does not watch. */
  checkRead: ((store: Store) => void) | undefined;

  /** One more than the highest id in use. */
  get idLimit(): number {
    return this.entities.idLimit;
  }

  entityOf(id: number): Entity {
    return this.entities.handles[id] as Entity;
  }

  alive(entity: Entity): boolean {
    return entity > 0 && this.entities.handles[idOf(entity)] === entity;
  }

  store(definition: Definition): Store {
    const store = this.#byDefinition.get(definition) ?? this.#createStore(definition);
    this.checkRead?.(store);
    return store;
  }

  #createStore(definition: Definition): Store {
    QUADRILLE_DEV: if (!definition?.fields) {
      throw new TypeError("Expected a component or a singleton");
    }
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
    QUADRILLE_DEV: if (required.length === 0) {
      throw new Error("A query needs a component that is not in not()");
    }
    return new Selection(this.entities.ecs, required, stores("not"), stores("write"));
  }

  /** A new list of changes to these components, which its one reader drains. */
  watch(...components: readonly { readonly definition: Definition }[]): Changes {
    const changes = new Changes();
    for (const { definition } of components) this.store(definition).watchers.push(changes);
    for (const selection of this.#loans) selection.markWritten();
    return changes;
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

  destroy(id: number): void {
    for (const store of this.stores) if (store.holds(id)) this.#setMember(store, id, 0);
    this.entities.destroy(id);
  }

  attach(id: number, store: Store): void {
    if (store.holds(id)) return;
    store.reserve(id + 1);
    addComponent(this.entities.ecs, id, store);
    this.#setMember(store, id, 1);
  }

  detach(id: number, store: Store): void {
    if (!store.holds(id)) return;
    removeComponent(this.entities.ecs, id, store);
    this.#setMember(store, id, 0);
  }

  #setMember(store: Store, id: number, member: 0 | 1): void {
    store.has[id] = member;
    store.mark(id);
    for (const query of store.queries) query.touch(id);
  }

  /** Components are the caller's to restore. */
  restoreEntities(pages: Pages): void {
    this.entities.restore(pages, (id) => this.destroy(id), (id) => {
      for (const store of this.stores) if (store.holds(id)) store.mark(id);
    });
  }
}
