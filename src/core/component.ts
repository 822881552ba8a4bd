import { describe, unknownName } from "./describe.ts";
import { type Codec, codecFor, type Raw, type Schema, type Values } from "./schema.ts";
import type { PagedStore, StoreCopy } from "./store_copy.ts";

export interface FieldLayout extends Codec {
  readonly name: string;
  readonly index: number;
  /** The raw column's name. Cells are stored as units, and the name says so. */
  readonly column: string;
  readonly initial: Raw;
  readonly inCells: boolean;
}

type Kind = "component" | "singleton" | "event";

/** What the engine knows of a component, a singleton or an event. */
export interface Definition<S extends Schema = Schema, K extends Kind = Kind> {
  /** @internal */
  readonly kind: K;
  readonly name: string;
  readonly schema: S;
  /** @internal */
  readonly presentation: boolean;
  /** @internal Read from a save; it stands in until the game uses its own of the same name. */
  readonly saved?: Handover;
  /** @internal */
  readonly fields: ReadonlyMap<string, FieldLayout>;
}

/** @internal How data that was read from a save moves over to the game's own definition of it. */
export interface Handover {
  columnsFor(own: Definition, copy: StoreCopy): StoreCopy;
  pagesFor(own: Definition, store: PagedStore): PagedStore;
}

/** A component with its values, ready for `world.spawn` or `world.add`. */
export interface Part {
  /** @internal */
  readonly of: Definition;
  /** @internal */
  readonly row: readonly Raw[];
  /** @internal The values that revision 1 gave this part, where they were others. */
  readonly firstRevisionRow?: readonly Raw[];
}

/** Names a component to the world. */
export interface ComponentType<S extends Schema = Schema> {
  readonly definition: Definition<S, "component">;
}

/** A kind of data that entities hold. Call it to make a {@link Part}. */
export interface Component<S extends Schema = Schema> extends ComponentType<S> {
  (values?: Partial<Values<S>>): Part;
}

/** Data that each world holds once, such as the score. */
export interface Singleton<S extends Schema = Schema> {
  readonly definition: Definition<S, "singleton">;
}

/** A kind of message from one system to those after it in the same tick. */
export interface EventType<S extends Schema = Schema> {
  readonly definition: Definition<S, "event">;
}

/** Options of {@link defineComponent} and {@link defineSingleton}. */
export interface DataOptions<S extends Schema> {
  /** Starting values. Otherwise 0, false, empty text, no entity, the first name or an empty list. */
  readonly defaults?: Partial<Values<S>>;
  /** True for data that only affects looks. It is saved, but left out of the hash. */
  readonly presentation?: boolean;
}

const NAME = /^[A-Za-z]\w*$/;

export function define<S extends Schema, K extends Kind>(
  kind: K,
  name: string,
  schema: S,
  { defaults = {}, presentation = false }: DataOptions<S> = {},
): Definition<S, K> {
  for (const each of [name, ...Object.keys(schema)]) {
    if (typeof each !== "string" || !NAME.test(each)) {
      throw new Error(`${describe(each)} cannot name a ${kind} or a field: use letters and digits`);
    }
  }
  const fields = new Map<string, FieldLayout>();
  for (const [key, type] of Object.entries(schema)) {
    const codec = codecFor(type, `${name}.${key}`);
    const { zero, encode, decode, array } = codec, inCells = type === "cells";
    const column = inCells ? `${key}Units` : key;
    if (column !== key && column in schema) {
      throw new Error(`${name}.${column} clashes with the raw column of ${name}.${key}: rename it`);
    }
    const initial = Object.hasOwn(defaults, key) ? codec.encode(defaults[key]) : codec.zero;
    fields.set(key, {
      zero,
      encode,
      decode,
      array,
      name: key,
      index: fields.size,
      column,
      initial,
      inCells,
    });
  }
  const definition = { kind, name, schema, presentation, fields };
  for (const key in defaults) fieldOf(definition, key);
  return definition;
}

/** Bounds the list in a program that declares one name again and again. */
const MAX_NAMESAKES = 64;
const declared = new Map<string, Definition[]>();

/** What this program has declared under a name. Games list no components, and a save has only names. */
export function declaredAs(name: string): readonly Definition[] {
  return declared.get(name) ?? [];
}

function declare<D extends Definition>(definition: D): D {
  declared.set(definition.name, [...declaredAs(definition.name), definition].slice(-MAX_NAMESAKES));
  return definition;
}

export function fieldOf(definition: Definition, name: string): FieldLayout {
  const field = definition.fields.get(name);
  if (!field) throw unknownName(`${definition.name} field`, name, definition.fields.keys());
  return field;
}

export function checkValuesObject({ name }: Definition, values: unknown): void {
  if (typeof values === "object" && values !== null) return;
  throw new TypeError(`${name} takes an object of fields, not ${describe(values)}`);
}

/** Checks `values` and lays them over the defaults. */
export function encodeRow(definition: Definition, values: object): Raw[] {
  checkValuesObject(definition, values);
  const row: Raw[] = [];
  for (const field of definition.fields.values()) row.push(field.initial);
  for (const name in values) {
    const field = fieldOf(definition, name);
    const value = (values as Record<string, unknown>)[name];
    if (value !== undefined) row[field.index] = field.encode(value);
  }
  return row;
}

export function decodeRow<S extends Schema>(definition: Definition<S>, row: Raw[]): Values<S> {
  const values: Record<string, unknown> = {};
  for (const field of definition.fields.values()) {
    values[field.name] = field.decode(row[field.index]);
  }
  return values as Values<S>;
}

/** Declares a component. The name identifies it in hashes and saves, so keep it stable. */
export function defineComponent<const S extends Schema = Record<never, never>>(
  name: string,
  schema: S = {} as S,
  options?: DataOptions<NoInfer<S>>,
): Component<S> {
  const definition = declare(define("component", name, schema, options));
  const part = (values: object = {}): Part => ({
    of: definition,
    row: encodeRow(definition, values),
  });
  return Object.assign(part, { definition });
}

/** Declares data that each world holds once. It starts at its defaults. */
export function defineSingleton<const S extends Schema>(
  name: string,
  schema: S,
  options?: DataOptions<NoInfer<S>>,
): Singleton<S> {
  return { definition: declare(define("singleton", name, schema, options)) };
}

/** Declares an event, for `world.emit` and `world.events`. */
export function defineEvent<const S extends Schema = Record<never, never>>(
  name: string,
  schema: S = {} as S,
): EventType<S> {
  return { definition: declare(define("event", name, schema)) };
}
