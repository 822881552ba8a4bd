import type { Art } from "./art/atlas.ts";
import type { Bitmap, SpriteSheet } from "./art/sheet.ts";

/** The same sheet, with every sprite drawn smooth: for painted art, where sharp pixels would show. */
export function smoothSheet(sheet: SpriteSheet): SpriteSheet {
  return async () => {
    const entries = Object.entries(await sheet());
    // A bitmap that has several names is still one bitmap, and stored once.
    const copies = new Map<Bitmap, Art>(entries.map(([, bitmap]) => {
      const { width, height, data, nineSlice } = bitmap;
      return [bitmap, { width, height, data, nineSlice, smooth: true }];
    }));
    return Object.fromEntries(entries.map(([name, bitmap]) => [name, copies.get(bitmap)!]));
  };
}
