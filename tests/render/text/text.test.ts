import assert from "node:assert/strict";
import * as fc from "fast-check";
import drawn from "../../../assets/font.txt" with { type: "text" };
import { measureText, textSheet, wrapText } from "../../../mod.ts";
import { Atlas, GLYPH_PREFIX } from "../../../src/render/art/atlas.ts";
import type { Face } from "../../../src/render/text/face.ts";
import { fontSheet } from "../../../src/render/text/font.ts";
import { drawPiece } from "../../../src/render/text/pieces.ts";
import { drawText } from "../../../src/render/text/text.ts";
import type { QuadSink } from "../../../src/render/text/text_style.ts";
import { visualOrder } from "../../../src/render/text/visual_order.ts";
import { DEFAULT_STYLE } from "../../../src/render/style.ts";

function recorder(scale = 8) {
  const quads: number[][] = [];
  const pen: QuadSink = {
    atlas: new Atlas(fontSheet()),
    scale,
    use: () => ({ ...DEFAULT_STYLE }),
    add: (frame, x, y, { width, height }) => quads.push([frame.x, frame.y, x, y, width, height]),
  };
  return { pen, quads };
}

function quadsOf(text: string) {
  const { pen, quads } = recorder();
  drawText(pen, text, 0, 0, { size: 8 });
  return quads;
}

/** In the built-in font, where a character is 0.75 wide. */
const wrapped = (text: string, columns: number) => wrapText(text, columns * 0.75).split("\n");

Deno.test("the packed font is the drawn one: scripts/font.ts writes it", () => {
  const glyphs = Object.entries(textSheet(drawn)());
  assert.deepEqual(
    fontSheet(),
    Object.fromEntries(glyphs.map(([code, bitmap]) => [GLYPH_PREFIX + code, bitmap])),
  );
});

Deno.test("each character of Latin-1, and common punctuation, has a glyph of its own", () => {
  const sheet = fontSheet(), codes = Array.from({ length: 223 }, (_, i) => 33 + i);
  // 127 is the box, and a soft hyphen looks like a hyphen.
  const letters = codes.filter((code) => (code < 128 || code > 160) && code !== 0xad)
    .concat([..."–—‘’“”„…€"].map((sign) => sign.charCodeAt(0)));
  const shapes = letters.map((code) => sheet[GLYPH_PREFIX + code].data.join());
  assert.equal(new Set(shapes).size, letters.length);
});

Deno.test("accents are composed and stand above the line, and what is lacking is one box", () => {
  assert.deepEqual(quadsOf("Gro\u0308ße"), quadsOf("Größe"));
  assert.deepEqual(quadsOf("OÖ").map((quad) => quad.slice(2)), [[0, 0, 5, 8], [6, -2, 5, 10]]);
  assert.deepEqual(quadsOf("蛇👨‍👩‍👧\u200bq\u0323\u0307"), quadsOf("\x7f\x7f\x7f"));
});

Deno.test("a measure is of the widest line, and of all the lines", () => {
  assert.deepEqual(measureText("AB\nGro\u0308ße", { size: 8 }), { width: 29, height: 18 });
  assert.deepEqual(measureText(""), { width: 0, height: 1 });
  assert.throws(() => measureText("A", { font: "serif" as never }), /await loadFont/);
});

Deno.test("lines break at spaces and hyphens, and inside a word only if it is too long", () => {
  assert.deepEqual(wrapped("one two  three\n\n  four", 7), ["one two", "three", "", "  four"]);
  assert.deepEqual(wrapped("a well-known fact", 8), ["a well-", "known", "fact"]);
  assert.deepEqual(wrapped("a Donaudampfer", 5), ["a", "Donau", "dampf", "er"]);
  assert.deepEqual(wrapped("at 10\u00a0km", 6), ["at", "10\u00a0km"]);
  assert.deepEqual(wrapped("ah oui ! bon", 6), ["ah", "oui !", "bon"]);
  assert.deepEqual(wrapped("abcd.", 4), ["abc", "d."]);
  assert.deepEqual(wrapText("👨‍👩‍👧q\u0323", 0.1).split("\n"), ["👨‍👩‍👧", "q\u0323"]);
  assert.equal(wrapText("a b", measureText("a b", { size: 0.3 }).width, { size: 0.3 }), "a b");
  assert.throws(() => wrapText("a", NaN), /wrapText needs a width and a size above 0/);
});

