import type { Pages } from "./pages.ts";
import type { Column } from "./schema.ts";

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
