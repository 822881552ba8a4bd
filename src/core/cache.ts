import type { Changes } from "./changes.ts";
import type { ComponentType, Definition, Singleton } from "./component.ts";
import { describe } from "./describe.ts";
import type { Entity } from "./entity.ts";
import type { Not, Term } from "./query.ts";
import type { Schema, Values } from "./schema.ts";
import { derived, STATE } from "./state.ts";
import type { Store } from "./store.ts";
import type { World } from "./world.ts";

/** What a cache can be worked out from: a component, a singleton or a grid. */
export type CacheSource =
  | ComponentType
  | Singleton
  | ((world: World) => { readonly rows: readonly string[] });

/** An entity's values for each term that is not in `not`, in the terms' order. */
export type TermValues<T extends readonly unknown[]> = T extends
  readonly [infer First, ...infer Rest] ? First extends Not ? TermValues<Rest>
  : First extends ComponentType<infer S> ? [Values<S>, ...TermValues<Rest>]
  : never
  : [];

/**
 * Keeps a cache one entity at a time. An entity that changes is removed and then added. The order
 * of the calls, and how often they are made, must make no difference to what the cache answers.
 */
export interface CacheSteps<Value, T extends readonly Term[]> {
  /** The cache of no entities. */
  create(): Value;
  /** Puts in an entity that matches. */
  add(cache: Value, entity: Entity, ...values: TermValues<T>): void;
  /** Undoes an `add`, and is given the same values. The entity may be gone by now. */
  remove(cache: Value, entity: Entity, ...values: TermValues<T>): void;
}

/**
 * Declares a value that is worked out from a world, and kept until one of `sources` changes. Call
 * the result with a world to get that world's value, up to date however the change came about.
 * `build` may read only its sources, and must not write.
 */
export function defineCache<Value>(
  sources: readonly CacheSource[],
  build: (world: World) => Value,
): (world: World) => Value;
/** Declares a cache of the entities that match `terms`, which costs only those that change. */
export function defineCache<Value, const T extends readonly Term[]>(
  terms: T,
  steps: CacheSteps<Value, T>,
): (world: World) => Value;
export function defineCache<Value>(
  sources: readonly (CacheSource | Term)[],
  how: ((world: World) => Value) | CacheSteps<Value, readonly Term[]>,
): (world: World) => Value {
  const whole = typeof how === "function";
  if (!whole && ![how?.create, how?.add, how?.remove].every((step) => typeof step === "function")) {
    throw new TypeError("A cache needs a function that builds it, or create, add and remove");
  }
  const definitions = sources.map((source) => {
    const { definition } = (source ?? {}) as { definition?: Definition };
    const kind: string | undefined = definition?.kind;
    if (kind === "component" || (whole && kind === "singleton")) return definition!;
    const allowed = whole ? "components, singletons and grids" : "components";
    throw new TypeError(
      `This cache can watch ${allowed}, not ${definition?.name ?? describe(source)}`,
    );
  });

  function open(world: World): () => Value {
    const state = world[STATE], { registry } = state;
    const stores = definitions.map((definition) => registry.store(definition));
    const changes = registry.watch(...stores);
    const refresh = whole
      ? rebuilder(world, stores, changes, how)
      : updater(world, sources as readonly Term[], changes, how);
    let value: Value;
    return () => {
      for (const store of stores) {
        // If another cache is being built from this one, it must watch these sources too.
        registry.checkRead?.(store);
        // A system's read marks a singleton as used, and that must not depend on a rebuild.
        if (state.system >= 0) store.use();
      }
      // Revision 1: a loop's writes are noted only once it is over.
      if (world.revision === 1 && state.loans > 0) changes.everything = true;
      if (!changes.any) return value;
      try {
        return value = refresh();
      } catch (error) {
        changes.everything = true;
        throw error;
      }
    };
  }
  return (world) => derived(world, open)();
}

/** {@link CacheSteps} for terms that are not known until it runs. */
interface AnySteps<Value> {
  create(): Value;
  add(cache: Value, entity: Entity, ...values: Values<Schema>[]): void;
  remove(cache: Value, entity: Entity, ...values: Values<Schema>[]): void;
}

/** Returns a function that calls `build`, and refuses the slips that would leave its result stale. */
function rebuilder<Value>(
  world: World,
  stores: readonly Store[],
  changes: Changes,
  build: (world: World) => Value,
): () => Value {
  const { registry, random } = world[STATE];
  function checkRead(store: Store): void {
    if (stores.includes(store)) return;
    throw new Error(`A cache uses ${store.definition.name}: list it among the cache's sources`);
  }
  return () => {
    const outer = registry.checkRead, chance = random.state.join();
    changes.clear();
    const loops = changes.bulk.length;
    registry.checkRead = checkRead;
    try {
      const value = build(world);
      const wrote = changes.single.size > 0 || changes.bulk.length > loops;
      if (!wrote && random.state.join() === chance) return value;
      throw new Error("A cache must not change the world or use world.random");
    } finally {
      registry.checkRead = outer;
    }
  };
}

/** Returns a function that takes each changed entity out of the cache, and puts it in again. */
function updater<Value>(
  world: World,
  terms: readonly Term[],
  changes: Changes,
  steps: AnySteps<Value>,
): () => Value {
  const { registry } = world[STATE], selection = registry.select(terms);
  /** By id: what `add` was given, to give to `remove`. */
  const added = new Map<number, [Entity, ...Values<Schema>[]]>();
  let value: Value;

  function update(id: number): void {
    const old = added.get(id);
    if (old) steps.remove(value, ...old);
    if (!selection.matches(id)) return void added.delete(id);
    const entity = registry.entityOf(id), values = selection.required.map((of) => of.values(id));
    added.set(id, [entity, ...values]);
    steps.add(value, entity, ...values);
  }

  return () => {
    if (changes.everything) {
      added.clear();
      value = steps.create();
      selection.ids.forEach(update);
      changes.clear();
    } else changes.drain(update);
    return value;
  };
}
