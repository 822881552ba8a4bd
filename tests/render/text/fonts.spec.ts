import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { createRandom, loadFont, measureText, type Pen, simulate } from "../../../mod.ts";
import { Atlas } from "../../../src/render/art/atlas.ts";
import { Stage } from "../../../src/render/stage.ts";
import { deno, project } from "../../support/tools/project.ts";
import { FONT_FILES, mismatch, poster } from "../../support/render/words.ts";

const SAMPLES = ["../../../docs/samples/pixel.ttf", "fonts/pixel.woff", "fonts/pixel.woff2"]
  .map((path) => new URL(path, import.meta.url));
const dejavu = await loadFont(pathToFileURL(FONT_FILES.dejavu));
const picture = (draw: (pen: Pen) => void, scale = 24) => simulate(poster(draw)).pixels({ scale });
const inDejavu = (text: string) => picture((pen) => pen.text(text, 1, 1, { font: dejavu }));

/** Draws ticks with no GPU, and returns the atlas. */
async function compose(draw: (pen: Pen, tick: number) => void, ticks = 1) {
  const game = poster(draw), run = simulate(game), atlas = await Atlas.load(game.sprites);
  const stage = new Stage(game, run.world, run.settings, atlas);
  for (let i = 0; i < ticks; i++, run.step()) stage.compose({ width: 512, height: 96 }, 1);
  return atlas;
}

Deno.test("a font file of the built-in glyphs draws the same pixels, in each format", async () => {
  const text = "Größe 12\nOK!", expected = await picture((pen) => pen.text(text, 1, 0.5));
  for (const url of SAMPLES) {
    for (const pixelSize of [undefined, 8]) {
      const font = await loadFont(url, { pixelSize });
      const { data } = await picture((pen) => pen.text(text, 1, 0.5, { font }));
      assert.ok(Buffer.from(data).equals(expected.data), `${url} ${pixelSize}`);
      assert.deepEqual(measureText("中文\nA", { font, size: 2 }), { width: 4, height: 4.5 });
    }
  }
});

Deno.test("a pixel font has hard edges at any size, and another font smooth ones", async () => {
  const shades = async (pixelSize?: number) => {
    const font = await loadFont(SAMPLES[0], { pixelSize });
    return new Set((await picture((pen) => pen.text("中文", 1, 1, { font }), 21)).data).size;
  };
  assert.equal(await shades(8), 2);
  assert.ok(await shades() > 5);
});

Deno.test("Arabic joins, brackets turn, pairs kern, and what a font lacks is a box", async () => {
  // The second is written with the letters' initial, medial and final forms.
  assert.equal(mismatch(await inDejavu("بيت"), await inDejavu("\ufe91\ufef4\ufe96")), 0);
  assert.ok(mismatch(await inDejavu("بيت"), await inDejavu("\ufe8f\ufef1\ufe95")) > 0.1);
  assert.equal(mismatch(await inDejavu("א (ב"), await inDejavu("\u200eב\u200e) א")), 0);
  const width = (text: string) => measureText(text, { font: dejavu }).width;
  assert.ok(width("AV") < width("A") + width("V") - 0.05);
  assert.deepEqual(await inDejavu("蛇"), await inDejavu("龍"));
  assert.ok((await inDejavu("蛇")).data.some((byte, i) => i % 4 === 0 && byte > 200));
});

Deno.test("a changing score adds ten digits to the atlas, in either direction", async () => {
  let added = 0;
  await compose((pen, tick) => {
    const { atlas } = pen as unknown as { atlas: Atlas };
    if (tick === 0) atlas.add = (art) => (added++, Atlas.prototype.add.call(atlas, art));
    pen.text(`SCORE ${tick * 37}\nالنقاط ${tick}`, 0, 0, { font: dejavu });
  }, 500);
  assert.equal(added, 12);
});

Deno.test("a bad font file is refused by name, with the cause", async () => {
  const [ttf, woff, woff2] = SAMPLES.map((url) => Buffer.from(Deno.readFileSync(url)));
  const renamed = (tag: string) =>
    Buffer.from(ttf.toString("latin1").replace(tag, "zzzz"), "latin1");
  const bomb = Buffer.from(woff).fill(0x7f, 56, 60);
  await using dir = await project({});
  const path = `${dir.path}/bad.ttf`;
  for (
    const [bytes, cause] of [
      [Buffer.from(""), "it is empty"],
      [Buffer.from("<!doctype html>"), "it is not a TTF, OTF, WOFF or WOFF2 file"],
      [ttf.subarray(0, 20), "it is cut short: its header"],
      [ttf.subarray(0, 2000), 'it is cut short: its table "glyf"'],
      [woff2.subarray(0, 500), "it is cut short: its data"],
      [renamed("cmap"), 'it has no "cmap" table'],
      [renamed("glyf"), "it has no outlines"],
      [bomb, "it unpacks to over 64 MB"],
      [Buffer.from(woff2).fill(7, 120, 400), "it is damaged"],
    ] as const
  ) {
    Deno.writeFileSync(path, bytes);
    await assert.rejects(
      loadFont(pathToFileURL(path)),
      new RegExp(`bad\\.ttf cannot be used as a font: ${cause}`),
    );
  }
  await assert.rejects(loadFont(pathToFileURL(`${path}x`)), /bad\.ttfx cannot be read/);
  await assert.rejects(loadFont("a.ttf" as never), /loadFont needs a URL/);
  await assert.rejects(loadFont(SAMPLES[0], { pixelSize: 0 }), /pixelSize/);
  await assert.rejects(loadFont(SAMPLES[0], { lineHeight: NaN }), /lineHeight/);
});

Deno.test("a damaged font draws, or fails with an error that names it", async () => {
  const random = createRandom(15), outcomes = new Set<string>();
  await using dir = await project({});
  const path = `${dir.path}/fuzzed.ttf`;
  for (const url of [...SAMPLES, pathToFileURL(FONT_FILES.otf), pathToFileURL(FONT_FILES.hindi)]) {
    const sample = Deno.readFileSync(url);
    for (let i = 0; i < 30; i++) {
      const bytes = sample.slice(), reach = i % 2 ? 500 : bytes.length;
      for (let edits = random.range(1, 2 + reach / 500 | 0); edits > 0; edits--) {
        bytes[random.range(0, reach - 1)] = random.range(0, 255);
      }
      Deno.writeFileSync(path, bytes);
      try {
        const font = await loadFont(pathToFileURL(path));
        await compose((pen) => pen.text("Größe 12 中 किताब", 8, 1, { font, align: "center" }));
        outcomes.add("drawn");
      } catch (error) {
        assert.match((error as Error).message, /fuzzed\.ttf cannot be used as a font: it/);
        outcomes.add("refused");
      }
    }
  }
  assert.equal(outcomes.size, 2);
});

Deno.test("where only the project may be read, a font loads, and says what drawing needs", async () => {
  await using dir = await project({
    "main.ts": `import { loadFont, measureText } from "@quadrille/core";
      const font = await loadFont(new URL("./a.ttf", import.meta.url));
      console.log("loaded");
      measureText("A", { font });`,
  });
  await Deno.copyFile(SAMPLES[0], dir.file("a.ttf"));
  const { out, err } = await deno(["run", "--no-prompt", "--allow-read=.", "main.ts"], dir.path);
  assert.equal(out, "loaded\n");
  assert.match(err, /a\.ttf cannot be used as a font: fontkit did not load .*--allow-read/);
});
