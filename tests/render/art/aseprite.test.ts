import assert from "node:assert/strict";
import { loadSheet } from "@quadrille/core";
import { readAseprite } from "../../../src/render/art/aseprite.ts";
import { ase, dataUrl } from "../../support/render/art.ts";

const { file, layer, cel, link } = ase;
const [RED, GREEN, BLUE] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
const CLEAR = [0, 0, 0, 0];
const read = (bytes: Uint8Array) => readAseprite(bytes, "a.ase");
const frames = async (...args: Parameters<typeof file>) =>
  (await read(file(...args))).frames.map(({ picture }) => [...picture.data]);
const first = async (header: object, ...chunks: Uint8Array[]) => (await frames(header, chunks))[0];

Deno.test("Aseprite: hidden layers, hidden groups and reference layers are left out", async () => {
  const layers = [{}, { flags: 0, blend: 12 }, { type: 1, flags: 0 }, { depth: 1 }, { flags: 65 }];
  const cels = [1, 3, 4].map((layer) => cel(BLUE, { layer }));
  assert.deepEqual(await first({}, ...layers.map(layer), ase.rawCel(RED), ...cels), RED);
});

Deno.test("Aseprite: the opacity of layers, cels and groups counts where the file says so", async () => {
  const half = [layer({ opacity: 128 }), cel(RED, { opacity: 128 })];
  assert.deepEqual(await first({}, ...half), [255, 0, 0, 64]);
  assert.deepEqual(await first({ flags: 0 }, ...half), [255, 0, 0, 128]);
  const group = [{ type: 1, opacity: 128 }, { depth: 1 }, { depth: 1 }].map(layer);
  group.push(cel(RED, { layer: 1 }), cel(BLUE, { layer: 2 }));
  assert.deepEqual(await first({}, ...group), BLUE);
  assert.deepEqual(await first({ flags: 3 }, ...group), [0, 0, 255, 128]);
});

Deno.test("Aseprite: a z-index reorders cels, and a linked or overhanging cel is placed", async () => {
  const two = [layer(), layer()];
  assert.deepEqual(await first({}, ...two, cel(RED, { z: 1 }), cel(BLUE, { layer: 1 })), RED);
  assert.deepEqual(await first({}, ...two, cel(RED), cel(BLUE, { layer: 1, z: -1 })), RED);
  const wide = cel([...RED, ...GREEN], { width: 2, x: -1 });
  assert.deepEqual(await frames({ width: 2 }, [layer(), wide], [], [link(0, { x: 1 })]), [
    [...GREEN, ...CLEAR],
    [...CLEAR, ...CLEAR],
    [...CLEAR, ...RED],
  ]);
});

Deno.test("Aseprite: grey, old and new palettes, and a background's clear index", async () => {
  assert.deepEqual(await first({ depth: 16 }, layer(), cel([9, 80])), [9, 9, 9, 80]);
  const indexed = { depth: 8, width: 2, clear: 1 }, both = cel([0, 1], { width: 2 });
  const palette = ase.palette(RED, GREEN), old = ase.oldPalette(4, 0, [0, 0, 255]);
  assert.deepEqual(await first(indexed, palette, old, layer(), both), [...RED, ...CLEAR]);
  assert.deepEqual(await first(indexed, palette, layer({ flags: 9 }), both), [...RED, ...GREEN]);
  assert.deepEqual(await first(indexed, old, layer(), both), [...BLUE, ...CLEAR]);
  const sixBits = ase.oldPalette(0x11, 2, [0, 63, 0]);
  assert.deepEqual(await first({ depth: 8 }, sixBits, layer(), cel([2])), GREEN);
  assert.deepEqual(
    await frames({ depth: 8, clear: 9 }, [palette, layer(), cel([0])], [
      ase.palette(BLUE),
      link(0),
    ]),
    [RED, BLUE],
  );
});

