// The `snapshot` line of a save: JSON, keyed by component and field names.
import type { Definition } from "../../core/component.ts";
import { GENERATION } from "../../core/entity.ts";
import type { ActionState, InputEvent } from "../../core/input.ts";
import { holdsValues } from "../../core/migrate.ts";
import type { StoreCopy } from "../../core/store_copy.ts";
import type { Schema } from "../../core/schema.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import type { Status } from "../../core/state.ts";
import { wholeOf } from "../../core/whole_snapshot.ts";
import type { Checkpoint } from "../checkpoints.ts";
import { toJson } from "./json.ts";
import {
  checkMemory,
  holdersOf,
  memoryOf,
  pack,
  type Packed,
  saveColumn,
  type SavedColumn,
} from "./saved_columns.ts";
import { type SavedEvents, saveEvents } from "./saved_events.ts";

export interface SavedStore {
  readonly kind: "component" | "singleton";
  readonly presentation: boolean;
  readonly schema: Schema;
  readonly defaults: Record<string, never>;
  /** By id, from 0: 1 if it holds the component. */
  readonly has: Packed;
  /** For each field, the holders' values in order of id. */
  readonly values: Record<string, SavedColumn>;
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
  /** The last tick's input events and events. Format 1 has neither. */
  readonly inputs?: readonly InputEvent[];
  readonly events?: readonly SavedEvents[];
}

function saveStore(definition: Definition, { has, columns }: StoreCopy): object {
  const { kind, presentation, schema, fields } = definition;
  const ids = holdersOf(has), all = [...fields.values()];
  return {
    kind,
    presentation,
    schema,
    defaults: Object.fromEntries(all.map(({ name, decode, initial }) => [name, decode(initial)])),
    has: pack(has),
    values: Object.fromEntries(
      all.map((field) => [field.name, saveColumn(definition, field, columns[field.index], ids)]),
    ),
  };
}

/** An autosave writes the same checkpoint many times. */
const written = new WeakMap<Snapshot, string>();

export function writeSnapshot({ tick, snapshot }: Checkpoint): string {
  if (written.has(snapshot)) return written.get(snapshot)!;
  const { rate, status, random, actions, inputs, events, population, stores: all } = wholeOf(
    snapshot,
  );
  const stores = [...all].filter(([{ fields }, copy]) =>
    copy.used !== false || [...fields.values()].some((field) => holdsValues(copy, field))
  );
  const savedEvents = saveEvents(events);
  checkMemory([
    ...stores.map(([{ schema }, { has }]) => memoryOf(schema, has.length)),
    ...savedEvents.map(({ schema, count }) => memoryOf(schema, count, true)),
  ]);
  const text = toJson({
    tick,
    worldTick: snapshot.tick,
    rate,
    status,
    random: [...random],
    actions: Object.fromEntries(actions),
    inputs,
    events: savedEvents,
    generations: pack(
      population.handles.subarray(1).map((handle) => Math.floor(Math.abs(handle) / GENERATION)),
    ),
    free: population.free,
    stores: Object.fromEntries(
      stores.map(([definition, copy]) => [definition.name, saveStore(definition, copy)]),
    ),
  }, "snapshot");
  written.set(snapshot, text);
  return text;
}
