import { describe } from "../../core/describe.ts";

export function checkRange(what: string, value: number, min: number, max: number): void {
  if (typeof value === "number" && value >= min && value <= max) return;
  const range = max < Infinity ? `from ${min} to ${max}` : `from ${min} up`;
  throw new RangeError(`${what} must be a number ${range}, not ${describe(value)}`);
}
