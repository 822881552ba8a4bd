import type { Column } from "./schema.ts";

/**
 * Some ids' values, a list for each column; never changed once made. The first column is 0 for an
 * id that has no row, and the lists stop after the last id that has one.
 */
export type Page = readonly Column[];

/** By number. A page with no rows is left out. */
export type Pages = readonly (Page | undefined)[];

/** One component's data, apart from any world. */
export interface StoreCopy {
  readonly has: Uint8Array;
  /** In the order of the definition's fields. */
  readonly columns: readonly Column[];
  /** False for a singleton that rules have neither read nor written. */
  readonly used?: boolean;
}

/** The same, in pages that snapshots share. */
export interface PagedStore {
  readonly pages: Pages;
  readonly used: boolean;
}
