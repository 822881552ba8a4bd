import type { Bitmap } from "@quadrille/core";

/** A small picture of a level. Each letter with a colour is drawn as the `#` pixels of its shape. */
export function thumbnail(
  rows: readonly string[],
  colors: Readonly<Record<string, number>>,
  shapeOf: (letter: string) => readonly string[],
): Bitmap {
  const across = shapeOf("")[0].length, down = shapeOf("").length;
  const width = across * Math.max(...rows.map((row) => row.length)), height = down * rows.length;
  const pixels = new DataView(new ArrayBuffer(width * height * 4));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const letter = rows[Math.floor(y / down)][Math.floor(x / across)];
      if (!colors[letter] || shapeOf(letter)[y % down][x % across] !== "#") continue;
      pixels.setUint32((y * width + x) * 4, colors[letter] << 8 | 0xff);
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}
