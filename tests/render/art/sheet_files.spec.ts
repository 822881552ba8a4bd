import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { createRandom, loadSheet } from "@quadrille/core";
import { inspectSheet, isSheetFile } from "../../../games/commands/inspect_sheet.ts";
import { readAseprite } from "../../../src/render/art/aseprite.ts";
import { Atlas } from "../../../src/render/art/atlas.ts";
import { filesOfAtlas, readAtlas } from "../../../src/render/art/atlas_files.ts";
import { encodePng } from "../../../src/render/art/png.ts";
import { loadPng } from "../../../src/render/art/png_sheet.ts";
import { ase } from "../../support/render/art.ts";
import { mutations } from "../../support/files/mutate.ts";
import { folder } from "../../support/tools/project.ts";

// 1 2 3
// 4 5 6
const PAGE = await encodePng({
  width: 3,
  height: 2,
  data: new Uint8Array(24).map((_, i) => (i >> 2) + 1),
});
const box = (x: number, y: number, w: number, h: number) => ({ x, y, w, h });
const dot = (x: number) => ({ frame: box(x, 0, 1, 1) });
const reds = ({ data }: { data: Uint8Array }) => data.filter((_, i) => i % 4 === 0).join("");
const FRAMES = {
  "plain.png": { frame: box(1, 0, 2, 2), scale9Borders: box(1, 0, 1, 1), duration: 40 },
  "turned.png": { frame: box(0, 0, 2, 3), rotated: true },
  "both.png": {
    frame: box(0, 1, 1, 2),
    rotated: true,
    trimmed: true,
    spriteSourceSize: box(1, 1, 1, 2),
    sourceSize: { w: 3, h: 3 },
  },
};
const ATLAS = {
  frames: FRAMES,
  animations: { spin: ["turned.png", "plain.png"] },
  meta: {
    image: "the page.png",
    frameTags: [{ name: "all", from: 0, to: 2, direction: "reverse", repeat: "2" }],
    slices: [{ name: "corner", keys: [{ frame: 0, bounds: box(0, 0, 1, 1) }] }],
  },
};

async function files(all: Record<string, object>) {
  const dir = await folder(
    Object.fromEntries(Object.entries(all).map(([name, json]) => [name, JSON.stringify(json)])),
  );
  await Deno.writeFile(dir.file("the page.png"), PAGE);
  return Object.assign(dir, { url: (name: string) => pathToFileURL(dir.file(name)) });
}

Deno.test("an atlas, as a hash or an array, gives upright and untrimmed frames", async () => {
  const frames = Object.entries(FRAMES).map(([filename, frame]) => ({ filename, ...frame }));
  const meta = { ...ATLAS.meta, image: "C:\\art\\the page.png" };
  await using dir = await files({ "a.json": ATLAS, "b.json": { ...ATLAS, frames, meta } });
  for (const name of ["a", "b"]) {
    const url = dir.url(`${name}.json`);
    const sheet = await loadSheet(url, { animations: { own: ["both", "plain"] } });
    const sprite = (part: string) => sheet()[`${name}/${part}`];
    assert.deepEqual(
      ["plain", "turned", "both", "spin.0", "own.1", "corner.1"].map(sprite).map(reds),
      ["2356", "362514", "000050040", "362514", "2356", "3"],
    );
    assert.deepEqual(sprite("plain").nineSlice, { left: 1, top: 0, right: 0, bottom: 1 });
    const all = { durations: [40, 100, 100], direction: "reverse", plays: 2 };
    assert.deepEqual(sheet.clip("all"), { name: `${name}/all`, ...all });
    const bytes = Deno.readFileSync(url), { report, picture } = await inspectSheet(url, bytes, 1);
    assert.ok(isSheetFile("x.json", bytes));
    assert.match(report.text, /Sprite atlas: 3 frames[^]*animation spin: 2 frames/);
    assert.equal(reds(picture), "362514");
    await assert.rejects(inspectSheet(url, bytes, 3), /--frame must be a whole number from 0 to 2/);
  }
});

Deno.test("a multipack is read whole, from any of its files", async () => {
  const part = (other: string, name: string, x: number) => ({
    frames: { [name]: dot(x) },
    animations: { go: [name] },
    meta: { image: "the page.png", related_multi_packs: [other] },
  });
  const textures = [0, 2].map((x) => ({
    image: "the page.png",
    frames: [{ filename: `f${x}`, ...dot(x) }],
  }));
  await using dir = await files({
    "0.json": part("1.json", "go10", 2),
    "1.json": part("0.json", "go9", 1),
    "all.json": { textures },
  });
  for (const first of ["0.json", "1.json"]) {
    const sprites = (await loadSheet(dir.url(first), { name: "m" }))();
    assert.deepEqual([sprites["m/go.0"], sprites["m/go.1"]].map(reds), ["2", "3"]);
  }
  assert.deepEqual(
    new Set((await filesOfAtlas(dir.url("0.json"))).map(String)),
    new Set(["the page.png", "1.json"].map(dir.url).map(String)),
  );
  assert.equal(reds((await loadSheet(dir.url("all.json")))()["all/f2"]), "3");
});

