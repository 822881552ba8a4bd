// The last tick's events in a save. No rule sees them again, but a picture or a test may.
import { declaredAs, decodeRow, define, type Definition, encodeRow } from "../../core/component.ts";
import type { Raw, Schema } from "../../core/schema.ts";
import { exactEncoder, loadColumn, saveColumn, type SavedColumn } from "./saved_columns.ts";

export interface SavedEvents {
  readonly name: string;
  readonly schema: Schema;
  readonly count: number;
  readonly values: Record<string, SavedColumn>;
}

type Event = Record<string, unknown>;

/** Built-in systems emit numbers unrounded, so each is kept whole, whatever its type. */
function widened(name: string, schema: Schema): Definition {
  const types = Object.entries(schema).map(([key, type]) => [
    key,
    typeof type === "string" && type !== "bool" && type !== "text" ? "f64" : type,
  ]);
  return define("event", name, Object.fromEntries(types));
}

export function saveEvents(events: ReadonlyMap<Definition, readonly object[]>): SavedEvents[] {
  const saved = new Map<string, SavedEvents>();
  for (const [{ name, schema }, list] of events) {
    if (list.length === 0) continue;
    const wide = widened(name, schema), places = [...list.keys()];
    const values = [...wide.fields.values()].map((field) => {
      const encode = exactEncoder(wide.schema[field.name], `${name}.${field.name}`);
      const column = list.map((event): Raw => encode((event as Event)[field.name]));
      return [field.name, saveColumn(wide, field, column, places)];
    });
    const entry = { name, schema, count: list.length, values: Object.fromEntries(values) };
    saved.set(name + JSON.stringify(schema), entry);
  }
  return [...saved.values()];
}

/** Each list goes to the event types of its name. One that the game has dropped is of no more use. */
export function loadEvents(saved: readonly SavedEvents[]): Map<Definition, object[]> {
  const events = new Map<Definition, object[]>();
  for (const { name, schema, count, values } of saved) {
    const wide = widened(name, schema), list = Array.from({ length: count }, (): Event => ({}));
    const places = [...list.keys()];
    for (const field of wide.fields.values()) {
      const column = loadColumn(wide, field, values[field.name], places, count);
      list.forEach((event, i) => event[field.name] = field.decode(column[i]));
    }
    for (const type of declaredAs(name).filter(({ kind }) => kind === "event")) {
      if (JSON.stringify(type.schema) === JSON.stringify(schema)) events.set(type, list);
      else if (!events.has(type)) {
        try {
          events.set(type, list.map((event) => decodeRow(type, encodeRow(type, event))));
        } catch {
          // It is another game's, or has changed its shape.
        }
      }
    }
  }
  return events;
}
