import type { Changes } from "./changes.ts";
import type { Definition, Field } from "./component.ts";
import type { Column, Raw } from "./schema.ts";

/** Stores grow in whole pages, so the renderer can upload rows of a column as they are. */
export const PAGE = 512;

export function createColumn(field: Field, length: number): Column {
  return field.array ? new field.array(length) : new Array<Raw>(length).fill(field.zero);
}

/** Copies all of `source` over the start of `target`. */
export function copyColumn(source: Column, target: Column): void {
  if (ArrayBuffer.isView(target)) (target as Int32Array).set(source as Int32Array);
  else for (let i = 0; i < source.length; i++) target[i] = source[i];
}

/** One world's data for one component: a column for each field, indexed by id. */
export class Store {
  /** 1 for each id that holds the component. A singleton lives at id 0. */
  has: Uint8Array = new Uint8Array(0);
  readonly columns: Record<string, Column> = {};
  readonly watchers: Changes[] = [];
  /** The cached queries that mention this component. */
  readonly queries: { touch(id: number): void }[] = [];
  readonly fields: readonly Field[];

  constructor(readonly definition: Definition, readonly index: number) {
    this.fields = [...definition.fields.values()];
    this.#resize(definition.kind === "singleton" ? 1 : PAGE);
    if (definition.kind === "singleton") this.resetSingleton();
  }

  resetSingleton(): void {
    this.has[0] = 1;
    this.write(0, this.fields.map((field) => field.initial));
  }

  holds(id: number): boolean {
    return id < this.has.length && this.has[id] === 1;
  }

  reserve(length: number): void {
    if (length <= this.has.length) return;
    this.#resize(Math.ceil(Math.max(length, this.has.length * 1.5) / PAGE) * PAGE);
  }

  #resize(length: number): void {
    const has = new Uint8Array(length);
    has.set(this.has);
    for (const field of this.fields) {
      const column = createColumn(field, length);
      if (this.has.length > 0) copyColumn(this.columns[field.column], column);
      this.columns[field.column] = column;
    }
    this.has = has;
  }

  read(id: number): Raw[] {
    return this.fields.map((field) => this.columns[field.column][id]);
  }

  write(id: number, row: readonly Raw[]): void {
    for (let i = 0; i < row.length; i++) this.columns[this.fields[i].column][id] = row[i];
    this.mark(id);
  }

  mark(id: number): void {
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].single.add(id);
  }
}
