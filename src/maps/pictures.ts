// Turns a map's images into the bitmaps of a sprite sheet.
import { failAt } from "../core/describe.ts";
import { checkPixels, crop } from "../render/art/bitmaps.ts";
import { decodePng } from "../render/art/png_sheet.ts";
import type { Bitmap } from "../render/art/sheet.ts";
import { formatOf, NO_IMAGE, withoutExif } from "./image_header.ts";
import type { Cutout, MapImage } from "./map.ts";

/** Tells an image from every other that the maps of a program have. */
export function identityOf({ name, bytes, key }: MapImage): string {
  return `${name} ${bytes.length} ${key}`;
}

async function decodeInPage(bytes: Uint8Array, format: string): Promise<Bitmap> {
  if (typeof document === "undefined") {
    throw new Error(`it is a ${format} image, which only a browser can read: save it as a PNG`);
  }
  const file = new Blob([format === "JPEG" ? withoutExif(bytes) : bytes.slice()]);
  const picture = await createImageBitmap(file), { width, height } = picture;
  checkPixels(width * height, `it has ${width * height} pixels`);
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(picture, 0, 0);
  picture.close();
  const { buffer } = context.getImageData(0, 0, width, height).data;
  return { width, height, data: new Uint8Array(buffer) };
}

async function decodeAny({ name, bytes }: MapImage): Promise<Bitmap> {
  const format = formatOf(bytes);
  if (format === "Aseprite") {
    const { readAseprite } = await import("../render/art/aseprite.ts");
    return (await readAseprite(bytes, name)).frames[0].picture;
  }
  try {
    if (!format) throw new Error(`it is ${NO_IMAGE}`);
    return await (format === "PNG" ? decodePng(bytes) : decodeInPage(bytes, format));
  } catch (cause) {
    failAt(`${name} cannot be drawn`, cause);
  }
}

async function decodeKeyed(image: MapImage): Promise<Bitmap> {
  const bitmap = await decodeAny(image), { data } = bitmap, { key } = image;
  for (let at = 0; key !== undefined && at < data.length; at += 4) {
    if ((data[at] << 16 | data[at + 1] << 8 | data[at + 2]) === key) data.fill(0, at, at + 4);
  }
  return bitmap;
}

/** A game's sheets are read together, and its levels mostly share their images. */
const decoding = /* @__PURE__ */ new Map<string, Promise<Bitmap>>();

function decodeShared(image: MapImage): Promise<Bitmap> {
  const id = identityOf(image);
  if (!decoding.has(id)) decoding.set(id, decodeKeyed(image).finally(() => decoding.delete(id)));
  return decoding.get(id)!;
}

function cut(from: Bitmap, cutout: Cutout): Bitmap {
  const { width, height, data } = crop(from, cutout), { opacity = 1 } = cutout;
  if (opacity === 1) return { width, height, data };
  return { width, height, data: data.map((byte, i) => i % 4 === 3 ? byte * opacity + 0.5 : byte) };
}

export async function cutSprites(
  sprites: ReadonlyMap<string, Cutout>,
  fileName: string,
): Promise<Record<string, Bitmap>> {
  const cutouts = [...new Set(sprites.values())];
  const images = [...new Set(cutouts.map(({ image }) => image))];
  for (const parts of [images, cutouts]) {
    let pixels = 0;
    for (const { width, height } of parts) pixels += width * height;
    checkPixels(pixels, `${fileName}: its pictures have ${pixels} pixels`);
  }
  const decoded = await Promise.all(images.map(decodeShared));
  const byImage = new Map(images.map((image, i) => [image, decoded[i]]));
  const bitmaps = new Map(cutouts.map((each) => [each, cut(byImage.get(each.image)!, each)]));
  return Object.fromEntries([...sprites].map(([name, cutout]) => [name, bitmaps.get(cutout)!]));
}
