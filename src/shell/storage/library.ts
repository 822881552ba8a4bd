import { type Signal, signal } from "@preact/signals";
import type { Cabinet } from "../cabinet/cabinet.ts";
import { freshId, type Origin } from "../cabinet/origin.ts";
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
  /** Of a save or a replay that was made here: the game that it belongs to. */
  readonly origin?: Origin;
}

/** A built-in item's id is this and its name. */
const BUILT_IN_ITEM = ":";

/** One game's items. Each change is made to the stored item, so it adds to what another tab did. */
export class Library {
  /** Newest first, as of the last change or `load`. */
  readonly items: Signal<readonly Item[]> = signal([]);
  readonly #prefix: string;

  constructor(private readonly cabinet: Cabinet, private readonly storage: Storage) {
    this.#prefix = `item/${cabinet.game.name}/`;
  }

  async load(): Promise<void> {
    const stored = await this.storage.list<Item>(this.#prefix);
    this.items.value = [...stored.values()].sort((a, b) => b.time - a.time);
  }

  find(id: string): Item | undefined {
    return this.items.value.find((item) => item.id === id);
  }

  ofKind(kind: string): Item[] {
    return this.items.value.filter((item) => item.kind === kind);
  }

  /** The game's own items of a kind, whose names are taken. */
  builtIn(kind: string): Item[] {
    const given = this.cabinet.kinds?.find((each) => each.kind === kind)?.builtIn ?? {};
    return Object.entries(given).map(([name, text]) => (
      { id: BUILT_IN_ITEM + name, kind, name, text, time: 0, notes: [] }
    ));
  }

  /** Whether an item has reached the database, and is not only held in memory. */
  isStored({ id }: Item): boolean {
    return this.storage.isStored(this.#prefix + id);
  }

  /** Nothing is overwritten: a taken name gets a number, and the same thing twice is kept once. */
  async add(
    kind: string,
    wanted: string,
    text: string,
    more: Pick<Item, "fileName" | "origin"> = {},
  ): Promise<Item> {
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
      ...more,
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
    await this.storage.update(this.#prefix + id, change);
    await this.load();
  }
}
