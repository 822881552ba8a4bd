import { withRoom } from "../../src/core/arrays.ts";
import { PAGE } from "../../src/core/pages.ts";
import type { Column } from "../../src/core/schema.ts";
import type { Store } from "../../src/core/store.ts";

/** A column and a copy of it. Numbers of every type are compared as words, so that one loop serves. */
interface Copy {
  readonly of: Column;
  readonly live: Int32Array | unknown[];
  readonly seen: Int32Array | unknown[];
  readonly pageLength: number;
}

function copyOf(column: Column): Copy {
  const live = ArrayBuffer.isView(column)
    ? new Int32Array(column.buffer)
    : column as unknown as unknown[];
  return { of: column, live, seen: live.slice(), pageLength: PAGE * live.length / column.length };
}

function sameWords(a: Int32Array, b: Int32Array, start: number, end: number): boolean {
  for (let i = start | 0; i < end; i += 4) {
    if (a[i] ^ b[i] | a[i + 1] ^ b[i + 1] | a[i + 2] ^ b[i + 2] | a[i + 3] ^ b[i + 3]) return false;
  }
  return true;
}

function sameItems(a: unknown[], b: unknown[], start: number, end: number): boolean {
  for (let i = start; i < end; i++) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * Finds which fields a loop has written in a page of a store, by keeping copies of its columns. They
 * are made when first asked for, so a game that has no such loop does not hold them.
 */
export class WrittenFields {
  #copies: Copy[] = [];
  /** By page: 1 from a `note` until the next `forget`. */
  #known = new Uint8Array(0);

  constructor(private readonly store: Store) {}

  forget(page: number): void {
    if (page < this.#known.length) this.#known[page] = 0;
  }

  /** A bit for each field, by its index, that may have changed since the page's last `note`. */
  since(page: number): number {
    const { arrays, has } = this.store;
    if (this.#copies[0]?.of !== arrays[0]) {
      this.#copies = arrays.map(copyOf);
      this.#known = withRoom(this.#known, has.length / PAGE).fill(0);
    }
    if (!this.#known[page]) return ~0;
    this.#known[page] = 0;
    let fields = 0;
    for (let i = 0; i < arrays.length; i++) {
      const { live, seen, pageLength } = this.#copies[i], start = page * pageLength;
      const same = Array.isArray(live)
        ? sameItems(live, seen as unknown[], start, start + pageLength)
        : sameWords(live, seen as Int32Array, start, start + pageLength);
      if (!same) fields |= 1 << i;
    }
    return fields;
  }

  /** The `fields` that `since` gave have been dealt with. */
  note(page: number, fields: number): void {
    this.#copies.forEach(({ live, seen, pageLength }, i) => {
      if (!(fields & 1 << i)) return;
      const start = page * pageLength, end = start + pageLength;
      if (Array.isArray(live)) { for (let at = start; at < end; at++) seen[at] = live[at]; }
      else (seen as Int32Array).set(live.subarray(start, end), start);
    });
    this.#known[page] = 1;
  }
}
