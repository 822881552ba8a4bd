import type { QuadTable } from "../quad_table.ts";
import type { CopyList } from "./copy_list.ts";

/** Gives the class that lists a table's copies, if it is at hand. A page fetches it only on need. */
export type CopyListSource = (table: QuadTable) => typeof CopyList | undefined;

/**
 * With more pages than this in motion, finding and sending the copies would take the main thread as
 * long as the rest of the frame.
 */
const MAX_MOVING_PAGES = 32;

/**
 * What the GPU draws of a table. Where the field wraps, a quad that crosses an edge has copies.
 * Either those are listed, or every quad is drawn with all of its own, and the shader drops the
 * ones that do not show.
 */
export class Instances {
  /** The first `count` are in use. */
  list: Uint32Array = new Uint32Array(0);
  count = 0;
  /** How many at the start are as they were before the last `update`. */
  freshUpTo = 0;
  /** Whether each instance is to be drawn with all its copies. The list then holds none. */
  withAllCopies = false;
  #copies: CopyList | undefined;
  #order: Uint32Array | undefined;

  constructor(private readonly table: QuadTable, private readonly source?: CopyListSource) {}

  /** Call this while the table's stale pages are still marked. */
  update(interpolating: boolean): void {
    const { table } = this, { order } = table, wraps = table.spanX > 0 || table.spanY > 0;
    const List = wraps && this.#movingPages() <= MAX_MOVING_PAGES
      ? this.source?.(table)
      : undefined;
    const switched = !List !== !this.#copies, reordered = order !== this.#order || switched;
    this.withAllCopies = wraps && !List;
    this.#order = order;
    if (switched) this.#copies = List && new List(table);
    const copies = this.#copies;
    copies?.update(order, reordered, interpolating);
    this.list = copies?.list ?? order;
    this.count = copies?.count ?? order.length;
    this.freshUpTo = copies?.freshUpTo ?? (reordered ? 0 : order.length);
  }

  /** Where a place in the table's order is among the instances. */
  placeOf(place: number): number {
    return this.#copies?.placeOf(place) ?? place;
  }

  #movingPages(): number {
    let count = 0;
    for (let page = 0; page < this.table.pageCount; page++) if (this.table.hasMoved(page)) count++;
    return count;
  }
}
