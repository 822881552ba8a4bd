import { type IDBPDatabase, openDB } from "idb";

/** Gives an entry's next value from its present one. `undefined` is no entry. */
export type Change<T = unknown> = (old: T | undefined) => T | undefined;

/** Where entries are kept. Any call may fail, and a later one work. */
export interface Database {
  /** The entries whose keys start with `prefix`. */
  list(prefix: string): Promise<Map<string, unknown>>;
  get(key: string): Promise<unknown>;
  /** Reads and writes in one transaction, and resolves once that is stored. */
  update(key: string, change: Change): Promise<unknown>;
  /** Tells of each key that another tab changes, until the signal aborts. */
  watch(changed: (key: string) => void, signal: AbortSignal): void;
}

const NAME = "quadrille";
/** The layout of keys and values is in docs/formats.md. A release may add to it, but not alter it. */
const VERSION = 1;
const STORE = "entries";

/** The browser's IndexedDB. Its connection is open only while something watches or is being done. */
export class BrowserDatabase implements Database {
  #connection: Promise<IDBPDatabase> | undefined;
  #users = 0;
  readonly #tab = Math.random();

  list(prefix: string): Promise<Map<string, unknown>> {
    return this.#use(async (database) => {
      const { store } = database.transaction(STORE);
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
      return new Map(keys.map((key, i) => [key as string, values[i]]));
    });
  }

  get(key: string): Promise<unknown> {
    return this.#use((database) => database.get(STORE, key));
  }

  update(key: string, change: Change): Promise<unknown> {
    return this.#use(async (database) => {
      const { store, done } = database.transaction(STORE, "readwrite");
      // A request that fails is the error to report; the transaction's says only that it aborted.
      done.catch(() => {});
      const value = change(await store.get(key));
      await Promise.all([value === undefined ? store.delete(key) : store.put(value, key), done]);
      const channel = new BroadcastChannel(NAME);
      channel.postMessage({ key, tab: this.#tab });
      channel.close();
      return value;
    });
  }

  watch(changed: (key: string) => void, signal: AbortSignal): void {
    const channel = new BroadcastChannel(NAME);
    channel.onmessage = ({ data }) => data.tab !== this.#tab && changed(data.key);
    this.#users++;
    signal.addEventListener("abort", () => (channel.close(), this.#leave()));
  }

  async #use<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    this.#users++;
    try {
      this.#connection ??= openDB(NAME, VERSION, {
        upgrade: (created) => void created.createObjectStore(STORE),
        // A newer version in another tab is waiting for this one to let go.
        blocking: () => this.#close(),
        terminated: () => this.#close(),
      });
      return await work(await this.#connection);
    } catch (error) {
      // A phone closes connections in the background, so the next call starts with a new one.
      this.#close();
      throw error;
    } finally {
      this.#leave();
    }
  }

  #leave(): void {
    if (--this.#users === 0) this.#close();
  }

  #close(): void {
    this.#connection?.then((database) => database.close(), () => {});
    this.#connection = undefined;
  }
}
