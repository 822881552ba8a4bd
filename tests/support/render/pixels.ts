import type { Bitmap } from "../../../mod.ts";

/** The colour of a pixel, as 0xRRGGBB. */
export function colorAt({ width, data }: Bitmap, x: number, y: number) {
  const at = (y * width + x) * 4;
  return data[at] << 16 | data[at + 1] << 8 | data[at + 2];
}

/** The box [left, top, right, bottom] around the pixels of a colour, and how many there are. */
export function find(bitmap: Bitmap, color: number) {
  const box = [Infinity, Infinity, -1, -1];
  let count = 0;
  for (let y = 0; y < bitmap.height; y++) {
    for (let x = 0; x < bitmap.width; x++) {
      if (colorAt(bitmap, x, y) !== color) continue;
      box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), y);
      count++;
    }
  }
  return { box: count ? box : null, count };
}

/** A picture as text, with a letter for each known colour and ? for any other. */
export function sketch(bitmap: Bitmap, letters: Record<number, string>) {
  return Array.from(
    { length: bitmap.height },
    (_, y) =>
      Array.from({ length: bitmap.width }, (_, x) => letters[colorAt(bitmap, x, y)] ?? "?").join(
        "",
      ),
  );
}