Deno.test("Chinese breaks anywhere but before a closing sign or after an opening one", () => {
  assert.deepEqual(wrapped("你好世界，再见。", 4), ["你好世", "界，再", "见。"]);
  const text = "他说：“你好，世界！”（这是《书》）里的话……对吗？";
  for (let columns = 4; columns < 20; columns++) {
    const lines = wrapped(text, columns);
    assert.equal(lines.join(""), text);
    for (const line of lines) assert.doesNotMatch(line, /^[，。！？：”）》…]|[“（《]$/);
  }
});

Deno.test("a soft hyphen shows only where a line breaks at it, and if there is room", () => {
  const text = "Die Schiff\u00adfahrts\u00adgesell\u00adschaft\u00ad";
  assert.deepEqual(wrapped(text, 17), ["Die Schifffahrts-", "gesellschaft"]);
  assert.deepEqual(wrapped(text, 16), ["Die Schiff-", "fahrtsgesell-", "schaft"]);
  assert.deepEqual(wrapped(text, 40), ["Die Schifffahrtsgesellschaft"]);
  assert.deepEqual(wrapped("ab\u00adcd\r\ne\u00ad fg", 2), ["ab", "cd", "e", "fg"]);
});

Deno.test("invisible characters take no room, and a tab is a space", () => {
  for (const unseen of "\u00ad\r\0\x1b\x85\u200b\u202a\u2066\u061c\ufeff") {
    assert.deepEqual(quadsOf(`a${unseen}b`), quadsOf("ab"), JSON.stringify(unseen));
    assert.deepEqual(measureText(`a${unseen}b`), measureText("ab"));
  }
  assert.deepEqual(quadsOf("a\tb"), quadsOf("a b"));
});

Deno.test("guillemets stay with their words, in French and in German", () => {
  assert.deepEqual(wrapped("Bonjour ! « Oui » ?", 11), ["Bonjour !", "« Oui » ?"]);
  assert.deepEqual(wrapped("dis ‹ non › ici", 9), ["dis", "‹ non ›", "ici"]);
  assert.deepEqual(wrapped("er »Ja« sagte", 8), ["er »Ja«", "sagte"]);
});

Deno.test("Thai breaks between its words", () => {
  assert.deepEqual(wrapped("ภาษาไทย", 6), ["ภาษา", "ไทย"]);
});

Deno.test("wrapping loses only spaces, and every line fits", async () => {
  const unit = fc.constantFrom(..."aaab  -.(é蛇。「🐍\n");
  await fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 60, size: "max" }),
      fc.integer({ min: 1, max: 12 }),
      (text, columns) => {
        const lines = wrapped(text, columns);
        assert.equal(lines.join("").replace(/\s/g, ""), text.replace(/\s/g, ""));
        for (const line of lines) assert.ok([...line].length <= columns, line);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("pieces come from left to right, and a wrapped line keeps its paragraph's direction", () => {
  const order = (line: string) => visualOrder(line).join("|").replaceAll("\u200f", "");
  assert.equal(order("אב 12 Bob"), "Bob| |1|2| |אב");
  assert.equal(order("Hi אב גד 中文"), "Hi| |גד| |אב| |中|文");
  assert.deepEqual(wrapped("אבגדהוז Bob חט", 8).map(order), ["אבגדהוז", "חט| |Bob"]);
});

Deno.test("a piece is painted once for a size, and a long zoom stops adding to the atlas", () => {
  const sizes: number[] = [], { pen, quads } = recorder(1);
  const face: Face = {
    name: "squares",
    widthOf: () => 1,
    paint(_, em) {
      const side = Math.ceil(sizes[sizes.push(em) - 1]);
      return {
        left: 0,
        top: -side,
        width: side,
        height: side,
        data: new Uint8Array(4 * side ** 2),
      };
    },
  };
  // The pixels are counted, and need not be stored.
  pen.atlas.add = ({ width, height }) => ({ x: 0, y: 0, width, height });
  for (let i = 0; i < 3; i++) drawPiece(pen, face, "a", 0.4, 30, 20, {});
  assert.deepEqual([sizes, quads[2].slice(2)], [[20], [0, 10, 20, 20]]);
  for (let size = 1; size < 2000; size += 0.1) drawPiece(pen, face, "a", 0, 0, size, {});
  assert.ok(sizes.reduce((sum, em) => sum + em * em, 0) < 2 ** 24 * 1.05);
  assert.equal(Math.round(quads.at(-1)![4]), 2000);
});
