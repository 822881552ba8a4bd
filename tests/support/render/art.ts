// Writers of PNG and Aseprite files, from the formats' specifications, for testing the readers.
import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";

type Bytes = ArrayLike<number>;
const join = (...parts: Bytes[]) => new Uint8Array(Buffer.concat(parts.map((p) => Buffer.from(p))));
export const dataUrl = (bytes: Uint8Array | string) =>
  new URL(`data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`);

const big = (n: number) => [n >>> 24, n >>> 16 & 255, n >>> 8 & 255, n & 255];

export function pngFile(
  [width, height, depth, type, interlace = 0]: number[],
  ...chunks: [string, Bytes][]
) {
  const header = [...big(width), ...big(height), depth, type, 0, 0, interlace];
  const all: [string, Bytes][] = [["IHDR", header], ...chunks, ["IEND", []]];
  return join(
    [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10],
    ...all.map(([type, data]) => {
      const body = join(Buffer.from(type), data);
      return join(big(data.length), body, big(crc32(body)));
    }),
  );
}

const word = (...all: number[]) => all.flatMap((n) => [n & 255, n >> 8 & 255]);
const dword = (...all: number[]) => all.flatMap((n) => word(n, n >>> 16));
const zeros = (count: number) => new Uint8Array(count);
const text = (name: string) => join(word(Buffer.byteLength(name)), Buffer.from(name));
const sized = (body: Uint8Array) => join(dword(body.length + 4), body);
const chunk = (type: number, ...parts: Bytes[]) => sized(join(word(type), ...parts));
const packed = (bytes: Bytes) => deflateSync(Uint8Array.from(bytes));
const celStart = (type: number, { layer = 0, x = 0, y = 0, opacity = 255, z = 0 }) =>
  join(word(layer, x, y), [opacity], word(type, z), zeros(5));
type Place = Parameters<typeof celStart>[1];

export const ase = {
  file(
    { width = 1, height = 1, depth = 32, flags = 1, clear = 0, durations = [] as number[] },
    ...frames: Uint8Array[][]
  ) {
    return sized(join(
      word(0xa5e0, frames.length, width, height, depth),
      join(dword(flags), word(100), zeros(8), [clear], zeros(99)),
      ...frames.map((chunks, i) =>
        sized(join(word(0xf1fa, 0xffff, durations[i] ?? 100, 0), dword(chunks.length), ...chunks))
          .map((byte, at) => chunks.length === 0 && at >> 1 === 3 ? 0 : byte)
      ),
    ));
  },
  layer: ({ name = "ink", flags = 1, type = 0, depth = 0, blend = 0, opacity = 255 } = {}) =>
    chunk(0x2004, word(flags, type, depth, 0, 0, blend), dword(opacity), text(name), dword(0)),
  cel: (pixels: Bytes, { width = 1, height = 1, ...at }: Place & Record<string, number> = {}) =>
    chunk(0x2005, celStart(2, at), word(width, height), packed(pixels)),
  rawCel: (pixel: Bytes) => chunk(0x2005, celStart(0, {}), word(1, 1), pixel),
  link: (frame: number, at: Place = {}) => chunk(0x2005, celStart(1, at), word(frame)),
  tiles: (tiles: number[]) =>
    chunk(
      0x2005,
      join(celStart(3, {}), word(tiles.length, 1, 32)),
      join(dword(0x1fffffff, 2 ** 31, 2 ** 30, 2 ** 29), zeros(10), packed(dword(...tiles))),
    ),
  tileset(side: number, count: number, pixels: Bytes) {
    const bytes = packed(pixels);
    const start = join(dword(0, 6, count), word(side, side), zeros(16), text(""));
    return chunk(0x2023, start, dword(bytes.length), bytes);
  },
  palette: (...colors: number[][]) =>
    chunk(
      0x2019,
      join(dword(colors.length, 0, colors.length - 1), zeros(8)),
      ...colors.map((color) => join(word(1), color, text("named"))),
    ),
  oldPalette: (type: number, skip: number, ...colors: number[][]) =>
    chunk(type, word(1), [skip, colors.length], ...colors),
  tags: (
    ...tags: [name: string, from: number, to: number, direction?: number, repeat?: number][]
  ) =>
    chunk(
      0x2018,
      join(word(tags.length), zeros(8)),
      ...tags.map(([name, from, to, direction = 0, repeat = 0]) =>
        join(word(from, to), [direction], word(repeat), zeros(10), text(name))
      ),
    ),
  /** A key is its frame and its bounds, and then a nine-patch's middle. */
  slice: (name: string, ...keys: number[][]) =>
    chunk(0x2022, dword(keys.length, +(keys[0].length > 5), 0), text(name), dword(...keys.flat())),
};
