import { type Signal, signal } from "@preact/signals";
import type { Change, Database } from "./database.ts";

/** A write that the database refused. */
interface Held {
  /** What the entry is, as far as this page knows. */
  readonly value: unknown;
  /** Applied again to whatever is stored when it works, so that another tab's writes stay. */
  readonly changes: readonly Change[];
}

/**
 * What players keep. A write that the database refuses is held in memory and tried again, so play
 * goes on and no call here fails. Ask {@link isStored} before telling the player that it is saved.
 */
export class Storage {
  /** True from a refusal until the database works and nothing is held. */
  readonly failing: Signal<boolean> = signal(false);
  readonly #held = new Map<string, Held>();
  #writes: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: Database) {}

  /** Whether closing the page would lose something. */
  get holdsUnsaved(): boolean {
    return [...this.#held.values()].some(({ value }) => value !== undefined);
  }

  /** Whether every finished write to keys that start with `prefix` has reached the database. */
  isStored(prefix: string): boolean {
    return ![...this.#held.keys()].some((key) => key.startsWith(prefix));
  }

  watch(changed: (key: string) => void, signal: AbortSignal): void {
    this.database.watch(changed, signal);
  }

  async get<T>(key: string): Promise<T | undefined> {
    await this.#writes;
    return this.#read(key);
  }

  /** The entries whose keys start with `prefix`, by the rest of the key. */
  async list<T>(prefix: string): Promise<Map<string, T>> {
    await this.#writes;
    const entries = await this.database.list(prefix).catch(() => this.#refused(new Map()));
    for (const [key, { value }] of this.#held) if (key.startsWith(prefix)) entries.set(key, value);
    const found = new Map<string, T>();
    for (const [key, value] of entries) {
      if (value !== undefined) found.set(key.slice(prefix.length), value as T);
    }
    return found;
  }

  /** Reads and writes in one transaction, so two tabs lose nothing. `change` may be called again later. */
  update<T>(key: string, change: Change<T>): Promise<T | undefined> {
    return this.#inTurn(() =>
      this.#write(key, this.#heldChanges(key), change as Change)
    ) as Promise<
      T | undefined
    >;
  }

  /** As {@link update} for many keys, in one transaction. If that is refused, it stores those that it can. */
  updateAll(changes: ReadonlyMap<string, Change>): Promise<unknown[]> {
    return this.#inTurn(async () => {
      try {
        return await this.#store(
          [...changes].map(([key, change]) => [key, [...this.#heldChanges(key), change]]),
        );
      } catch {
        const values: unknown[] = [];
        for (const [key, change] of changes) {
          values.push(await this.#write(key, this.#heldChanges(key), change));
        }
        return values;
      }
    });
  }

  /** `undefined` deletes. */
  async set<T>(key: string, value: T | undefined): Promise<void> {
    await this.#inTurn(() => this.#write(key, [], () => value));
  }

  /** Tries the held writes again, and resolves when all writes so far are over. */
  retry(): Promise<void> {
    return this.#inTurn(async () => {
      for (const [key, { changes }] of [...this.#held]) {
        await this.#store([[key, changes]]).catch(() => {});
      }
    });
  }

  #inTurn<T>(write: () => Promise<T>): Promise<T> {
    const result = this.#writes.then(write);
    this.#writes = result.catch(() => {});
    return result;
  }

  #heldChanges(key: string): readonly Change[] {
    return this.#held.get(key)?.changes ?? [];
  }

  async #read<T>(key: string): Promise<T | undefined> {
    if (this.#held.has(key)) return this.#held.get(key)!.value as T;
    return await this.database.get(key).catch(() => this.#refused(undefined)) as T;
  }

  async #write(key: string, earlier: readonly Change[], change: Change): Promise<unknown> {
    const changes = [...earlier, change];
    try {
      return (await this.#store([[key, changes]]))[0];
    } catch {
      const value = change(await this.#read(key));
      this.#held.set(key, { value, changes });
      return this.#refused(value);
    }
  }

  async #store(writes: readonly [key: string, changes: readonly Change[]][]): Promise<unknown[]> {
    const joined = writes.map(([key, changes]): [string, Change] => [
      key,
      (old) => changes.reduce((value, change) => change(value), old),
    ]);
    const values = await this.database.update(new Map(joined));
    for (const [key] of writes) this.#held.delete(key);
    if (this.#held.size === 0) this.failing.value = false;
    return values;
  }

  #refused<T>(result: T): T {
    this.failing.value = true;
    return result;
  }
}
