import { effect } from "@preact/signals";
import { BrowserDatabase } from "./database.ts";
import { Storage } from "./storage.ts";

let shared: Storage | undefined;

/** The page's one storage. What it holds in memory lasts from game to game, until the page closes. */
export function pageStorage(): Storage {
  if (shared) return shared;
  const storage = shared = new Storage(new BrowserDatabase());
  const askFirst = (event: Event): void => void (storage.holdsUnsaved && event.preventDefault());
  effect(() => {
    if (!storage.failing.value) return;
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  });
  return storage;
}
