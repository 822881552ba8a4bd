import { checkKeys, describe } from "../../src/core/describe.ts";
import { STATE } from "../../src/core/state.ts";

/** Refuses what is no object of options, and an option that `owner` does not have. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || !options) {
    throw new TypeError(`${owner} takes an object of options, not ${describe(options)}`);
  }
  if (STATE in options) throw new TypeError(`${owner} takes no world: write ${owner}()`);
  checkKeys(`${owner} option`, options, known);
}