Deno.test("Aseprite: a tilemap's tiles are laid, with their flips", async () => {
  const tileset = ase.tileset(2, 2, [9, 9, 9, 9, 1, 2, 3, 4].flatMap((value) => [value, 255]));
  const tiles = ase.tiles([0, 1, 1 + 2 ** 31, 1 + 2 ** 30, 1 + 2 ** 29, 1 + 2 ** 29 + 2 ** 31]);
  const data = await first({ width: 12, height: 2, depth: 16 }, tileset, layer({ type: 2 }), tiles);
  assert.equal(data.filter((_, i) => i % 4 === 0).join(""), "001221341331" + "003443122442");
});

Deno.test("Aseprite: blend modes mix with what is below, or are refused by name", async () => {
  const mixed = (blend: number, below = [200, 100, 0, 255]) =>
    first({}, layer(), layer({ blend }), cel(below), cel([102, 204, 51, 255], { layer: 1 }));
  assert.deepEqual(await mixed(1), [80, 80, 0, 255]);
  assert.deepEqual(await mixed(2), [222, 224, 51, 255]);
  assert.deepEqual(await mixed(10), [98, 104, 51, 255]);
  assert.deepEqual(await mixed(16), [255, 255, 51, 255]);
  assert.deepEqual(await mixed(1, CLEAR), [102, 204, 51, 255]);
  await assert.rejects(
    mixed(15),
    /a\.ase: layer "ink": the blend mode Luminosity is not supported/,
  );
});

Deno.test("Aseprite: tags become clips, and slices sprites", async () => {
  const tags = ase.tags(["run", 1, 2, 3, 4], ["run", 0, 9]);
  const panel = ase.slice("panel", [0, 1, 0, 6, 5, 1, 2, 3, 1]);
  const spot = ase.slice("spot", [1, 0, 0, 1, 1], [2, 1, 0, 2, 1]);
  const header = { width: 8, height: 8, durations: [10, 20, 30] };
  const bytes = file(header, [layer(), tags, panel, spot], [cel(RED)], [cel(BLUE, { x: 1 })]);
  const sheet = await loadSheet(dataUrl(bytes), { name: "fox" }), sprites = sheet();
  assert.deepEqual(sheet.clip("run"), {
    name: "fox/run",
    durations: [20, 30],
    direction: "pingpong_reverse",
    plays: 4,
  });
  assert.deepEqual(sheet.clip("run 2").durations, sheet.clip().durations);
  assert.equal(sprites["fox/run.0"], sprites["fox.1"]);
  assert.deepEqual(sprites["fox/panel.0"].nineSlice, { left: 1, top: 2, right: 2, bottom: 2 });
  assert.deepEqual([0, 1, 2].map((i) => [...sprites[`fox/spot.${i}`].data]), [
    CLEAR,
    RED,
    [...BLUE, ...CLEAR],
  ]);
  assert.throws(() => sheet.clip("ran"), /Unknown animation of .* "ran": use run/);
});

Deno.test("Aseprite: damage and excess are refused with the file, the place and the cause", async () => {
  const times = <T>(count: number, item: T) => Array<T>(count).fill(item);
  const large = { width: 4096, height: 4096 };
  const cases: [Uint8Array, RegExp][] = [
    [file({}, [layer(), cel(RED)]).slice(0, -3), /a\.ase: frame 0: it is cut short/],
    [file({}, [cel(RED)]), /frame 0: chunk 0: a cel is on layer 0, which is missing/],
    [file({}, [layer(), link(3)]), /linked to frame 3, which has none/],
    [file({}, [layer(), cel(times(999, 0))]), /frame 0: layer "ink": it unpacks to more/],
    [file({}, [layer({ type: 2 }), ase.tiles([1])]), /layer "ink": its tileset is missing/],
    [file({ width: 4097 }, []), /4097 by 1 pixels, and a side is 1 to 4096/],
    [file(large, [], [], []), /its frames hold 50331648 pixels, and the most is 33554432/],
    [file({}, [layer(), cel(RED, { width: 65535, height: 65535 })]), /its cels hold/],
    [file({}, [layer(), cel(RED, large)], ...times(16, [link(0)])), /pixels to blend/],
    [file({}, times(1025, layer())), /more than 1024 layers/],
    [file({}, [ase.slice("s", [0, 0, 0, 1e9, 1])]), /slice "s": it is 1000000000 by 1/],
  ];
  for (const [bytes, message] of cases) await assert.rejects(read(bytes), message);
});
