import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { createRandom, pngSheet } from "@quadrille/core";
import { encodePng } from "../../../src/render/art/png.ts";
import { decodePng } from "../../../src/render/art/png_sheet.ts";
import { pngFile } from "../../support/render/art.ts";

const random = createRandom(1);
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
const PASS_OF_PIXEL = ["16462646", "77777777", "56565656", "77777777", "36463646"];
const passOf = (x: number, y: number) => +PASS_OF_PIXEL[y % 8 > 4 ? y % 4 : y % 8][x % 8];
const list = <T>(length: number, make: (i: number) => T) =>
  Array.from({ length }, (_, i) => make(i));

function filtered(rows: number[][], step: number) {
  return rows.flatMap((row, y) => {
    const filter = random.range(0, 4);
    return [filter].concat(row.map((byte, i) => {
      const [a = 0, b = 0, c = 0] = [row[i - step], rows[y - 1]?.[i], rows[y - 1]?.[i - step]];
      const off = (n: number) => Math.abs(a + b - c - n);
      return byte - [0, a, b, a + b >> 1, [a, b, c].sort((p, q) => off(p) - off(q))[0]][filter];
    }));
  });
}

/** A random picture of one kind, and the RGBA that it stands for. */
function sample(type: number, depth: number, interlace: number, width: number, height: number) {
  const most = 2 ** depth - 1, channels = CHANNELS[type];
  const pixels = list(height, () => list(width, () => list(channels, () => random.range(0, most))));
  const palette = list(Math.min(most + 1, 256), () => list(3, () => random.range(0, 255)));
  const alphas = list(palette.length - 1, () => random.range(0, 255)), key = pixels[0][0];
  const bytesOf = (row: number[][]) =>
    row.flat().map((n) => n.toString(2).padStart(depth, "0")).join("").match(/.{1,8}/g)!
      .map((bits) => parseInt(bits.padEnd(8, "0"), 2));
  const passes = list(
    interlace ? 7 : 1,
    (pass) =>
      pixels.map((row, y) => row.filter((_, x) => !interlace || passOf(x, y) === pass + 1))
        .filter((row) => row.length).map(bytesOf),
  );
  const packed = deflateSync(
    Uint8Array.from(passes.flatMap((rows) => filtered(rows, Math.ceil(depth * channels / 8)))),
  );
  const chunks: [string, ArrayLike<number>][] = [["acTL", list(8, () => 0)], ["prVt", [1]]];
  if (type & 2) chunks.push(["PLTE", palette.flat()]);
  if (type < 4) chunks.push(["tRNS", type === 3 ? alphas : key.flatMap((n) => [n >> 8, n & 255])]);
  chunks.push(["IDAT", packed.subarray(0, 3)], ["IDAT", []], ["IDAT", packed.subarray(3)]);
  chunks.push(["fdAT", [0, 0, 0, 1, 9]], ["iCCP", [0]]);
  const rgba = pixels.flat().flatMap((pixel) => {
    if (type === 3) return [...palette[pixel[0]], alphas[pixel[0]] ?? 255];
    const bytes = pixel.map((n) => Math.round(n * 255 / most));
    const alpha = type & 4 ? bytes.pop()! : `${pixel}` === `${key}` ? 0 : 255;
    return [...list(3, (i) => bytes[i] ?? bytes[0]), alpha];
  });
  return { file: pngFile([width, height, depth, type, interlace], ...chunks), rgba };
}

Deno.test("every colour type, depth, filter and interlacing of PNG gives its pixels", async () => {
  for (const [type, depths] of Object.entries(DEPTHS)) {
    for (const depth of depths) {
      for (const [interlace, width, height] of [[0, 5, 7], [1, 1, 1], [1, 3, 2], [1, 11, 9]]) {
        const { file, rgba } = sample(+type, depth, interlace, width, height);
        const shifted = Uint8Array.from([0, ...file]).subarray(1);
        assert.deepEqual([...(await decodePng(shifted)).data], rgba, `${type} ${depth} ${width}`);
      }
    }
  }
});

const grey = (width: number, height: number, packed: ArrayLike<number>) =>
  decodePng(pngFile([width, height, 8, 0], ["IDAT", packed]));

Deno.test("a tall PNG is read, as is one with spare bytes after its pixels", async () => {
  assert.equal((await grey(1, 20_000, deflateSync(new Uint8Array(40_000)))).height, 20_000);
  const spare = await grey(1, 1, [...deflateSync(Uint8Array.of(0, 7)), 0, 0, 0]);
  assert.deepEqual([...spare.data], [7, 7, 7, 255]);
});

Deno.test("a PNG that is damaged, too large or no PNG is refused with the cause", async () => {
  const packed = deflateSync(Uint8Array.of(0, 7), { level: 0 });
  await assert.rejects(grey(1, 1, packed.with(8, 9)), /damaged/);
  await assert.rejects(grey(2, 2, packed), /cut short/);
  await assert.rejects(grey(5000, 5000, packed), /cut short/);
  await assert.rejects(grey(1, 1, deflateSync(new Uint8Array(1e6))), /more pixels than it says/);
  await assert.rejects(grey(6000, 6000, packed), /6000 by 6000 pixels, and the most is 33554432/);
  await assert.rejects(
    grey(1, 1, deflateSync(Uint8Array.of(5, 7))),
    /row 0 has the unknown filter/,
  );
  await assert.rejects(decodePng(Uint8Array.of(0xff, 0xd8, 0xff)), /JPEG picture: save it as/);
});

Deno.test("a PNG is cut by a grid with margin and spacing, by rectangles, or not at all", async () => {
  const data = new Uint8Array(7 * 6 * 4).map((_, i) => i >> 2);
  const png = await encodePng({ width: 7, height: 6, data });
  const reds = ({ data }: { data: Uint8Array }) => [...data].filter((_, i) => i % 4 === 0);
  const grid = { width: 2, height: 1, margin: 1, spacing: 2 };
  const cut = await pngSheet(png, { ...grid, sprites: { a: 0, b: [1, 3] } })();
  assert.deepEqual(Object.values(cut).map(reds), [[8, 9], [12, 13], [33, 34]]);
  const rect = { x: 6, y: 4, width: 1, height: 2 };
  const nineSlice = { left: 0, top: 1, right: 0, bottom: 0 };
  const named = await pngSheet(png, { rects: { a: { ...rect, nineSlice }, b: [rect] } })();
  assert.deepEqual([reds(named["b.0"]), named.a.nineSlice], [[34, 41], nineSlice]);
  assert.deepEqual((await pngSheet(png, "all")()).all.data, data);
  await assert.rejects(
    async () => await pngSheet(png, { rects: { a: { ...rect, x: 7 } } })(),
    /is 7 by 6 pixels, but a is {"x":7/,
  );
  await assert.rejects(
    async () => await pngSheet(png, { ...grid, spacing: -1, sprites: {} })(),
    /the spacing must be a whole number from 0/,
  );
});
