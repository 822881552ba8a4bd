import type { Registry } from "./registry.ts";
import { type Raw, sameRaw } from "./schema.ts";
import type { State } from "./state.ts";
import type { Store } from "./store.ts";

const LOW_SEED = 0x243f6a88, HIGH_SEED = 0x13198a2e;

/** A 64-bit running hash. It detects accidents; it is no defence against forgery. */
export class Hasher {
  #low = LOW_SEED;
  #high = HIGH_SEED;
  readonly #bytes = new DataView(new ArrayBuffer(8));

  #word(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1);
    const high = Math.imul(this.#high + word | 0, 0x85ebca6b);
    this.#low = (low ^ (low >>> 15)) + this.#high | 0;
    this.#high = high ^ (high >>> 13) ^ (low << 7);
  }

  reset(): this {
    this.#low = LOW_SEED;
    this.#high = HIGH_SEED;
    return this;
  }

  add(value: unknown): this {
    if (typeof value === "string") {
      this.#word(value.length);
      for (let i = 0; i < value.length; i++) this.#word(value.charCodeAt(i));
    } else if (Array.isArray(value)) {
      this.#word(value.length);
      for (const item of value) this.add(item);
    } else {
      this.#bytes.setFloat64(0, Number(value) + 0);
      this.#word(this.#bytes.getInt32(0));
      this.#word(this.#bytes.getInt32(4));
    }
    return this;
  }

  /** Writes the hash as two words. */
  finishInto(words: Int32Array, at: number): void {
    for (let round = 0; round < 3; round++) this.#word(round);
    words[at] = this.#high;
    words[at + 1] = this.#low;
  }

  /** Sixteen hex digits. */
  finish(): string {
    const words = new Int32Array(2);
    this.finishInto(words, 0);
    return Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
  }
}

export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : 1;
}

/** An empty store has no hash, so the result does not depend on which stores have been created. */
function hashStore(registry: Registry, store: Store): string | undefined {
  const hasher = new Hasher();
  const { has, definition } = store;
  let empty = true;
  for (let id = 1; id < has.length; id++) {
    if (!has[id]) continue;
    hasher.add(registry.entityOf(id));
    empty = false;
  }
  for (const field of store.fields.toSorted(byName)) {
    const column = store.columns[field.column];
    // An enum counts by name, so that a game can add names in any place.
    const isEnum = Array.isArray(definition.schema[field.name]);
    let named = false;
    for (let id = 0; id < has.length; id++) {
      const raw: Raw = column[id];
      if (!has[id] || sameRaw(raw, field.initial)) continue;
      if (!named) hasher.add(field.name);
      named = true;
      empty = false;
      hasher.add(id).add(isEnum ? field.decode(raw) : raw);
    }
  }
  return empty ? undefined : hasher.finish();
}

/** The hash of each piece of rule state, by name and in a fixed order. */
export function hashParts(state: State): Map<string, string> {
  const { tick, rate, status, random, input, registry } = state;
  const actions = [...input.states]
    .filter(([, { held, axis, point }]) => held || axis || point)
    .sort(([a], [b]) => a < b ? -1 : 1)
    .map((
      [name, { held, axis, point }],
    ) => [name, !!held, axis ?? 0, point ? [point.x, point.y] : []]);
  const parts = new Map([
    ["(clock)", new Hasher().add([tick, rate, status]).finish()],
    ["(random)", new Hasher().add([...random.state]).finish()],
    ["(input)", new Hasher().add(actions).finish()],
  ]);
  for (const store of registry.stores.toSorted((a, b) => byName(a.definition, b.definition))) {
    const hash = store.definition.presentation ? undefined : hashStore(registry, store);
    if (hash) parts.set(store.definition.name, hash);
  }
  return parts;
}

export function joinParts(parts: ReadonlyMap<string, string>): string {
  return new Hasher().add([...parts]).finish();
}
