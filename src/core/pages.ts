// A snapshot holds columns in pages of 512 ids, and shares with the snapshot before it every page,
// and every column of a page, that has not changed. Taking one and restoring one therefore cost
// what has moved, whatever the size of the world.
import { withRoom } from "./arrays.ts";
import type { QueryMembers } from "./changes.ts";
import type { Column } from "./schema.ts";
import type { Page, Pages } from "./store_copy.ts";

export const PAGE_BITS = 9;
/** Columns also grow in whole pages, so the renderer can upload rows of one as they are. */
export const PAGE = 1 << PAGE_BITS;

export const NO_PAGES: Pages = [];

/** The first place, from `at` on, where a page's column differs from the live one; or its length. */
export function nextDifference(live: Column, start: number, saved: Column, at: number): number {
  const { length } = saved;
  // Positions are most of what is compared, and a loop that sees one kind of array is far faster.
  if (live instanceof Int32Array) {
    while (at < length && live[start + at] === saved[at]) at++;
  } else while (at < length && Object.is(live[start + at], saved[at])) at++;
  return at;
}

function copyPage(
  columns: readonly Column[],
  start: number,
  old: Page | undefined,
): Page | undefined {
  const [rows] = columns;
  let end = Math.min(start + PAGE, rows.length);
  while (end > start && rows[end - 1] === 0) end--;
  if (end <= start) return undefined;
  const length = end - start, comparable = old?.[0].length === length;
  const page = columns.map((column, i) =>
    comparable && nextDifference(column, start, old[i], 0) === length
      ? old[i]
      : column.slice(start, end)
  );
  return old && page.every((column, i) => column === old[i]) ? old : page;
}

/** Whole columns as pages. */
export function toPages(columns: readonly Column[]): Pages {
  const count = Math.ceil(columns[0].length / PAGE);
  return Array.from({ length: count }, (_, number) => copyPage(columns, number * PAGE, undefined));
}

/** One more than the highest id that has a row, or 0 if none has. */
export function idLimitOf(pages: Pages): number {
  const last = pages.findLastIndex(Boolean);
  return last < 0 ? 0 : last * PAGE + pages[last]![0].length;
}

/** Pages as whole columns. `create` makes the empty ones, of a length. */
export function fromPages(pages: Pages, create: (length: number) => Column[]): Column[] {
  const columns = create(idLimitOf(pages));
  pages.forEach((page, number) =>
    page?.forEach((part, i) => copyColumn(part, columns[i], number * PAGE))
  );
  return columns;
}

/** Copies all of `source` into `target`. */
export function copyColumn(source: Column, target: Column, start = 0): void {
  if (ArrayBuffer.isView(target)) (target as Int32Array).set(source as Int32Array, start);
  else for (let i = 0; i < source.length; i++) target[start + i] = source[i];
}

/** Knows which pages some live columns are still equal to. */
export class PageTracker {
  /** From the last snapshot or restore. */
  #pages = NO_PAGES;
  /** By page: 1 if it may have been written since. */
  #written = new Uint8Array(1);
  #any = false;
  #queries: QueryMembers[] = [];

  mark(id: number): void {
    const number = id >> PAGE_BITS;
    if (number >= this.#written.length) this.#written = withRoom(this.#written, number + 1);
    this.#written[number] = 1;
    this.#any = true;
  }

  markRange(first: number, end: number): void {
    for (let id = first - first % PAGE; id < end; id += PAGE) this.mark(id);
  }

  /** The members are looked at later, so a query that is written on every tick costs nothing. */
  markQuery(members: QueryMembers): void {
    if (!this.#queries.includes(members)) this.#queries.push(members);
  }

  capture(columns: readonly Column[]): Pages {
    this.#markQueries();
    if (!this.#any) return this.#pages;
    const old = this.#pages, written = this.#written;
    let pages: (Page | undefined)[] | undefined;
    for (let number = 0; number < written.length; number++) {
      if (!written[number]) continue;
      const page = copyPage(columns, number * PAGE, old[number]);
      if (page !== old[number]) (pages ??= old.slice())[number] = page;
    }
    this.adopt(pages ?? old);
    return this.#pages;
  }

  /**
   * Visits each page that may differ from `target`'s. `known` is what the live columns are still
   * equal to there, if that is known.
   */
  compare(
    target: Pages,
    visit: (start: number, wanted: Page | undefined, known: Page | undefined) => void,
  ): void {
    this.#markQueries();
    const pages = this.#pages, count = Math.max(pages.length, target.length, this.#written.length);
    if (!this.#any && target === pages) return;
    for (let number = 0; number < count; number++) {
      const written = number < this.#written.length && this.#written[number] === 1;
      if (written) visit(number * PAGE, target[number], undefined);
      else if (pages[number] !== target[number]) {
        visit(number * PAGE, target[number], pages[number]);
      }
    }
  }

  /** The live columns are now equal to these. */
  adopt(pages: Pages): void {
    this.#pages = pages;
    if (this.#any) this.#written.fill(0);
    this.#any = false;
  }

  #markQueries(): void {
    if (this.#queries.length === 0) return;
    for (const { runs } of this.#queries) {
      for (let i = 0; i < runs.length; i += 2) this.markRange(runs[i], runs[i + 1]);
    }
    this.#queries = this.#queries.filter(({ lent }) => lent);
  }
}
