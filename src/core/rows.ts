// The rows of `world.forEach`: objects whose properties read and write columns, at the entity that
// the loop is on.
import type { Definition, FieldLayout } from "./component.ts";
import type { Entity } from "./entity.ts";
import type { Registry } from "./registry.ts";
import { type Column, fitsCells } from "./schema.ts";
import type { Selection } from "./selection.ts";
import type { Store } from "./store.ts";
import { toUnits, UNITS_PER_CELL } from "./units.ts";
import { Walk } from "./walk.ts";

const NO_COLUMNS: readonly Column[] = [];

/** A row, and what it stands for while a loop has it. */
class Cursor {
  /** The loop's entity. It is 0 outside a loop, and once a new entity has taken that id. */
  id = 0;
  store: Store | undefined = undefined;
  columns = NO_COLUMNS;
  readonly row: object;

  constructor(readonly definition: Definition, readonly writable: boolean) {
    // With a prototype of its own, an engine can tell it from other rows, and inline its accessors.
    this.row = Object.create({});
    for (const field of definition.fields.values()) {
      Object.defineProperty(this.row, field.name, { ...accessors(this, field), enumerable: true });
    }
    Object.preventExtensions(this.row);
  }

  refuse(): never {
    const { name } = this.definition;
    throw new Error(
      this.store
        ? `This row's entity is gone, and a new one has its place: read ${name} before despawning`
        : `A row of ${name} lasts only as long as its loop: copy it with { ...row }`,
    );
  }
}

function accessors(
  cursor: Cursor,
  { name, index, inCells, encode, decode }: FieldLayout,
): PropertyDescriptor {
  function readOnly(): never {
    const component = cursor.definition.name;
    throw new TypeError(`Cannot write ${component}.${name}: put write(${component}) in the query`);
  }
  function get(): unknown {
    const id = cursor.id || cursor.refuse();
    return decode(cursor.columns[index][id]);
  }
  function set(value: unknown): void {
    const id = cursor.id || cursor.refuse(), raw = encode(value), column = cursor.columns[index];
    if (Object.is(column[id], raw)) return;
    column[id] = raw;
    cursor.store!.markFields(id, 1 << index);
  }
  // Places and speeds are most of what rules work on, so they have code that sees no other type.
  function getCells(): number {
    const id = cursor.id || cursor.refuse();
    return (cursor.columns[index] as Int32Array)[id] / UNITS_PER_CELL;
  }
  function setCells(value: unknown): void {
    const id = cursor.id || cursor.refuse(), column = cursor.columns[index] as Int32Array;
    if (!fitsCells(value)) encode(value);
    const units = toUnits(value as number) | 0;
    if (column[id] === units) return;
    column[id] = units;
    cursor.store!.markFields(id, 1 << index);
  }
  return {
    get: inCells ? getCells : get,
    set: !cursor.writable ? readOnly : inCells ? setCells : set,
  };
}

/** Worlds share these, so that a rule sees the same objects in each, and stays fast. They hold nothing between loops. */
const pools = new WeakMap<Definition, Cursor[]>();

function borrowCursor(store: Store, writable: boolean): Cursor {
  const { definition } = store;
  let pool = pools.get(definition);
  if (!pool) pools.set(definition, pool = []);
  let cursor = pool.find((each) => !each.store && each.writable === writable);
  if (!cursor) pool.push(cursor = new Cursor(definition, writable));
  cursor.store = store;
  cursor.columns = store.arrays;
  return cursor;
}

export function forEachRow(
  registry: Registry,
  selection: Selection,
  visit: (entity: Entity, ...rows: object[]) => void,
): void {
  const { entities } = registry, walk = new Walk(entities, selection);
  const cursors = selection.required.map((store) =>
    borrowCursor(store, selection.written.includes(store))
  );
  const rows = cursors.map(({ row }) => row);
  // By index: in hot code, WebKit can throw on unpacking an array that is longer than those before.
  const { 0: first, 1: second, 2: third } = rows;
  entities.pointers.push(...cursors);
  try {
    for (let id = walk.next(); id > 0; id = walk.next()) {
      for (let i = 0; i < cursors.length; i++) cursors[i].id = id;
      // A spread costs as much as a small rule does.
      if (rows.length <= 3) visit(entities.handles[id] as Entity, first, second, third);
      else visit(entities.handles[id] as Entity, ...rows);
    }
  } finally {
    entities.pointers.length -= cursors.length;
    for (const cursor of cursors) {
      cursor.id = 0;
      cursor.store = undefined;
      cursor.columns = NO_COLUMNS;
    }
  }
}
