import { type IDBPDatabase, openDB } from "idb";

/** Gives an entry's next value from its present one. `undefined` is no entry. */
export type Change<T = unknown> = (old: T | undefined) => T | undefined;

/** Where entries are kept. Any call may fail, and a later one work. */
export interface Database {
  /** The entries whose keys start with `prefix`. */
  list(prefix: string): Promise<Map<string, unknown>>;
  get(key: string): Promise<unknown>;
  /** Changes entries in one transaction. Resolves to their new values, once all are stored. */
  update(changes: ReadonlyMap<string, Change>): Promise<unknown[]>;
  /** Tells of each key that another tab changes, until the signal aborts. */
  watch(changed: (key: string) => void, signal: AbortSignal): void;
}

const NAME = "quadrille";
/** The layout of keys and values is in docs/formats.md. A release may add to it, but not alter it. */
const VERSION = 1;
const STORE = "entries";
/** What browsers throw at the use of a connection that has been closed. */
const CLOSED = ["InvalidStateError", "UnknownError"];
/** Safari may never answer, and a game waits for its settings. */
const OPENING_MS = 10_000;
const OVERDUE = new Error("The database does not open");

/** The browser's IndexedDB. Its connection is open only while something watches or is being done. */
export class BrowserDatabase implements Database {
  #connection: Promise<IDBPDatabase> | undefined;
  #overdue: Promise<never> | undefined;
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

  update(changes: ReadonlyMap<string, Change>): Promise<unknown[]> {
    return this.#use(async (database) => {
      const { store, done } = database.transaction(STORE, "readwrite"), keys = [...changes.keys()];
      // A request that fails is the error to report; the transaction's says only that it aborted.
      done.catch(() => {});
      const old = await Promise.all(keys.map((key) => store.get(key)));
      const values = keys.map((key, i) => changes.get(key)!(old[i]));
      try {
        await Promise.all(
          values.map(async (value, i) =>
            await (value === undefined ? store.delete(keys[i]) : store.put(value, keys[i]))
          ),
        );
      } catch (error) {
        // A write that throws, unlike one that fails later, would let the others through.
        if (!store.transaction.error) store.transaction.abort();
        throw error;
      }
      await done;
      const channel = new BroadcastChannel(NAME);
      channel.postMessage({ keys, tab: this.#tab });
      channel.close();
      return values;
    });
  }

  watch(changed: (key: string) => void, signal: AbortSignal): void {
    const channel = new BroadcastChannel(NAME);
    channel.onmessage = ({ data }) => {
      if (data.tab !== this.#tab) { for (const key of data.keys) changed(key); }
    };
    this.#users++;
    signal.addEventListener("abort", () => (channel.close(), this.#leave()));
  }

  async #use<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    this.#users++;
    try {
      // A phone closes connections in the background, often with no event to say so.
      return await this.#try(work).catch((error) => {
        if (!CLOSED.includes(error?.name)) throw error;
        return this.#try(work);
      });
    } finally {
      this.#leave();
    }
  }

  async #try<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    const connection = this.#connection ??= this.#open();
    // A connection that is late stays on order, and calls fail at once until it comes.
    try {
      return await work(await Promise.race([connection, this.#overdue!]));
    } catch (error) {
      if (error !== OVERDUE && connection === this.#connection) this.#close();
      throw error;
    }
  }

  #open(): Promise<IDBPDatabase> {
    const opening = openDB(NAME, VERSION, {
      upgrade: (created) => void created.createObjectStore(STORE),
      // A newer version in another tab is waiting for this one to let go.
      blocking: () => this.#close(),
      terminated: () => this.#close(),
    });
    this.#overdue = new Promise((_, reject) => {
      const timer = setTimeout(() => reject(OVERDUE), OPENING_MS);
      opening.catch(() => {}).then(() => clearTimeout(timer));
    });
    return opening;
  }

  #leave(): void {
    if (--this.#users === 0) this.#close();
  }

  #close(): void {
    this.#connection?.then((database) => database.close(), () => {});
    this.#connection = undefined;
  }
}
