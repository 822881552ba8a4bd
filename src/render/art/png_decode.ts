import { checkPixels } from "./bitmaps.ts";
import { inflate } from "./inflate.ts";
import type { Bitmap } from "./sheet.ts";

const MAX_PNG_SIDE = 65_535;
const INDEXED = 3;

/** By colour type: the samples in a pixel, then the depths that they may have. */
const COLOR_TYPES: Readonly<Record<number, readonly number[]>> = {
  0: [1, 1, 2, 4, 8, 16],
  2: [3, 8, 16],
  3: [1, 1, 2, 4, 8],
  4: [2, 8, 16],
  6: [4, 8, 16],
};

/** Each pass of an interlaced picture: its first column and row, and the steps between them. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

interface Png {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly channels: number;
  readonly interlaced: boolean;
  readonly palette: Uint8Array | undefined;
  readonly transparency: Uint8Array | undefined;
  readonly packed: Uint8Array;
}

function checkSignature(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (start.startsWith("\x89PNG\r\n\x1a\n")) return;
  if (/^.{1,3}PNG/.test(start)) throw new Error("it was damaged by being copied as text");
  const kind = start.startsWith("\xff\xd8") ? "JPEG" : start.match(/^GIF|^BM|WEBP$/)?.[0];
  throw new Error(
    kind ? `it is a ${kind.replace("BM", "BMP")} picture: save it as a PNG` : "it is not a PNG",
  );
}

function readChunks(bytes: Uint8Array): Png {
  checkSignature(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: Record<string, Uint8Array | undefined> = {}, packed = new Uint8Array(bytes.length);
  let size = 0;
  for (let at = 8; at + 8 <= bytes.length;) {
    const type = String.fromCharCode(bytes[at + 4], bytes[at + 5], bytes[at + 6], bytes[at + 7]);
    const start = at + 8, end = start + view.getUint32(at);
    if (type === "IEND") break;
    if (end > bytes.length) throw new Error(`the chunk at byte ${at} is cut short`);
    if (type === "IDAT") {
      packed.set(bytes.subarray(start, end), size);
      size += end - start;
    } else if (type === "CgBI") throw new Error("it is in Apple's CgBI form: save it as a PNG");
    else if (type === "IHDR" || type === "PLTE" || type === "tRNS") {
      chunks[type] ??= bytes.subarray(start, end);
    }
    at = end + 4;
  }
  const { IHDR: header, PLTE: palette, tRNS: transparency } = chunks;
  if (header?.length !== 13) throw new Error("it has no header chunk");
  const at = header.byteOffset - bytes.byteOffset;
  const width = view.getUint32(at), height = view.getUint32(at + 4);
  const [depth, colorType, compression, filter, interlace] = header.subarray(8);
  const [channels, ...depths] = COLOR_TYPES[colorType] ?? [];
  if (!width || !height || Math.max(width, height) > MAX_PNG_SIDE) {
    throw new RangeError(`it is ${width} by ${height} pixels, and a side is 1 to ${MAX_PNG_SIDE}`);
  }
  checkPixels(width * height, `it is ${width} by ${height} pixels`);
  if (!depths.includes(depth)) throw new Error(`colour type ${colorType} has no ${depth}-bit form`);
  if (compression || filter || interlace > 1) throw new Error("its header names an unknown method");
  if (colorType === INDEXED && !palette) throw new Error("it has no palette");
  return {
    width,
    height,
    depth,
    channels,
    interlaced: interlace === 1,
    // In other types a palette is only a suggestion.
    palette: colorType === INDEXED ? palette : undefined,
    transparency,
    packed: packed.subarray(0, size),
  };
}

/** Undoes a row's filter in place. `step` is the bytes in a pixel. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  if (filter === 1) { for (let i = step; i < length; i++) row[i] += row[i - step]; }
  else if (filter === 2) { for (let i = 0; i < length; i++) row[i] += above[i]; }
  else if (filter === 3) {
    for (let i = 0; i < length; i++) row[i] += (i < step ? 0 : row[i - step]) + above[i] >> 1;
  } else if (filter === 4) {
    for (let i = 0; i < step; i++) row[i] += above[i];
    for (let i = step; i < length; i++) {
      const a = row[i - step], b = above[i], c = above[i - step];
      const toA = Math.abs(b - c), toB = Math.abs(a - c), toC = Math.abs(a + b - c - c);
      row[i] += toA <= toB && toA <= toC ? a : toB <= toC ? b : c;
    }
  }
}

/** Writes `count` pixels of a row as RGBA, from byte `at` and `step` bytes apart. */
type RowWriter = (row: Uint8Array, count: number, at: number, step: number) => void;

