// What an image file says of itself, without decoding it.
import { imageDimensionsFromData } from "image-dimensions";

const SIGNATURES = {
  PNG: /^.PNG/s,
  Aseprite: /^.{4}\xe0\xa5/s,
  JPEG: /^\xff\xd8/,
  GIF: /^GIF8[79]a/,
  BMP: /^BM.{13}\0\0\0/s,
  WebP: /^RIFF.{4}WEBP/s,
};

export const NO_IMAGE = "not a PNG, Aseprite, JPEG, GIF, BMP or WebP image";

export function formatOf(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 18));
  return Object.entries(SIGNATURES).find(([, start]) => start.test(head))?.[0];
}

/** In pixels. It is undefined if the file is no image, or ends too soon. */
export function sizeOf(bytes: Uint8Array): { width: number; height: number } | undefined {
  const format = formatOf(bytes), view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!format || bytes.length < 26) return undefined;
  if (format === "PNG") return { width: view.getUint32(16), height: view.getUint32(20) };
  if (format === "Aseprite" || format === "BMP" && bytes[14] === 12) {
    const at = format === "BMP" ? 18 : 8;
    return { width: view.getUint16(at, true), height: view.getUint16(at + 2, true) };
  }
  // A BMP's height is below 0 if its rows run down.
  return format === "BMP"
    ? { width: Math.abs(view.getInt32(18, true)), height: Math.abs(view.getInt32(22, true)) }
    : imageDimensionsFromData(bytes);
}

/** A copy of a JPEG with its Exif data spoiled. A browser turns a photograph by it, and Tiled does not. */
export function withoutExif(jpeg: Uint8Array): Uint8Array<ArrayBuffer> {
  const copy = jpeg.slice(), APP1 = 0xe1;
  for (let at = 2; copy[at] === 0xff; at += 2 + (copy[at + 2] << 8 | copy[at + 3])) {
    if (copy[at + 1] === APP1) copy[at + 4] = 0;
  }
  return copy;
}
