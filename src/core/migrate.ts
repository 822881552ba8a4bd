import type { Definition, Field } from "./component.ts";
import { messageOf } from "./describe.ts";
import { type Column, createColumn } from "./schema.ts";

/** One component's data, apart from any world. */
export interface StoreCopy {
  readonly has: Uint8Array;
  /** In the order of the definition's fields. */
  readonly columns: readonly Column[];
  /** False for a singleton that rules have neither read nor written. */
  readonly used?: boolean;
}

/** Carries data over by field name: a new field takes its default, and a dropped one is left. */
export function migrate({ has, columns }: StoreCopy, from: Definition, to: Definition): StoreCopy {
  if (from === to) return { has, columns };
  if (from.kind !== to.kind) {
    throw new Error(`${to.name} was saved as a ${from.kind}, but is now a ${to.kind}`);
  }
  const convert = (field: Field): Column => {
    const column = createColumn(field, has.length), old = from.fields.get(field.name);
    for (let id = 0; id < has.length; id++) {
      if (has[id]) {
        column[id] = old ? field.encode(old.decode(columns[old.index][id])) : field.initial;
      }
    }
    return column;
  };
  try {
    return { has, columns: [...to.fields.values()].map(convert) };
  } catch (error) {
    throw new Error(`A saved value no longer fits: ${messageOf(error)}`);
  }
}
