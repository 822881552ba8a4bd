import { define, type Definition } from "../../core/component.ts";
import { checkInteger, unknownName } from "../../core/describe.ts";
import { GENERATION } from "../../core/entity.ts";
import { type ActionState, InputState } from "../../core/input.ts";
import type { StoreCopy } from "../../core/store_copy.ts";
import { MAX_ENTITIES, type Population } from "../../core/population.ts";
import { codecFor } from "../../core/schema.ts";
import { standIn, WholeSnapshot } from "../../core/whole_snapshot.ts";
import type { Checkpoint } from "../checkpoints.ts";
import {
  checkMemory,
  holdersOf,
  loadColumn,
  memoryOf,
  unpack,
  unpackedLength,
} from "./saved_columns.ts";
import { loadEvents } from "./saved_events.ts";
import type { Saved, SavedStore } from "./snapshot_text.ts";

function loadPopulation({ generations, free }: Saved): Population {
  const handles = Float64Array.from(
    [0, ...unpack(generations, MAX_ENTITIES)],
    (generation, id) => id + GENERATION * checkInteger("A generation", generation, 0, 2 ** 28),
  );
  for (const id of free) {
    if (!(handles[checkInteger("A free id", id, 1, handles.length - 1)] > 0)) {
      throw new Error(`Id ${id} is free twice`);
    }
    handles[id] *= -1;
  }
  return { handles, free };
}

function loadStore(
  name: string,
  saved: SavedStore,
  { handles }: Population,
): [Definition, StoreCopy] {
  const { kind, schema, defaults, presentation } = saved;
  if (kind !== "component" && kind !== "singleton") {
    throw unknownName("kind", kind, ["component", "singleton"]);
  }
  const definition = standIn(define(kind, name, schema, { defaults, presentation }));
  const has = Uint8Array.from(
    unpack(saved.has, kind === "singleton" ? 1 : handles.length),
    (holds) => holds ? 1 : 0,
  );
  const ids = holdersOf(has);
  if (kind === "component" && ids.some((id) => !(handles[id] > 0))) {
    throw new Error(`${name} is held by a dead entity`);
  }
  const columns = [...definition.fields.values()].map((field) =>
    loadColumn(definition, field, saved.values[field.name], ids, has.length)
  );
  return [definition, { has, columns, used: true }];
}

/** Passed through real input handling, so that it is checked in the same way. */
function loadActions(saved: Saved["actions"]): Map<string, ActionState> {
  const input = new InputState(Object.keys(saved));
  for (const [action, { held, pressedAt, axis, point }] of Object.entries(saved)) {
    if (held || pressedAt) {
      input.apply(
        [{ action, type: "press" }],
        checkInteger("A press's tick", pressedAt ?? 0, 0, Number.MAX_SAFE_INTEGER),
      );
    }
    if (!held) input.apply([{ action, type: "release" }], 0);
    if (axis) input.apply([{ action, type: "axis", value: axis }], 0);
    if (point) input.apply([{ action, type: "point", x: point.x, y: point.y }], 0);
  }
  return input.states;
}

export function readSnapshot(text: string, lastTick: number): Checkpoint {
  const saved: Saved = JSON.parse(text),
    { rate, status, inputs = [], events = [] } = saved,
    stores = Object.entries(saved.stores);
  checkMemory([
    ...stores.map(([, { has, schema }]) => memoryOf(schema, unpackedLength(has))),
    ...events.map(({ schema, count }) => memoryOf(schema, count, true)),
  ]);
  codecFor(["playing", "won", "lost"], "The status").encode(status);
  if (!(rate > 0 && rate <= 1000)) {
    throw new RangeError("The rate must be above 0 and at most 1000");
  }
  const population = loadPopulation(saved);
  const input = new InputState(Object.keys(saved.actions));
  const data = {
    rate,
    status,
    random: new Int32Array(4).map((_, i) =>
      checkInteger("The random state", saved.random[i], -(2 ** 31), 2 ** 31)
    ),
    actions: loadActions(saved.actions),
    inputs: inputs.map((event) => input.normalize(event)),
    events: loadEvents(events),
    population,
    stores: new Map(stores.map(([name, store]) => loadStore(name, store, population))),
  };
  const tick = checkInteger("Its tick", saved.tick, 0, lastTick);
  return {
    tick,
    snapshot: new WholeSnapshot(
      checkInteger("The world's tick", saved.worldTick, 0, 2 ** 52),
      data,
    ),
  };
}
