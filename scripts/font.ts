// Writes assets/font_packed.txt, the small form of assets/font.txt that games carry.
// Run it with: deno run --allow-write scripts/font.ts
import drawn from "../assets/font.txt" with { type: "text" };
import { textSheet } from "../src/render/art/sheet.ts";

/** Each character's low 5 bits are its index. Letters gzip best among a page's code. */
const ROWS = " abcdefghijklmnopqrstuvwxyz;|=>?";

const glyphs: string[] = [];
let last = 0;
for (const [name, { width, height, data }] of Object.entries(textSheet(drawn, "font.txt")())) {
  let rows = "";
  for (let y = 0; y < height; y++) {
    let row = 0;
    for (let x = 0; x < width; x++) if (data[(y * width + x) * 4 + 3]) row |= 1 << x;
    rows += ROWS[row];
  }
  const code = Number(name);
  glyphs.push((height > 8 ? rows : rows.trimEnd()) + (code === last + 1 ? "" : `:${code}`));
  last = code;
}
await Deno.writeTextFile(new URL("../assets/font_packed.txt", import.meta.url), glyphs.join());
