import type { Definition, FieldLayout } from "./component.ts";
import { messageOf } from "./describe.ts";
import { type Column, createColumn, type Raw, sameRaw } from "./schema.ts";
import type { StoreCopy } from "./store_copy.ts";

/** Whether any holder's value of the field is not its default. */
export function holdsValues({ has, columns }: StoreCopy, { index, initial }: FieldLayout): boolean {
  return has.some((holds, id) => holds && !sameRaw(columns[index][id], initial));
}

/**
 * Carries data over by field name. A new field takes its default, and so does a value that no
 * longer fits, if it is presentation or its whole field is at the old default. It throws rather
 * than lose any other.
 */
export function migrate(copy: StoreCopy, from: Definition, to: Definition): StoreCopy {
  if (from === to) return copy;
  if (from.kind !== to.kind) {
    throw new Error(`${to.name} was saved as a ${from.kind}, but is now a ${to.kind}`);
  }
  const { has, columns } = copy;
  const matters = (old: FieldLayout): boolean =>
    !from.presentation && !to.presentation && holdsValues(copy, old);
  for (const old of from.fields.values()) {
    if (!to.fields.has(old.name) && matters(old)) {
      throw new Error(`${to.name}.${old.name} holds data, but ${to.name} has no such field now`);
    }
  }
  const convert = (field: FieldLayout): Column => {
    const old = from.fields.get(field.name);
    if (old && JSON.stringify(from.schema[old.name]) === JSON.stringify(to.schema[old.name])) {
      return columns[old.index];
    }
    const column = createColumn(field, has.length);
    let last: Raw | undefined, raw = field.initial, mayDrop = false;
    for (let id = 0; id < has.length; id++) {
      if (!has[id]) continue;
      if (old && columns[old.index][id] !== last) {
        try {
          raw = field.encode(old.decode(last = columns[old.index][id]));
        } catch (error) {
          mayDrop ||= !matters(old);
          if (!mayDrop) throw new Error(`A saved value no longer fits: ${messageOf(error)}`);
          raw = field.initial;
        }
      }
      column[id] = raw;
    }
    return column;
  };
  return { ...copy, columns: [...to.fields.values()].map(convert) };
}
