import assert from "node:assert/strict";
import { createRandom } from "../../../mod.ts";
import { nearest } from "../../../src/core/describe.ts";
import type { Rect } from "../../../src/core/geometry.ts";
import { Atlas, GLYPH_PREFIX } from "../../../src/render/art/atlas.ts";

const filled = (byte: number, width = 1, height = 1) => ({
  width,
  height,
  data: new Uint8Array(width * height * 4).fill(byte),
});
function bytesOf({ bitmap }: Atlas, { x, y, width, height }: Rect) {
  const bytes = new Set<number>();
  for (let row = y; row < y + height; row++) {
    const start = (row * bitmap.width + x) * 4;
    for (const byte of bitmap.data.subarray(start, start + width * 4)) bytes.add(byte);
  }
  return [...bytes];
}
const shown = (atlas: Atlas, name: string) =>
  atlas.framesOf(name).flatMap((frame) => bytesOf(atlas, frame));
const walk = (...bytes: number[]) =>
  Object.fromEntries(bytes.map((byte, i) => [`walk.${i}`, filled(byte)]));

Deno.test("a later sheet replaces a sprite or a whole animation of the same name", () => {
  const still = { walk: filled(9) };
  assert.deepEqual(shown(new Atlas(walk(1, 2, 3), still), "walk"), [9]);
  assert.deepEqual(shown(new Atlas(still, walk(1, 2)), "walk"), [1, 2]);
  assert.deepEqual(shown(new Atlas(walk(1, 2, 3), walk(4, 5)), "walk"), [4, 5]);
  assert.deepEqual(shown(new Atlas(walk(1, 2, 3), still, walk(4)), "walk"), [4]);
  assert.deepEqual(shown(new Atlas(walk(1, 2, 3), { "walk.1": filled(7) }), "walk"), [1, 7, 3]);
  assert.throws(() => new Atlas(walk(1, 2, 3), walk(4)).frame("walk.2"), /Unknown sprite/);
});

Deno.test("a sprite named like a glyph replaces no letter", () => {
  const atlas = new Atlas({ [GLYPH_PREFIX + 69]: filled(1) }, { "glyph-69": filled(2) });
  assert.deepEqual([shown(atlas, GLYPH_PREFIX + 69), shown(atlas, "glyph-69")], [[1], [2]]);
  assert.throws(() => atlas.frame("69"), /: use glyph-69$/);
});

Deno.test("one bitmap is stored once, however it comes", () => {
  const art = filled(1, 64, 64), atlas = new Atlas({ a: art, b: art }, { c: art });
  assert.equal(new Set([atlas.frame("a"), atlas.frame("c"), atlas.add(art)]).size, 1);
  assert.deepEqual(atlas.bitmap, new Atlas({ a: art }).bitmap);
});

Deno.test("an unknown name is answered with the nearest three", () => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`rock${i}`, filled(1)]));
  const atlas = new Atlas(many, walk(1, 2), { wall: filled(1), talk: filled(1) });
  assert.throws(() => atlas.frame("walkk"), /Unknown sprite "walkk": use walk, wall, talk$/);
  assert.deepEqual(nearest("kitten", ["k", "sitting", "mitten", "kitten"]), [
    "kitten",
    "mitten",
    "sitting",
  ]);
});

Deno.test("pictures added later overlap nothing, and earlier ones stay where they are", () => {
  const random = createRandom(1), atlas = new Atlas({ first: filled(255, 3, 3) });
  let area = 0;
  const frames = Array.from({ length: 250 }, (_, i) => {
    const art = filled(i + 1, random.range(1, 40), random.range(20, 30));
    area += art.data.length;
    return atlas.add(art);
  });
  frames.forEach((frame, i) => assert.deepEqual(bytesOf(atlas, frame), [i + 1]));
  assert.deepEqual(shown(atlas, "first"), [255]);
  assert.ok(atlas.bitmap.data.length < area * 4);
});

Deno.test("a picture that cannot be added is refused, and the atlas goes on", () => {
  const atlas = new Atlas({ first: filled(1) });
  assert.throws(() => atlas.add(filled(1, 1, 4097)), /does not fit: a side is at most 4096/);
  assert.throws(() => atlas.add({ ...filled(1), width: 2 }), /needs 4 bytes for each of 2 by 1/);
  assert.deepEqual(bytesOf(atlas, atlas.add(filled(2, 9, 9))), [2]);
  assert.deepEqual(shown(atlas, "first"), [1]);
});