Deno.test("a faulty atlas is refused with the file, the place and the cause", async () => {
  const meta = { image: "the page.png" }, huge = { ...dot(0), sourceSize: { w: 4096, h: 4096 } };
  const cases: [object, RegExp][] = [
    [{ frames: { a: {} }, meta }, /0\.json: frames\["a"\]\.frame is missing/],
    [{ frames: [dot(0.5)], meta }, /frames\[0\]\.frame\.x must be a whole number/],
    [{ frames: [dot(3)], meta }, /frame "0": .* is outside .*the page\.png, which is 3 by 2/],
    [{ frames: [dot(0)], meta: { image: "gone.png" } }, /3\.json: .*gone\.png cannot be read/],
    [{ frames: [dot(0)], animations: { a: ["b"] }, meta }, /animation "a": there is no frame "b"/],
    [{ frames: [huge, huge, huge], meta }, /its frames hold 50331648 pixels/],
    [{ frames: Array(8193).fill(dot(0)), meta }, /more than 8192/],
    [{ ...ATLAS, frames: [dot(0)] }, /meta\.frameTags\[0\]\.to must be a whole number from 0 to 0/],
    [{ frames: Array(2 ** 17).fill([]) }, /more than 131072 objects and lists/],
    [{ layers: [] }, /no atlas of Aseprite or TexturePacker/],
  ];
  await using dir = await files(Object.fromEntries(cases.map(([json], i) => [`${i}.json`, json])));
  for (const [i, [, message]] of cases.entries()) {
    await assert.rejects(loadSheet(dir.url(`${i}.json`)), message);
  }
  await dir.write("0.json", '{\n"fra\\"mes":\nNaN}');
  await assert.rejects(loadSheet(dir.url("0.json")), /not JSON: line 3 has a stray "NaN"/);
});

function* byteMutations(sample: Uint8Array, count: number) {
  const random = createRandom(sample.length);
  for (let i = 0; i < count; i++) {
    const bytes = sample.slice(0, i % 10 ? undefined : random.range(0, sample.length));
    for (let edits = random.range(1, 3); edits > 0; edits--) {
      bytes[random.range(0, sample.length - 1)] = random.pick([0, 1, 2, 255, random.range(0, 255)]);
    }
    yield bytes;
  }
}

/** Each input gives sound pictures, or an error of ours that names the file. Both must occur. */
async function fuzz<T>(inputs: Iterable<T>, name: RegExp, read: (input: T) => Promise<unknown>) {
  const outcomes = new Set<boolean>();
  for (const input of inputs) {
    outcomes.add(
      await read(input).then(() => true, ({ message }) => {
        assert.match(message, name);
        assert.doesNotMatch(
          message,
          /properties of|is not (a function|iterable)|Invalid|bounds of/,
        );
        return false;
      }),
    );
  }
  assert.equal(outcomes.size, 2);
}

Deno.test("mutated PNGs, Aseprite files and atlases are read or refused", async () => {
  const pack = ({ frames }: Awaited<ReturnType<typeof readAseprite>>) =>
    new Atlas(Object.fromEntries(frames.map(({ picture }, i) => [i, picture])));
  await fuzz(byteMutations(PAGE, 1000), /^The PNG sheet/, loadPng);
  const sample = ase.file({ width: 4, height: 2, depth: 8, flags: 3 }, [
    ase.palette([0, 0, 0, 0], [1, 2, 3, 255]),
    ase.tileset(1, 2, [0, 1]),
    ...[{ type: 2 }, { type: 1 }, { depth: 1, blend: 1 }].map(ase.layer),
    ase.tiles([1, 0]),
    ase.cel([1], { layer: 2 }),
    ase.tags(["a", 0, 1]),
    ase.slice("s", [0, 0, 0, 2, 2, 0, 0, 1, 1]),
  ], [ase.link(0)]);
  await fuzz(byteMutations(sample, 2000), /^a\.ase: /, (b) => readAseprite(b, "a.ase").then(pack));
  await using dir = await files({});
  await fuzz(
    mutations(JSON.stringify(ATLAS), 2000),
    /a\.json/,
    (text) => readAtlas(dir.url("a.json"), new TextEncoder().encode(text)).then(pack),
  );
});
