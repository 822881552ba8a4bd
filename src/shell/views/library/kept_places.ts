import { useState } from "preact/hooks";

export type Marked<T> = T & { readonly gone?: boolean };

/**
 * A list in which what the player deletes keeps its place, marked as gone, so that nothing moves
 * under their finger. Call the function that it gives just before each deletion.
 */
export function useKeptPlaces<T extends { readonly id: string }>(
  present: readonly T[],
): [Marked<T>[], (entry: T) => void] {
  const [places, setPlaces] = useState<readonly { entry: T; index: number }[]>([]);
  const all: Marked<T>[] = [...present];
  for (const { entry, index } of places.toSorted((a, b) => a.index - b.index)) {
    if (!all.some(({ id }) => id === entry.id)) all.splice(index, 0, { ...entry, gone: true });
  }
  const keepPlace = (entry: T): void =>
    setPlaces([...places, { entry, index: all.findIndex(({ id }) => id === entry.id) }]);
  return [all, keepPlace];
}
