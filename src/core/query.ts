import type { ComponentType } from "./component.ts";
import type { Id } from "./entity.ts";
import type { ScalarType, Schema, Value, Values } from "./schema.ts";

/** A query term: the component is required, and its columns may be written. */
export interface Write<S extends Schema = Schema> extends ComponentType<S> {
  readonly mode: "write";
}

/** A query term: the component must be absent. */
export interface Not extends ComponentType {
  readonly mode: "not";
}

/** A required component, or one wrapped in {@link write} or {@link not}. */
export type Term = ComponentType | Write | Not;

/** A selection of entities for `world.forEach` and `world.columns`. It holds no state, so worlds share it. */
export interface Query<T extends readonly Term[] = readonly Term[]> {
  /** @internal */
  readonly terms: T;
}

/** The ids that match a query, in ascending order. */
export interface Ids {
  readonly [index: number]: Id;
  readonly length: number;
}

type RawValue<T> = T extends "text" | "entity" | { readonly list: ScalarType } ? Value<T> : number;
type ColumnName<K, T> = T extends "cells" ? `${K & string}Units` : K;

/**
 * A component's raw columns. A `"cells"` field `x` is the column `xUnits`, in whole units; a
 * bool is 0 or 1, and an enum is the index of its name.
 */
export type Columns<S extends Schema> = {
  readonly [K in keyof S as ColumnName<K, S[K]>]: { readonly [id: Id]: RawValue<S[K]> };
};

/** Raw columns that may be written. Nothing checks the values. */
export type WritableColumns<S extends Schema> = {
  readonly [K in keyof S as ColumnName<K, S[K]>]: { [id: Id]: RawValue<S[K]> };
};

/** The columns that a query lends, in the order of its terms. */
export type Lent<T extends readonly unknown[]> = T extends readonly [infer First, ...infer Rest]
  ? First extends Not ? Lent<Rest>
  : First extends Write<infer S> ? [WritableColumns<S>, ...Lent<Rest>]
  : First extends ComponentType<infer S> ? [Columns<S>, ...Lent<Rest>]
  : never
  : [];

/** The rows that `world.forEach` gives, in the order of a query's terms. */
export type Rows<T extends readonly unknown[]> = T extends readonly [infer First, ...infer Rest]
  ? First extends Not ? Rows<Rest>
  : First extends Write<infer S> ? [{ -readonly [K in keyof S]: Value<S[K]> }, ...Rows<Rest>]
  : First extends ComponentType<infer S> ? [Values<S>, ...Rows<Rest>]
  : never
  : [];

/** Declares which entities a loop visits, and which components it writes. */
export function query<const T extends readonly Term[]>(...terms: T): Query<T> {
  return { terms };
}

export function termsOf(query: Query): readonly Term[] {
  QUADRILLE_DEV: if (!query?.terms) {
    throw new TypeError("Expected a query, such as query(write(Position), Velocity)");
  }
  return query.terms;
}

/** Declares that a query writes this component, so that its readers learn of the change. */
export function write<S extends Schema>({ definition }: ComponentType<S>): Write<S> {
  return { definition, mode: "write" };
}

/** Leaves out the entities that hold this component. */
export function not({ definition }: ComponentType): Not {
  return { definition, mode: "not" };
}
