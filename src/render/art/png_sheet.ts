import { messageOf } from "../../core/describe.ts";
import { MAX_SIDE } from "./atlas.ts";
import type { Bitmap, SpriteSheet } from "./sheet.ts";

/** How a PNG is cut into sprites. */
export interface SheetLayout {
  /** One frame's width in pixels. */
  readonly width: number;
  /** One frame's height in pixels. */
  readonly height: number;
  /** By name: a frame's number, from 0 along the rows; or several, for an animation. */
  readonly sprites: Readonly<Record<string, number | readonly number[]>>;
}

/** Any kind of PNG as 8-bit RGBA. The decoder is loaded only by those who need it. */
export async function decodePng(bytes: Uint8Array): Promise<Bitmap> {
  // The header is read first, since a small file can claim a picture that would take all memory.
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (
    bytes.length >= 24 && bytes[1] === 0x50 &&
    Math.max(header.getUint32(16), header.getUint32(20)) > MAX_SIDE
  ) {
    throw new RangeError(
      `it is ${header.getUint32(16)} by ${
        header.getUint32(20)
      } pixels, and the most is ${MAX_SIDE} a side`,
    );
  }
  const { convertIndexedToRgb, decode } = await import("fast-png");
  const png = decode(bytes), { width, height, depth, palette, transparency } = png;
  const source = palette ? convertIndexedToRgb(png) : png.data,
    channels = palette ? palette[0].length : png.channels;
  const bits = palette ? 8 : depth, most = 2 ** bits - 1, rowBytes = Math.ceil(width * bits / 8);
  const sample = (pixel: number, channel: number): number => {
    if (bits >= 8) return source[pixel * channels + channel];
    const bit = pixel % width * bits;
    return source[Math.floor(pixel / width) * rowBytes + (bit >> 3)] >> (8 - bits - bit % 8) & most;
  };
  if (bits === 8 && channels === 4) return { width, height, data: source as Uint8Array };
  const data = new Uint8Array(width * height * 4), scale = 255 / most, step = channels < 3 ? 0 : 1;
  const [keyRed = -1, keyGreen = keyRed, keyBlue = keyRed] = (!palette && transparency) || [];
  for (let pixel = 0, at = 0; at < data.length; pixel++, at += 4) {
    const red = sample(pixel, 0), green = sample(pixel, step), blue = sample(pixel, 2 * step);
    const keyedOut = red === keyRed && green === keyGreen && blue === keyBlue;
    const alpha = channels % 2 === 0 ? sample(pixel, channels - 1) : keyedOut ? 0 : most;
    // Storing drops the fraction, so the half rounds.
    data[at] = red * scale + 0.5;
    data[at + 1] = green * scale + 0.5;
    data[at + 2] = blue * scale + 0.5;
    data[at + 3] = alpha * scale + 0.5;
  }
  return { width, height, data };
}

async function load(source: URL | Uint8Array): Promise<Bitmap> {
  if (source instanceof Uint8Array) return decodePng(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return decodePng(await response.bytes());
}

/** A sheet from a PNG: `new URL("./art.png", import.meta.url)`, a `data:` URL, or its bytes. */
export function pngSheet(
  source: URL | Uint8Array,
  { width, height, sprites }: SheetLayout,
): SpriteSheet {
  const fileName = source instanceof Uint8Array || `${source}`.startsWith("data:")
    ? "The PNG sheet"
    : `${source}`;
  return async () => {
    const sheet = await load(source).catch((error) => {
      throw new Error(`${fileName} cannot be read: ${messageOf(error)}`);
    });
    const columns = Math.floor(sheet.width / width),
      count = columns * Math.floor(sheet.height / height);
    function cut(name: string, frame: number): [string, Bitmap] {
      if (!(Number.isInteger(frame) && frame >= 0 && frame < count)) {
        throw new RangeError(
          `${fileName} holds ${count} frames of ${width} by ${height}, from 0, but ${name} is frame ${frame}`,
        );
      }
      const data = new Uint8Array(width * height * 4);
      for (let row = 0; row < height; row++) {
        const start =
          ((Math.floor(frame / columns) * height + row) * sheet.width + frame % columns * width) *
          4;
        data.set(sheet.data.subarray(start, start + width * 4), row * width * 4);
      }
      return [name, { width, height, data }];
    }
    return Object.fromEntries(
      Object.entries(sprites).flatMap(([name, frames]) =>
        typeof frames === "number"
          ? [cut(name, frames)]
          : frames.map((frame, i) => cut(`${name}.${i}`, frame))
      ),
    );
  };
}
