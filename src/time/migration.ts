// A file's contents as plain data, for a game's `migrate` to edit.
import { define, type Definition } from "../core/component.ts";
import { describe, messageOf } from "../core/describe.ts";
import { type Entity, idOf } from "../core/entity.ts";
import type { StoreCopy } from "../core/store_copy.ts";
import { codecFor, createColumn, type FieldType, type Raw, sameRaw } from "../core/schema.ts";
import { standIn, type WholeData, wholeOf, WholeSnapshot } from "../core/whole_snapshot.ts";
import type { Checkpoint } from "./checkpoints.ts";
import { exactEncoder, holdersOf } from "./format/saved_columns.ts";

/** A save or a replay as plain data, by name. A game's `migrate` edits it in place. */
export interface SavedGame {
  /** The version of the rules that it plays by. */
  readonly version: number;
  /** Those that the game no longer has are dropped afterwards. */
  readonly settings: Record<string, unknown>;
  /** For each of the file's actions, the game's name for it. Delete one to drop its inputs. */
  readonly actions: Record<string, string>;
  /** Each component's values, by holder. A replay has none. */
  readonly components: Record<string, Map<Entity, Record<string, unknown>>>;
  /** Each singleton's values. A replay has none. */
  readonly singletons: Record<string, Record<string, unknown>>;
}

interface File {
  readonly version: number;
  readonly settings: Record<string, unknown>;
  /** The file's actions in order, with null for one that is dropped. */
  readonly names: readonly (string | null)[];
  readonly saved: Checkpoint | undefined;
  readonly migrated?: boolean;
}

type Row = Record<string, unknown>;
type Rows = Map<Entity, Row>;
type Stored = [Definition, StoreCopy];

function rowOf([{ fields }, { columns }]: Stored, id: number): Row {
  return Object.fromEntries([...fields.values()].map(({ name, decode, index }) => {
    const value = decode(columns[index][id]);
    return [name, Array.isArray(value) ? [...value] : value];
  }));
}

/** The type that the field had, if that still holds the values exactly, or else a roomy one. */
function typeFor(values: readonly unknown[], old: FieldType | undefined): FieldType {
  try {
    const encode = exactEncoder(old!, ""), { decode } = codecFor(old!, "");
    if (values.every((value) => sameRaw(decode(encode(value)) as Raw, value as Raw))) return old!;
  } catch {
    // It is a new field, or its values have changed their kind.
  }
  const scalar = (value: unknown): "text" | "bool" | "f64" =>
    typeof value === "string" ? "text" : typeof value === "boolean" ? "bool" : "f64";
  return Array.isArray(values[0]) ? { list: scalar(values.flat()[0]) } : scalar(values[0]);
}

/** A stand-in for edited rows, to be checked against the game's own definition like any other. */
function storeOf(
  kind: "component" | "singleton",
  name: string,
  rows: ReadonlyMap<number, Row>,
  old: Definition | undefined,
): Stored {
  const ids = [...rows.keys()], all = [...rows.values()];
  const schema: Record<string, FieldType> = {}, defaults: Record<string, never> = {};
  for (const key of new Set(all.flatMap(Object.keys))) {
    const before = old?.fields.get(key), type = before && old!.schema[key];
    schema[key] = typeFor(all.map((row) => row[key]), type);
    if (before && schema[key] === type) defaults[key] = before.decode(before.initial) as never;
  }
  const definition = define(kind, name, schema, { defaults, presentation: old?.presentation });
  const has = new Uint8Array(ids.reduce((most, id) => Math.max(most, id + 1), 0));
  for (const id of ids) has[id] = 1;
  const columns = [...definition.fields.values()].map((field) => {
    const column = createColumn(field, has.length);
    const encode = exactEncoder(schema[field.name], `${name}.${field.name}`);
    ids.forEach((id, i) => column[id] = encode(all[i][field.name]));
    return column;
  });
  return [standIn(definition), { has, columns, used: true }];
}

function sameStore([a, first]: Stored, [b, second]: Stored): boolean {
  const ids = holdersOf(first.has);
  return a.name === b.name && a.kind === b.kind && `${ids}` === `${holdersOf(second.has)}` &&
    (ids.length === 0 || a.fields.size === b.fields.size) &&
    ids.every((id) =>
      JSON.stringify(rowOf([a, first], id)) === JSON.stringify(rowOf([b, second], id))
    );
}

