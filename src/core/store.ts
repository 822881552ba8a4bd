import type { Changes } from "./changes.ts";
import type { Definition, FieldLayout } from "./component.ts";
import { migrate } from "./migrate.ts";
import { type Column, createColumn, type Raw, type Schema, type Values } from "./schema.ts";

/** Stores grow in whole pages, so the renderer can upload rows of a column as they are. */
export const PAGE = 512;

/** Copies all of `source` over the start of `target`. */
export function copyColumn(source: Column, target: Column): void {
  if (ArrayBuffer.isView(target)) (target as Int32Array).set(source as Int32Array);
  else for (let i = 0; i < source.length; i++) target[i] = source[i];
}

/** One world's data for one component: a column for each field, indexed by id. */
export class Store {
  /** 1 for each id that holds the component. A singleton lives at id 0. */
  has: Uint8Array = new Uint8Array(0);
  columns: Record<string, Column> = {};
  readonly watchers: Changes[] = [];
  /** The cached queries that mention this component. */
  readonly queries: { touch(id: number): void }[] = [];
  fields: readonly FieldLayout[];
  /**
   * False for a singleton that rules have neither read nor written. A store is made when anything
   * first asks for it, a HUD too, so its mere existence must count for nothing.
   */
  used: boolean;

  constructor(public definition: Definition, readonly index: number) {
    this.fields = [...definition.fields.values()];
    this.used = definition.kind !== "singleton";
    this.#resize(definition.kind === "singleton" ? 1 : PAGE);
    if (definition.kind === "singleton") this.resetSingleton();
  }

  /** Moves what came from a save over to the game's own definition of it. */
  redefine(definition: Definition): void {
    const old = { has: this.has, columns: this.fields.map((field) => this.columns[field.column]) };
    const { columns } = migrate(old, this.definition, definition);
    this.definition = definition;
    this.fields = [...definition.fields.values()];
    this.columns = Object.fromEntries(this.fields.map((field, i) => [field.column, columns[i]]));
    for (const changes of this.watchers) changes.everything = true;
  }

  resetSingleton(): void {
    this.has[0] = 1;
    this.write(0, this.fields.map((field) => field.initial));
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

  /** An entity's values as authors see them. */
  values(id: number): Values<Schema> {
    const values: Record<string, unknown> = {};
    for (const { name, column, decode } of this.fields) {
      values[name] = decode(this.columns[column][id]);
    }
    return values as Values<Schema>;
  }

  write(id: number, row: readonly Raw[]): void {
    for (let i = 0; i < row.length; i++) this.columns[this.fields[i].column][id] = row[i];
    this.mark(id);
  }

  mark(id: number): void {
    for (let i = 0; i < this.watchers.length; i++) this.watchers[i].single.add(id);
  }
}
