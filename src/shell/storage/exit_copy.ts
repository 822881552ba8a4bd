// A page that is closing gets no time to finish a write to IndexedDB, so its last moves would be
// lost. localStorage is written at once, and holds them until the game is next opened.
import type { Unfinished, UnfinishedGames } from "./unfinished.ts";

/** An unfinished game that may not have been stored, and the one that it goes on from. */
export interface ExitCopy {
  readonly game: Unfinished;
  readonly from?: Unfinished;
}

const prefixOf = (game: string): string => `quadrille.exit/${game}/`;

/** Returns a function that takes it back, for a page that turns out to live on. */
export function leaveExitCopy(game: string, copy: ExitCopy): () => void {
  const key = prefixOf(game) + copy.game.id;
  try {
    localStorage.setItem(key, JSON.stringify(copy));
    return () => localStorage.removeItem(key);
  } catch {
    // It is full or blocked, and there is no page left to say so in. The last autosave stands.
    return () => {};
  }
}

/** Moves the copies that closed pages left into the unfinished games. */
export async function collectExitCopies(game: string, unfinished: UnfinishedGames): Promise<void> {
  let keys: string[];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(game)));
  } catch {
    // Where it is blocked, no copy was left.
    return;
  }
  for (const key of keys) {
    const copy: ExitCopy | null = JSON.parse(localStorage.getItem(key) ?? "null");
    if (!copy || !await unfinished.keep(copy.game)) continue;
    localStorage.removeItem(key);
    if (copy.from) await unfinished.remove(copy.from);
  }
}
