import { checkInteger, describe } from "./describe.ts";
import type { Entity } from "./entity.ts";
import { toCells, toUnits } from "./units.ts";

/** A number's storage. `"cells"` is a length or a place, kept exactly in 7200ths of a cell. */
export type NumberType = "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "f32" | "f64" | "cells";

/** The type of a single value. A list of names is an enum. */
export type ScalarType = NumberType | "bool" | "entity" | "text" | readonly string[];

/** The type of one field. */
export type FieldType = ScalarType | { readonly list: ScalarType };

/** The fields of a component, a singleton or an event. */
export type Schema = Readonly<Record<string, FieldType>>;

/** The value that a field of type `T` holds. */
export type Value<T> = T extends NumberType ? number
  : T extends "bool" ? boolean
  : T extends "entity" ? Entity
  : T extends "text" ? string
  : T extends readonly (infer Name)[] ? Name
  : T extends { readonly list: infer Item } ? readonly Value<Item>[]
  : never;

/** A value for each field of a schema. */
export type Values<S extends Schema> = { readonly [K in keyof S]: Value<S[K]> };

/** What a column holds for one entity. Lists are frozen, so snapshots can share them. */
export type Raw = number | string | readonly unknown[];

export interface Column {
  [id: number]: Raw;
  readonly length: number;
  slice(start: number, end: number): Column;
}

/** How one field type is checked and stored. */
export interface Codec {
  readonly zero: Raw;
  readonly encode: (value: unknown) => Raw;
  readonly decode: (raw: Raw) => unknown;
  /** Absent for text and lists, which live in plain arrays. */
  readonly array?: new (length: number) => Column;
}

const INTEGERS = {
  u8: [Uint8Array, 0, 0xff],
  i8: [Int8Array, -0x80, 0x7f],
  u16: [Uint16Array, 0, 0xffff],
  i16: [Int16Array, -0x8000, 0x7fff],
  u32: [Uint32Array, 0, 0xffff_ffff],
  i32: [Int32Array, -0x8000_0000, 0x7fff_ffff],
  entity: [Float64Array, 0, Number.MAX_SAFE_INTEGER],
} as const;

/** Keeps the sum of a position, a size and a velocity inside 32 bits of units. */
export const MAX_CELLS = 90_000;

const MAX_F32 = 3.4e38;

export function fitsCells(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_CELLS;
}

/** The least and the most that a field holds, and whether it is whole; nothing if it is no number. */
export function rangeOf(type: FieldType): [min: number, max: number, whole: boolean] | undefined {
  const most = type === "cells"
    ? MAX_CELLS
    : type === "f32"
    ? MAX_F32
    : type === "f64"
    ? Number.MAX_VALUE
    : 0;
  if (most) return [-most, most, false];
  if (typeof type !== "string" || type === "entity" || !Object.hasOwn(INTEGERS, type)) return;
  const [, min, max] = INTEGERS[type as keyof typeof INTEGERS];
  return [min, max, true];
}

const same = (raw: Raw): unknown => raw;

/** `label` names the field in errors, as in `Coin.value`. */
export function codecFor(type: FieldType, label: string): Codec {
  const refuse = (expected: string, value: unknown): never => {
    throw new RangeError(`${label} must be ${expected}, not ${describe(value)}`);
  };
  const numeric = (array: Codec["array"], encode: Codec["encode"], decode = same): Codec => (
    { zero: 0, array, encode, decode }
  );
  const within = (limit: number, value: unknown): number =>
    typeof value === "number" && Math.abs(value) <= limit
      ? value + 0
      : refuse(limit > MAX_CELLS ? "a finite number" : `a number within ±${limit}`, value);

  if (Array.isArray(type) && type.length > 0) {
    return numeric(type.length > 0x100 ? Uint16Array : Uint8Array, (value) => {
      const index = type.indexOf(value);
      return index >= 0 ? index : refuse(`one of ${type.join(", ")}`, value);
    }, (raw) => type[raw as number]);
  }
  if (typeof type === "object" && type && "list" in type) {
    const item = codecFor(type.list, `Each item of ${label}`);
    const encode = (value: unknown): Raw =>
      Array.isArray(value)
        ? Object.freeze(Array.from(value, (each) => item.decode(item.encode(each))))
        : refuse("a list", value);
    return { zero: encode([]), encode, decode: same };
  }
  switch (type) {
    case "cells":
      return numeric(
        Int32Array,
        (value) => toUnits(within(MAX_CELLS, value)),
        (raw) => toCells(raw as number),
      );
    case "f32":
      return numeric(Float32Array, (value) => Math.fround(within(MAX_F32, value)) + 0);
    case "f64":
      return numeric(Float64Array, (value) => within(Number.MAX_VALUE, value));
    case "bool":
      return numeric(
        Uint8Array,
        (value) => typeof value === "boolean" ? +value : refuse("true or false", value),
        (raw) => raw !== 0,
      );
    case "text":
      return {
        zero: "",
        encode: (value) => typeof value === "string" ? value : refuse("text", value),
        decode: same,
      };
  }
  if (typeof type !== "string" || !Object.hasOwn(INTEGERS, type)) {
    const names = `${Object.keys(INTEGERS).join(", ")}, f32, f64, cells, bool, text`;
    return refuse(`typed as ${names}, a list of names or { list: TYPE }`, type);
  }
  const [array, min, max] = INTEGERS[type];
  return numeric(array, (value) => checkInteger(label, value, min, max));
}

export function createColumn({ array, zero }: Codec, length: number): Column {
  return array ? new array(length) : new Array<Raw>(length).fill(zero);
}

export function sameRaw(a: Raw, b: Raw): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
