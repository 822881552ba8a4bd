// Schemas for the values that both formats hold. XML has only text, so each takes text too.
import * as v from "valibot";
import { describe } from "../core/describe.ts";

type Schema<T> = v.GenericSchema<unknown, T>;

/** `read` returns undefined for a value that is not `expected`. */
export function field<T>(expected: string, read: (value: unknown) => T | undefined): Schema<T> {
  return v.pipe(
    v.unknown(),
    v.rawTransform(({ dataset, addIssue, NEVER }) =>
      read(dataset.value) ?? (addIssue({ expected }), NEVER)
    ),
  );
}

function toNumber(value: unknown): number {
  if (typeof value === "number") return value;
  return typeof value === "string" && value.trim() ? Number(value) : NaN;
}

export function whole(min: number, max: number): Schema<number> {
  return field(`a whole number from ${min} to ${max}`, (value) => {
    const read = toNumber(value);
    return Number.isInteger(read) && read >= min && read <= max ? read : undefined;
  });
}

export function within(min: number, max: number): Schema<number> {
  return field(`a number from ${min} to ${max}`, (value) => {
    const read = toNumber(value);
    return read >= min && read <= max ? read : undefined;
  });
}

/** A field that may be absent or null. */
export function or<T>(schema: Schema<T>, fallback: T): v.NullishSchema<Schema<T>, T> {
  return v.nullish(schema, fallback as T & NonNullable<unknown>);
}

export const NUMBER: Schema<number> = within(-1e9, 1e9);
export const COUNT: Schema<number> = whole(0, 1e9);

export const TEXT: Schema<string> = field(
  "text",
  (value) => typeof value === "string" || typeof value === "number" ? String(value) : undefined,
);

export const FLAG: Schema<boolean> = field("true or false", (value) => {
  const word = typeof value === "object" ? "" : String(value).trim().toLowerCase();
  return word === "true" || word === "1"
    ? true
    : word === "false" || word === "0"
    ? false
    : undefined;
});

export const COLOR: Schema<{ rgb: number; alpha: number }> = field(
  "a colour, such as #ff8000",
  (value) => {
    const [, alpha = "ff", rgb] =
      typeof value === "string" && value.trim().match(/^#?([\da-f]{2})?([\da-f]{6})$/i) || [];
    return rgb ? { rgb: parseInt(rgb, 16), alpha: parseInt(alpha, 16) / 255 } : undefined;
  },
);

/** A list whose items are checked later, each under its own name. */
export const LIST: v.NullishSchema<Schema<unknown[]>, unknown[]> = or(
  field("a list", (value) => Array.isArray(value) ? value : undefined),
  [],
);

export function check<S extends v.GenericSchema>(
  schema: S,
  value: unknown,
  place: string,
): v.InferOutput<S> {
  const { issues, output } = v.safeParse(schema, value, { abortEarly: true });
  if (!issues) return output;
  const [issue] = issues, name = v.getDotPath(issue) ?? "it";
  const expected = issue.expected?.replace("Object", "an object").replace("Array", "a list");
  throw new Error(
    issue.input === undefined
      ? `${place}: ${name} is missing`
      : `${place}: ${name} must be ${expected}, not ${describe(issue.input)}`,
  );
}

/** The key under which what was read from XML keeps its line. No attribute can have it. */
export const LINE = "#line";

/** A place in a file, one step further in: `level.tmx, layer "Ground" (line 7)`. */
export function inside(place: string, what: string, node: unknown, key: string): string {
  const { [key]: name, [LINE]: line } = Object(node);
  const id = key === "id" ? toNumber(name) : NaN;
  const label = id >= 0 ? ` ${id}` : name ? ` ${describe(name)}` : "";
  return `${place}, ${what}${label}${typeof line === "number" ? ` (line ${line})` : ""}`;
}
