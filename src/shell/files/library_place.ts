import { type Signal, signal } from "@preact/signals";
import type { Shell } from "../state/shell.ts";

export interface LibraryPlace {
  readonly page: number;
  readonly search: string;
}

export const LIBRARY_START: LibraryPlace = { page: 0, search: "" };

const places = new WeakMap<Shell, Signal<LibraryPlace>>();

/** Where the player is in the library. It outlives the panel, so the viewer and the editor come back to it. */
export function libraryPlace(shell: Shell): Signal<LibraryPlace> {
  if (!places.has(shell)) places.set(shell, signal(LIBRARY_START));
  return places.get(shell)!;
}
