import type { Changes, QueryMembers } from "./changes.ts";
import { checkValuesObject, type Definition, type FieldLayout, fieldOf } from "./component.ts";
import { copyColumn, NO_PAGES, PAGE, PageTracker, toPages } from "./pages.ts";
import type { Pages } from "./store_copy.ts";
import {
  type Column,
  createColumn,
  fitsCells,
  type Raw,
  type Schema,
  type Values,
} from "./schema.ts";
import { toUnits, UNITS_PER_CELL } from "./units.ts";

function isPoint(fields: readonly FieldLayout[]): boolean {
  return fields.map(({ name, inCells }) => inCells && name).join() === "x,y";
}

/** Whether `values` has an x and a y that fit, and nothing else. */
function isWholePoint(values: object): values is { x: number; y: number } {
  let count = 0;
  for (const name in values) {
    if (name !== "x" && name !== "y") return false;
    count++;
  }
  const { x, y } = values as Record<string, unknown>;
  return count === 2 && fitsCells(x) && fitsCells(y);
}

/** One world's data for one component: a column for each field, indexed by id. */
export class Store {
  /** 1 for each id that holds the component. A singleton lives at id 0. */
  has: Uint8Array = new Uint8Array(0);
  /** The columns by name. */
  columns: Record<string, Column> = {};
  /** The same, in the order of the fields. */
  arrays: Column[] = [];
  readonly watchers: Changes[] = [];
  readonly tracker: PageTracker = new PageTracker();
  /** The cached queries that mention this component. */
  readonly queries: { touch(id: number): void }[] = [];
  fields: readonly FieldLayout[];
  /**
   * False for a singleton that rules have neither read nor written. A store is made when anything
   * first asks for it, a HUD too, so its mere existence must count for nothing.
   */
  used: boolean;
  /** Positions and velocities are most of what rules get and set, so they have a quicker path. */
  #isPoint: boolean;
  /** Room for what `update` has checked and not yet written. */
  readonly #checkedFields: FieldLayout[] = [];
  readonly #checkedValues: Raw[] = [];

  constructor(public definition: Definition, readonly index: number) {
    this.fields = [...definition.fields.values()];
    this.#isPoint = isPoint(this.fields);
    this.used = definition.kind !== "singleton";
    this.#resize(definition.kind === "singleton" ? 1 : PAGE);
    if (definition.kind !== "singleton") return;
    this.has[0] = 1;
    this.write(0, this.fields.map((field) => field.initial));
  }

  /** Moves what came from a save over to the game's own definition of it. */
  redefine(definition: Definition): void {
    const copy = { has: this.has, columns: this.arrays };
    const { columns } = this.definition.saved!.columnsFor(definition, copy);
    this.definition = definition;
    this.fields = [...definition.fields.values()];
    this.#isPoint = isPoint(this.fields);
    this.arrays = [...columns];
    this.columns = Object.fromEntries(this.fields.map((field, i) => [field.column, columns[i]]));
    this.tracker.adopt(NO_PAGES);
    this.tracker.markRange(0, this.has.length);
    for (const changes of this.watchers) changes.everything = true;
  }

  /** A singleton at its defaults. */
  initialPages(): Pages {
    const columns = this.fields.map((field) =>
      Object.assign(createColumn(field, 1), [field.initial])
    );
    return toPages([Uint8Array.of(1), ...columns]);
  }

  use(): void {
    if (this.used) return;
    this.used = true;
    this.mark(0);
  }

  holds(id: number): boolean {
    return id < this.has.length && this.has[id] === 1;
  }

  reserve(length: number): void {
    if (length <= this.has.length) return;
    // A page is a row of a texture, so room to spare stops at the rows that every GPU has.
    const pages = Math.min(this.has.length * 1.5 / PAGE, 4096);
    this.#resize(Math.ceil(Math.max(length / PAGE, pages)) * PAGE);
  }

  #resize(length: number): void {
    const has = new Uint8Array(length);
    has.set(this.has);
    for (const field of this.fields) {
      const column = createColumn(field, length);
      if (this.has.length > 0) copyColumn(this.arrays[field.index], column);
      this.columns[field.column] = this.arrays[field.index] = column;
    }
    this.has = has;
  }

  /** An entity's values as authors see them. */
  values(id: number): Values<Schema> {
    const { fields, arrays } = this;
    if (this.#isPoint) {
      const x = arrays[0] as Int32Array, y = arrays[1] as Int32Array;
      return { x: x[id] / UNITS_PER_CELL, y: y[id] / UNITS_PER_CELL };
    }
    const values: Record<string, unknown> = {};
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i], column = arrays[i];
      values[field.name] = field.inCells
        ? (column as Int32Array)[id] / UNITS_PER_CELL
        : field.decode(column[id]);
    }
    return values as Values<Schema>;
  }

  /** Changes the given fields. If one value does not fit, it throws and changes none. */
  update(id: number, values: object): void {
    checkValuesObject(this.definition, values);
    if (this.#isPoint && isWholePoint(values)) {
      (this.arrays[0] as Int32Array)[id] = toUnits(values.x);
      (this.arrays[1] as Int32Array)[id] = toUnits(values.y);
      return this.markFields(id, 0b11);
    }
    const fields = this.#checkedFields, raws = this.#checkedValues;
    let count = 0;
    for (const name in values) {
      const field = this.#field(name),
        value = (values as Record<string, unknown>)[name];
      if (value === undefined) continue;
      raws[count] = field.encode(value);
      fields[count++] = field;
    }
    let written = 0;
    for (let i = 0; i < count; i++) {
      const column = this.arrays[fields[i].index];
      written |= 1 << fields[i].index;
      // The same store twice, so that the first sees one kind of array and is compiled for it.
      if (fields[i].inCells) (column as Int32Array)[id] = raws[i] as number;
      else column[id] = raws[i];
    }
    this.markFields(id, written);
  }

  /** Among a few fields, looking at each is quicker than a map. */
  #field(name: string): FieldLayout {
    const { fields } = this;
    for (let i = 0; i < fields.length; i++) if (fields[i].name === name) return fields[i];
    return fieldOf(this.definition, name);
  }

  write(id: number, row: readonly Raw[]): void {
    for (let i = 0; i < row.length; i++) {
      const column = this.arrays[i];
      // A store that has seen more than four kinds of array is many times slower.
      if (
        column instanceof Int32Array || column instanceof Uint32Array ||
        column instanceof Float32Array
      ) {
        column[id] = row[i] as number;
      } else if (column instanceof Uint8Array || column instanceof Int8Array) {
        column[id] = row[i] as number;
      } else column[id] = row[i];
    }
    this.mark(id);
  }

  mark(id: number): void {
    this.tracker.mark(id);
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].single.add(id);
  }

  /** As `mark`, where only some fields were written: `fields` has a bit for each one's index. */
  markFields(id: number, fields: number): void {
    this.tracker.mark(id);
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].addFields(id, fields);
  }

  markQuery(members: QueryMembers): void {
    this.tracker.markQuery(members);
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].addAll(members);
  }
}
