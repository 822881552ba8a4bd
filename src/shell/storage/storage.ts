import { type IDBPDatabase, openDB } from "idb";

const DATABASE = "quadrille";
/** The layout of keys and values is in docs/formats.md. Changing it takes a new version. */
const VERSION = 1;
const STORE = "entries";

/**
 * What players keep, in IndexedDB. When the browser refuses, writes are held in memory instead, so
 * that play goes on, and `onTrouble` hears of it.
 */
export class Storage {
  readonly #database: Promise<IDBPDatabase | undefined>;
  readonly #writes = new Set<Promise<unknown>>();
  readonly #unsaved = new Map<string, unknown>();

  constructor(private readonly onTrouble: (error: unknown) => void) {
    this.#database = (async () => {
      const database: IDBPDatabase = await openDB(DATABASE, VERSION, {
        upgrade: (created) => void created.createObjectStore(STORE),
        // A newer version in another tab is waiting for this one to let go.
        blocking: () => database.close(),
      });
      return database;
    })().catch((error) => void onTrouble(error));
  }

  async get<T>(key: string): Promise<T | undefined> {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) as T;
    try {
      return await (await this.#database)?.get(STORE, key);
    } catch (error) {
      this.onTrouble(error);
      return undefined;
    }
  }

  /** The entries whose keys start with `prefix`, by the rest of the key. */
  async list<T>(prefix: string): Promise<Map<string, T>> {
    const entries = new Map<string, unknown>();
    try {
      const store = (await this.#database)?.transaction(STORE).store;
      const range = store && IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const [keys, values] = await Promise.all([store?.getAllKeys(range), store?.getAll(range)]);
      keys?.forEach((key, i) => entries.set(key as string, values![i]));
    } catch (error) {
      this.onTrouble(error);
    }
    for (const [key, value] of this.#unsaved) if (key.startsWith(prefix)) entries.set(key, value);
    return new Map(
      [...entries].filter(([, value]) => value !== undefined).map((
        [key, value],
      ) => [key.slice(prefix.length), value as T]),
    );
  }

  /** Reads and writes in one transaction, so two tabs lose nothing. `undefined` deletes. */
  async update<T>(
    key: string,
    change: (old: T | undefined) => T | undefined,
  ): Promise<T | undefined> {
    const database = await this.#database;
    try {
      if (database) {
        const { store, done } = database.transaction(STORE, "readwrite");
        done.catch(() => {});
        const value = change(
          this.#unsaved.has(key) ? this.#unsaved.get(key) as T : await store.get(key),
        );
        await Promise.all([value === undefined ? store.delete(key) : store.put(value, key), done]);
        this.#unsaved.delete(key);
        return value;
      }
    } catch (error) {
      this.onTrouble(error);
    }
    const value = change(await this.get<T>(key));
    this.#unsaved.set(key, value);
    return value;
  }

  /** Keeps the database open until some work that will write to it is done. */
  hold<T>(work: Promise<T>): Promise<T> {
    this.#writes.add(work);
    return work.finally(() => this.#writes.delete(work));
  }

  async set<T>(key: string, value: T | undefined): Promise<void> {
    await this.update(key, () => value);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#writes);
    (await this.#database)?.close();
  }
}