function rowWriter({ depth, channels, palette, transparency }: Png, data: Uint8Array): RowWriter {
  const most = 2 ** depth - 1, scale = 255 / most;
  const sample = (row: Uint8Array, i: number): number =>
    depth === 8
      ? row[i]
      : depth === 16
      ? row[2 * i] << 8 | row[2 * i + 1]
      : row[i * depth >> 3] >> 8 - depth - (i * depth & 7) & most;
  if (palette) {
    // An index past the palette is black, as in browsers.
    const colors = new Uint8Array(1024).map((_, i) =>
      i % 4 < 3 ? palette[(i >> 2) * 3 + i % 4] ?? 0 : transparency?.[i >> 2] ?? 255
    );
    const from = new Uint32Array(colors.buffer), to = new Uint32Array(data.buffer);
    return (row, count, at, step) => {
      for (let i = 0; i < count; i++, at += step) to[at >> 2] = from[sample(row, i)];
    };
  }
  const next = channels < 3 ? 0 : 1, hasAlpha = channels % 2 === 0;
  const [keyRed, keyGreen, keyBlue] = [0, 2 * next, 4 * next].map((at) =>
    transparency?.length === channels * 2
      ? (transparency[at] << 8 | transparency[at + 1]) & most
      : -1
  );
  return (row, count, at, step) => {
    if (depth === 8 && channels === 4 && step === 4) return data.set(row, at);
    for (let i = 0; i < count * channels; i += channels, at += step) {
      const red = sample(row, i), green = sample(row, i + next), blue = sample(row, i + 2 * next);
      const keyedOut = red === keyRed && green === keyGreen && blue === keyBlue;
      // Storing drops the fraction, so the half rounds.
      data[at] = red * scale + 0.5;
      data[at + 1] = green * scale + 0.5;
      data[at + 2] = blue * scale + 0.5;
      data[at + 3] = hasAlpha ? sample(row, i + channels - 1) * scale + 0.5 : keyedOut ? 0 : 255;
    }
  };
}

/** Any PNG as 8-bit RGBA, and of an animated one its default image. Gamma and profiles are ignored. */
export async function decodePng(bytes: Uint8Array): Promise<Bitmap> {
  const png = readChunks(bytes), { width, height } = png, bits = png.depth * png.channels;
  const passes = (png.interlaced ? ADAM7 : [[0, 0, 1, 1]]).map(([x, y, stepX, stepY]) => {
    const count = Math.ceil((width - x) / stepX), stride = Math.ceil(count * bits / 8);
    return { x, y, stepX, stepY, count, stride, rows: count && Math.ceil((height - y) / stepY) };
  });
  const size = passes.reduce((sum, { rows, stride }) => sum + rows * (stride + 1), 0);
  const filtered = await inflate(png.packed, size);
  const data = new Uint8Array(width * height * 4), write = rowWriter(png, data);
  let at = 0;
  for (const { x, y, stepX, stepY, count, stride, rows } of passes) {
    let above: Uint8Array = new Uint8Array(stride);
    for (let i = 0; i < rows; i++) {
      const filter = filtered[at++], row = filtered.subarray(at, at += stride), top = y + i * stepY;
      if (filter > 4) throw new Error(`row ${top} has the unknown filter ${filter}`);
      unfilter(filter, row, above, Math.ceil(bits / 8));
      write(above = row, count, (top * width + x) * 4, stepX * 4);
    }
  }
  return { width, height, data };
}
