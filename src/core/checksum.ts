import { withRoom } from "./arrays.ts";
import type { Changes } from "./changes.ts";
import { byName, Hasher, joinParts } from "./hash.ts";
import type { Registry } from "./registry.ts";
import { derived, STATE } from "./state.ts";
import type { Store } from "./store.ts";
import type { World } from "./world.ts";

/** The sum of one hash for each id. A changed id is taken out and put in again, and the rest stay. */
class RowSum {
  #words = new Int32Array(0);
  readonly #total = new Int32Array(2);
  readonly #hasher = new Hasher();

  /** `addRow` feeds an id's data to the hasher, or returns false if it has none. */
  constructor(
    private readonly changes: Changes,
    private readonly addRow: (id: number, hasher: Hasher) => boolean,
  ) {}

  /** `undefined` if no id has data. */
  read(idLimit: number): number[] | undefined {
    if (this.changes.everything) {
      this.#words.fill(0);
      this.#total.fill(0);
      for (let id = 0; id < idLimit; id++) this.#update(id);
      this.changes.clear();
    } else this.changes.drain(this.#update);
    return this.#total[0] || this.#total[1] ? [...this.#total] : undefined;
  }

  readonly #update = (id: number): void => {
    const words = this.#words = withRoom(this.#words, 2 * id + 2), hasher = this.#hasher;
    this.#total[0] -= words[2 * id];
    this.#total[1] -= words[2 * id + 1];
    if (this.addRow(id, hasher.reset().add(id))) hasher.finishInto(words, 2 * id);
    else words[2 * id] = words[2 * id + 1] = 0;
    this.#total[0] += words[2 * id];
    this.#total[1] += words[2 * id + 1];
  };
}

/** Unlike `hash()`, this tells -0 from 0, as a division by it does. */
const exact = (value: unknown): unknown => Object.is(value, -0) ? "-0" : value;

function sumStore(registry: Registry, store: Store): () => string | undefined {
  const { definition } = store, fields = store.fields.toSorted(byName);
  // An enum counts by name, so that the order of its names does not matter.
  const readers = fields.map(({ name, decode }) =>
    Array.isArray(definition.schema[name]) ? decode : exact
  );
  const defaults = fields.map(({ name, initial }, i) => [name, readers[i](initial)]);
  const sum = new RowSum(registry.watch(store), (id, hasher) => {
    if (!store.used || !store.holds(id)) return false;
    for (let i = 0; i < fields.length; i++) {
      hasher.add(readers[i](store.columns[fields[i].column][id]));
    }
    return true;
  });
  return () => {
    const rows = sum.read(registry.idLimit);
    return rows && new Hasher().add(defaults).add(rows).finish();
  };
}

function trackParts(world: World): () => Map<string, string> {
  const state = world[STATE], { registry, input, random } = state, { field } = world;
  const stores = new Map<unknown, () => string | undefined>();
  const entities = new RowSum(registry.entities.watch(), (id, hasher) => {
    if (id === 0 || id >= registry.idLimit) return false;
    hasher.add(registry.entityOf(id)).add(registry.entities.places[id]);
    return true;
  });
  const fixed = [
    [world.version, world.revision],
    [field.width, field.height, field.crossing, Object.values(field.open)],
  ];

  return () => {
    const actions = input.actions.toSorted().flatMap((name) => {
      const { held = false, pressedAt = 0, axis = 0, point } = input.states.get(name) ?? {};
      if (!held && !pressedAt && !axis && !point) return [];
      return [[name, held, pressedAt, axis, point ? [point.x, point.y] : []]];
    });
    const parts = new Map(
      Object.entries({
        "(rules)": fixed,
        "(clock)": [state.tick, state.rate, state.status],
        "(random)": [...random.state],
        "(input)": actions,
        "(entities)": entities.read(registry.idLimit) ?? [],
      }).map(([name, values]) => [name, new Hasher().add(values).finish()]),
    );
    for (const store of registry.stores.toSorted((a, b) => byName(a.definition, b.definition))) {
      const { definition } = store;
      if (definition.presentation) continue;
      if (!stores.has(definition)) stores.set(definition, sumStore(registry, store));
      const sum = stores.get(definition)!();
      if (sum) parts.set(definition.name, sum);
    }
    return parts;
  };
}

/** The checksum of each component and singleton, and of the world's own parts in brackets. */
export function checksumParts(world: World): Map<string, string> {
  return derived(world, trackParts)();
}

/**
 * A fingerprint of all in a world that can affect its future. Beyond `hash()`, it covers the order
 * of free ids, the ages of presses and values at their default. After the first call it costs only
 * what has changed. It may differ between releases and versions of a game: compare it, never pin it.
 */
export function checksum(world: World): string {
  return joinParts(checksumParts(world));
}
