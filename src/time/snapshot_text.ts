// The `snapshot` line of a save: JSON, keyed by component and field names.
import type { Definition } from "../core/component.ts";

import { GENERATION } from "../core/entity.ts";
import type { ActionState } from "../core/input.ts";
import type { StoreCopy } from "../core/migrate.ts";

import type { Schema } from "../core/schema.ts";
import type { Snapshot } from "../core/snapshot.ts";
import type { Status } from "../core/state.ts";
import type { Checkpoint } from "./checkpoints.ts";

/** A list in which `{ run, of }` stands for a value repeated. */
export type Packed = unknown[];

export interface SavedStore {
  readonly kind: "component" | "singleton";
  readonly presentation: boolean;
  readonly schema: Schema;
  readonly defaults: Record<string, never>;
  /** By id, from 0: 1 if it holds the component. */
  readonly has: Packed;
  /** For each field, the holders' values in order of id. */
  readonly values: Record<string, Packed>;
}

export interface Saved {
  readonly tick: number;
  readonly worldTick: number;
  readonly rate: number;
  readonly status: Status;
  readonly random: number[];
  readonly actions: Record<string, ActionState>;
  /** By id, from 1: how often it has been reused. */
  readonly generations: Packed;
  /** The free ids, in the order that they will be used. */
  readonly free: number[];
  readonly stores: Record<string, SavedStore>;
}

const SHORTEST_RUN = 5;

function pack(values: ArrayLike<unknown>): Packed {
  const packed: Packed = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (end < values.length && values[end] === values[start]) end++;
    if (end - start >= SHORTEST_RUN) packed.push({ run: end - start, of: values[start] });
    else for (let i = start; i < end; i++) packed.push(values[i]);
  }
  return packed;
}

function saveStore(
  { kind, presentation, schema, fields }: Definition,
  { has, columns }: StoreCopy,
): object {
  const ids: number[] = [], all = [...fields.values()];
  has.forEach((holds, id) => holds && ids.push(id));
  return {
    kind,
    presentation,
    schema,
    defaults: Object.fromEntries(all.map(({ name, decode, initial }) => [name, decode(initial)])),
    has: pack(has),
    values: Object.fromEntries(
      all.map((
        { name, decode, index },
      ) => [name, pack(ids.map((id) => decode(columns[index][id])))]),
    ),
  };
}

/** An autosave writes the same checkpoint many times. */
const written = new WeakMap<Snapshot, string>();

export function writeSnapshot({ tick, snapshot }: Checkpoint): string {
  const { rate, status, random, actions, population, stores } = snapshot.data;
  const text = written.get(snapshot) ?? JSON.stringify({
    tick,
    worldTick: snapshot.tick,
    rate,
    status,
    random: [...random],
    actions: Object.fromEntries(actions),
    generations: pack(
      population.handles.subarray(1).map((handle) => Math.floor(Math.abs(handle) / GENERATION)),
    ),
    free: population.free,
    stores: Object.fromEntries(
      [...stores].map(([definition, copy]) => [definition.name, saveStore(definition, copy)]),
    ),
  });
  written.set(snapshot, text);
  return text;
}