/** Lays a snapshot's stores out in `plain`, and returns a function that gathers them again. */
function layOut(
  { stores, population: { handles } }: WholeData,
  { components, singletons }: SavedGame,
): () => { stores: Map<Definition, StoreCopy>; changed: boolean } {
  const origins = new Map<object, Stored>(), unread = new Map<string, Stored>();
  for (const stored of stores) {
    const [{ name, kind }, { has }] = stored;
    if (kind === "singleton") {
      if (has[0]) origins.set(singletons[name] = rowOf(stored, 0), stored);
      continue;
    }
    // A million entities are turned into objects only if `migrate` asks for them.
    const set = (value: Rows): Rows => {
      unread.delete(name);
      return Object.defineProperty(components, name, { value, writable: true })[name];
    };
    const get = (): Rows => {
      const rows = new Map(holdersOf(has).map((id) => [handles[id] as Entity, rowOf(stored, id)]));
      origins.set(rows, stored);
      return set(rows);
    };
    unread.set(name, stored);
    Object.defineProperty(components, name, { get, set, enumerable: true, configurable: true });
  }

  function gather(kind: "component" | "singleton", name: string, data: Rows | Row): Stored {
    const rows = kind === "singleton" ? [[0, data as Row] as const] : [...data as Rows].map(
      ([entity, row]) => {
        if (entity > 0 && handles[idOf(entity)] === entity) return [idOf(entity), row] as const;
        throw new Error(`${name} is given to ${describe(entity)}, which is no entity of the save`);
      },
    );
    const origin = origins.get(data) ?? [...stores].find(([each]) => each.name === name);
    const edited = storeOf(kind, name, new Map(rows), origin?.[0]);
    return origin && sameStore(origin, edited) ? origin : edited;
  }

  return () => {
    const twice = Object.keys(singletons).find((name) => singletons[name] && components[name]);
    if (twice) throw new Error(`${twice} is both a component and a singleton: delete one`);
    const gathered = new Map([
      ...Object.keys(components).filter((name) => unread.has(name) || components[name])
        .map((name) => unread.get(name) ?? gather("component", name, components[name])),
      ...Object.keys(singletons).filter((name) => singletons[name])
        .map((name) => gather("singleton", name, singletons[name])),
    ]);
    const changed = gathered.size !== stores.size ||
      [...gathered.keys()].some((each) => !stores.has(each));
    return { stores: gathered, changed };
  };
}

/** The file as the game's `migrate` leaves it. */
export function migrateFile(
  rules: { migrate?(saved: SavedGame): void },
  fileName: string,
  file: File,
): File {
  if (!rules.migrate) return file;
  const { version, settings, saved } = file;
  const byName = <T>(): Record<string, T> => Object.create(null);
  const plain: SavedGame = {
    version,
    settings,
    actions: byName(),
    components: byName(),
    singletons: byName(),
  };
  for (const name of file.names) plain.actions[name!] = name!;
  try {
    const gather = saved && layOut(wholeOf(saved.snapshot), plain);
    rules.migrate(plain);
    const { actions: renamed } = plain, names = file.names.map((name) => renamed[name!] ?? null);
    if (!gather) return { version, settings: plain.settings, names, saved };
    const { stores, changed } = gather(), { actions, inputs } = wholeOf(saved.snapshot);
    const data = {
      ...wholeOf(saved.snapshot),
      stores,
      actions: new Map(
        [...actions].filter(([name]) => renamed[name]).map((
          [name, state],
        ) => [renamed[name], state]),
      ),
      inputs: inputs.filter(({ action }) => renamed[action])
        .map((event) => ({ ...event, action: renamed[event.action] })),
    };
    return {
      version,
      settings: plain.settings,
      names,
      saved: { tick: saved.tick, snapshot: new WholeSnapshot(saved.snapshot.tick, data) },
      migrated: changed || [...actions.keys()].some((name) => renamed[name] !== name),
    };
  } catch (cause) {
    throw new Error(`${fileName} cannot be migrated: ${messageOf(cause)}`, { cause });
  }
}
