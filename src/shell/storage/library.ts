import type { Storage } from "./storage.ts";

export interface Note {
  readonly id: string;
  readonly text: string;
}

/** Something that a player made or brought. */
export interface Item {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  readonly text: string;
  /** When it was made or last replaced, in milliseconds since 1970. */
  readonly time: number;
  readonly notes: readonly Note[];
  /** The name of the file that it came from. */
  readonly fileName?: string;
}

/** `crypto.randomUUID` is absent on plain HTTP. */
export function freshId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join(
    "",
  );
}

/** One game's items. Each change is made to the stored item, so it adds to what another tab did. */
export class Library {
  /** Newest first, as of the last change or `load`. */
  items: Item[] = [];

  /** `builtIn` gives the game's own items of a kind, whose names are taken. */
  constructor(
    private readonly game: string,
    private readonly storage: Storage,
    private readonly builtIn: (kind: string) => Item[],
  ) {}

  async load(): Promise<void> {
    this.items = [...(await this.storage.list<Item>(`item/${this.game}/`)).values()].sort((a, b) =>
      b.time - a.time
    );
  }

  ofKind(kind: string): Item[] {
    return this.items.filter((item) => item.kind === kind);
  }

  /** Nothing is overwritten: a taken name gets a number, and the same thing twice is kept once. */
  async add(kind: string, wanted: string, text: string, fileName?: string): Promise<Item> {
    await this.load();
    let name = wanted;
    for (let copy = 2;; copy++) {
      const taken = [...this.builtIn(kind), ...this.ofKind(kind)].find((item) =>
        item.name === name
      );
      if (taken?.text === text) return taken;
      if (!taken) break;
      name = `${wanted} (${copy})`;
    }
    const item = {
      id: freshId(),
      kind,
      name,
      text,
      time: Date.now(),
      notes: [],
      ...fileName && { fileName },
    };
    await this.#update(item.id, () => item);
    return item;
  }

  /** If another tab has deleted the item, this brings it back, since the change shows that it is wanted. */
  change(item: Item, changes: (stored: Item) => Partial<Item>): Promise<void> {
    return this.#update(item.id, (stored = item) => ({ ...stored, ...changes(stored) }));
  }

  /** Adds or changes a note. Empty text deletes it. */
  writeNote(item: Item, note: Note): Promise<void> {
    return this.change(item, ({ notes }) => ({
      notes: (notes.some(({ id }) =>
          id === note.id
        )
        ? notes.map((old) => old.id === note.id ? note : old)
        : [...notes, note])
        .filter(({ text }) => text),
    }));
  }

  /** Returns what undoes it. */
  async remove(item: Item): Promise<() => Promise<void>> {
    let removed = item;
    await this.#update(item.id, (stored) => void (removed = stored ?? item));
    return () => this.change(removed, () => ({}));
  }

  async #update(id: string, change: (stored: Item | undefined) => Item | undefined): Promise<void> {
    await this.storage.update(`item/${this.game}/${id}`, change);
    await this.load();
  }
}
