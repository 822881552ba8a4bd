import { type Signal, signal } from "@preact/signals";
import { askToPersist } from "./persistence.ts";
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
  /** The name that it was last imported under, and when. Files that refer to it use that name. */
  readonly imported?: { readonly name: string; readonly time: number };
}

/** A built-in item's id is this and its name. */
const BUILT_IN_ITEM = ":";

/** `wanted`, or if that is taken, `wanted` with the lowest number that is free. */
export function freeName(wanted: string, isTaken: (name: string) => unknown): string {
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = `${wanted} (${copy})`;
  return name;
}

const newestFirst = (a: Item, b: Item): number => b.time - a.time;

/** One game's items. Each change is made to the stored item, so it adds to what another tab did. */
export class Library {
  /** Newest first, as of the last change or `load`. */
  readonly items: Signal<readonly Item[]> = signal([]);
  readonly #prefix: string;
  #adding: Promise<unknown> = Promise.resolve();

  constructor(private readonly cabinet: Cabinet, private readonly storage: Storage) {
    this.#prefix = `item/${cabinet.game.name}/`;
  }

  async load(): Promise<void> {
    const stored = await this.storage.list<Item>(this.#prefix);
    this.items.value = [...stored.values()].sort(newestFirst);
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

  /** The item that has this name, built in or the player's. */
  named(kind: string, name: string): Item | undefined {
    return [...this.builtIn(kind), ...this.ofKind(kind)].find((item) => item.name === name);
  }

  /** Whether an item has reached the database, and is not only held in memory. */
  isStored({ id }: Item): boolean {
    return this.storage.isStored(this.#prefix + id);
  }

  /**
   * Nothing is overwritten: a taken name gets a number, and the same thing twice is kept once. To add
   * many, call `load` once and pass `loaded`, so that each does not read the whole library.
   */
  add(
    kind: string,
    wanted: string,
    text: string,
    more: Pick<Item, "fileName" | "origin" | "imported"> = {},
    { loaded = false } = {},
  ): Promise<Item> {
    askToPersist();
    // One at a time, so that each sees the name that the last one took.
    const added = this.#adding.then(async () => {
      if (!loaded) await this.load();
      const name = freeName(wanted, (name) => (this.named(kind, name)?.text ?? text) !== text);
      const same = this.named(kind, name);
      if (same) return same;
      const item = { id: freshId(), kind, name, text, time: Date.now(), notes: [], ...more };
      await this.#update(item.id, () => item);
      return item;
    });
    this.#adding = added.catch(() => {});
    return added;
  }

  /** Gives an item new text. If another tab has changed its text first, that stays, and this is added beside it. */
  async replace(item: Item, text: string): Promise<Item> {
    const time = Date.now();
    let beside: Promise<Item> | undefined;
    await this.change(item, (stored) => {
      if (stored.text === item.text) return { text, time };
      // Here and not afterwards, since a write that was refused may meet the other text on a later try.
      if (stored.text !== text) beside = this.add(item.kind, item.name, text);
      return {};
    });
    return beside ?? this.find(item.id)!;
  }

  /** If another tab has deleted the item, this brings it back, since the change shows that it is wanted. */
  change(item: Item, changes: (stored: Item) => Partial<Item>): Promise<void> {
    return this.#update(item.id, (stored = item) => ({ ...stored, ...changes(stored) }));
  }

  /**
   * Gives a note, as the player saw it, new text; empty text deletes it. If another tab has changed
   * it meanwhile, that version stays too, and the answer is "both".
   */
  async writeNote(item: Item, seen: Note, text: string): Promise<"written" | "both"> {
    const spare = freshId();
    let clashed = false;
    await this.change(item, ({ notes }) => {
      const stored = notes.find(({ id }) => id === seen.id);
      clashed = !!stored && stored.text !== seen.text && stored.text !== text;
      const written = { id: clashed ? spare : seen.id, text };
      const all = stored && !clashed
        ? notes.with(notes.indexOf(stored), written)
        : [...notes, written];
      return { notes: all.filter((note) => note.text) };
    });
    return clashed ? "both" : "written";
  }

  /** Puts a deleted note back where `item` has it. */
  restoreNote(item: Item, note: Note): Promise<void> {
    return this.change(item, ({ notes }) => ({
      notes: notes.some(({ id }) => id === note.id)
        ? notes
        : notes.toSpliced(item.notes.indexOf(note), 0, note),
    }));
  }

  /** Returns what undoes it, or nothing if it was gone already. */
  async remove(item: Item): Promise<(() => Promise<void>) | undefined> {
    let removed: Item | undefined, isLater = false;
    await this.#update(item.id, (stored) => {
      // A write that was refused may, on a later try, meet a text that the player has never seen.
      if (isLater && stored?.text !== (removed ?? item).text) return stored;
      return void (removed = stored ?? removed);
    });
    isLater = true;
    // Storage that cannot be read does not show what it holds.
    const back = removed ?? (this.isStored(item) ? undefined : item);
    return back && (async () => {
      await this.load();
      const name = freeName(
        back.name,
        (name) => (this.named(back.kind, name) ?? back).id !== back.id,
      );
      await this.#update(back.id, (stored) => stored ?? { ...back, name });
    });
  }

  async #update(id: string, change: (stored: Item | undefined) => Item | undefined): Promise<void> {
    const item = await this.storage.update(this.#prefix + id, change), old = this.items.peek();
    const index = old.findIndex((each) => each.id === id), now = item ? [item] : [];
    this.items.value = (index < 0 ? [...old, ...now] : old.toSpliced(index, 1, ...now))
      .sort(newestFirst);
  }
}
