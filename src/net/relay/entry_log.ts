/** Entries are joined into pages of about this size: a string each would cost several times as much. */
const PAGE_BYTES = 4096;

/** A round's entries as JSON, in the order that they came. */
export class EntryLog {
  length = 0;
  bytes = 0;
  /** Each has an entry a line, and the index of its first. */
  readonly #pages: { readonly first: number; readonly lines: string }[] = [];
  #newest: string[] = [];
  #pagedBytes = 0;

  add(entry: string): void {
    if (this.bytes - this.#pagedBytes >= PAGE_BYTES) {
      const first = this.length - this.#newest.length;
      this.#pages.push({ first, lines: this.#newest.join("\n") });
      this.#newest = [];
      this.#pagedBytes = this.bytes;
    }
    this.#newest.push(entry);
    this.length++;
    this.bytes += entry.length + 1;
  }

  /** The entries from `index` to the end of its page. */
  from(index: number): string[] {
    const paged = this.length - this.#newest.length;
    if (index >= paged) return this.#newest.slice(index - paged);
    const { first, lines } = this.#pages.findLast(({ first }) => first <= index)!;
    return lines.split("\n").slice(index - first);
  }
}
