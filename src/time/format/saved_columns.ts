// One field's values in a save. Writing and reading share their checks, so what is written opens.
import { fromBase64, toBase64 } from "../../core/base64.ts";
import type { Definition, FieldLayout } from "../../core/component.ts";
import { checkInteger, describe } from "../../core/describe.ts";
import { MAX_ENTITIES } from "../../core/population.ts";
import {
  codecFor,
  type Column,
  createColumn,
  type FieldType,
  type Raw,
  sameRaw,
  type Schema,
} from "../../core/schema.ts";
import { toUnits } from "../../core/units.ts";

/** A list in which `{ run, of }` stands for a value repeated. */
export type Packed = unknown[];

/** The holders' values, or for many that vary, their raw column in little-endian base64. */
export type SavedColumn = Packed | { readonly bytes: string };

const SHORTEST_RUN = 5;
/** A column with fewer changes of value than this stays readable. */
const FEWEST_FOR_BYTES = 1000;
/** What a whole snapshot may unpack to, so that a small file cannot ask for all memory. */
const MAX_MEMORY = 256 * 2 ** 20;

export function pack(
  values: ArrayLike<Raw>,
  decode: (raw: Raw) => unknown = (raw) => raw,
): Packed {
  const packed: Packed = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    do end++; while (end < values.length && Object.is(values[end], values[start]));
    const value = decode(values[start]);
    if (end - start >= SHORTEST_RUN) {
      packed.push({ run: Math.min(end - start, MAX_ENTITIES), of: value });
    } else for (let i = start; i < end; i++) packed.push(value);
    end = Math.min(end, start + MAX_ENTITIES);
  }
  return packed;
}

export function unpackedLength(packed: Packed): number {
  return packed.reduce<number>(
    (sum, item) =>
      sum + checkInteger("A run", (item as { run?: number })?.run ?? 1, 1, MAX_ENTITIES),
    0,
  );
}

export function unpack(
  packed: Packed,
  most: number,
  encode: (value: unknown) => unknown = (value) => value,
): unknown[] {
  const values = new Array(checkInteger("A list's length", unpackedLength(packed), 0, most));
  let at = 0;
  for (const item of packed) {
    const { run = 1, of = item } = (item ?? {}) as { run?: number; of?: unknown };
    values.fill(encode(of), at, at += run);
  }
  return values;
}

export function holdersOf(has: Uint8Array): number[] {
  const ids: number[] = [];
  for (let id = 0; id < has.length; id++) if (has[id]) ids.push(id);
  return ids;
}

/** Roughly the bytes of `length` rows, as columns or as objects. */
export function memoryOf(schema: Schema, length: number, asObjects = false): number {
  const widths = Object.entries(schema).map(([name, type]) =>
    (codecFor(type, name).array as Int8ArrayConstructor | undefined)?.BYTES_PER_ELEMENT ?? 8
  );
  checkInteger("A count", length, 0, 2 ** 32);
  return length * (asObjects ? 32 + 16 * widths.length : widths.reduce((a, b) => a + b, 1));
}

export function checkMemory(sizes: readonly number[]): void {
  const total = sizes.reduce((a, b) => a + b, 0);
  if (total <= MAX_MEMORY) return;
  throw new RangeError(
    `Its data takes ${Math.ceil(total / 2 ** 20)} MB of memory, and a save holds at most ${
      MAX_MEMORY / 2 ** 20
    } MB`,
  );
}

/** As a field's `encode`, but for all that raw writes may soundly leave: -0, and the column's whole range. */
export function exactEncoder(type: FieldType, label: string): (value: unknown) => Raw {
  const { encode } = codecFor(type, label);
  if (typeof type === "object" && "list" in type) {
    const item = exactEncoder(type.list, `Each item of ${label}`);
    const { decode } = codecFor(type.list, label);
    return (value) =>
      Array.isArray(value)
        ? Object.freeze(Array.from(value, (each) => decode(item(each))))
        : encode(value);
  }
  return (value) => {
    if (typeof value !== "number") return encode(value);
    if (type === "cells" && toUnits(value) === (toUnits(value) | 0)) return toUnits(value);
    if (type === "f32" && Number.isFinite(Math.fround(value))) return Math.fround(value);
    return (type === "f64" || type === "entity") && value === 0 ? value : encode(value);
  };
}

/** Throws at a raw value that the field's type does not have. */
function checkValues({ name, schema }: Definition, field: FieldLayout, values: Column): void {
  const type = schema[field.name], label = `${name}.${field.name}`;
  const names = type === "bool" ? ["false", "true"] : Array.isArray(type) ? type : undefined;
  const encode = exactEncoder(type, label);
  for (let i = 0; i < values.length; i++) {
    const raw = values[i];
    if (i > 0 && raw === values[i - 1]) continue;
    if (names && raw as number >= names.length) {
      throw new RangeError(`${label} must be one of ${names.join(", ")}, not the raw value ${raw}`);
    }
    if (!names && !sameRaw(encode(field.decode(raw)), raw)) {
      throw new RangeError(`${label} holds ${describe(raw)}, which its type would round`);
    }
  }
}

/** `ids` are the holders. It throws, naming the field, at a value that would not open again. */
export function saveColumn(
  definition: Definition,
  field: FieldLayout,
  column: Column,
  ids: readonly number[],
): SavedColumn {
  const values = createColumn(field, ids.length);
  let changes = 0;
  for (let i = 0; i < ids.length; i++) {
    values[i] = column[ids[i]];
    if (i > 0 && values[i] !== values[i - 1]) changes++;
  }
  checkValues(definition, field, values);
  // As text, a change of value takes up to about sixteen characters.
  if (ArrayBuffer.isView(values) && changes >= Math.max(FEWEST_FOR_BYTES, values.byteLength / 16)) {
    return { bytes: toBase64(new Uint8Array(values.buffer)) };
  }
  return pack(values, field.decode);
}

export function loadColumn(
  definition: Definition,
  field: FieldLayout,
  saved: SavedColumn,
  ids: readonly number[],
  length: number,
): Column {
  const label = `${definition.name}.${field.name}`;
  let values: Column;
  if (Array.isArray(saved)) {
    const encode = exactEncoder(definition.schema[field.name], label);
    values = unpack(saved, ids.length, encode) as Raw[];
  } else {
    values = createColumn(field, ids.length);
    const bytes = fromBase64(saved?.bytes ?? "");
    if (!ArrayBuffer.isView(values) || bytes.length !== values.byteLength) {
      throw new Error(`${label} does not have a value for each holder`);
    }
    new Uint8Array(values.buffer).set(bytes);
    checkValues(definition, field, values);
  }
  if (values.length < ids.length) throw new Error(`${label} does not have a value for each holder`);
  const column = createColumn(field, length);
  for (let i = 0; i < ids.length; i++) column[ids[i]] = values[i];
  return column;
}
