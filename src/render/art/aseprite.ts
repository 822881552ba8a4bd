// Flattens the layers of an .aseprite file into one picture for each frame.
import { groupBy } from "../../core/group.ts";
import { describe, failAt } from "../../core/describe.ts";
import {
  AsepriteFile,
  type Cel,
  type Frame,
  type Image,
  type Layer,
  type Tileset,
} from "./aseprite_chunks.ts";
import { blank, checkPixels } from "./bitmaps.ts";
import { blend, BLEND_MODES } from "./blend.ts";
import { inflate } from "./inflate.ts";
import type { Bitmap } from "./sheet.ts";
import { checkCount, checkSlices, type SheetFile, type SheetFrame } from "./sheet_file.ts";

/** A linked cel takes a few bytes of the file, but is drawn again in each frame. */
const MAX_DRAWN_PIXELS = 2 ** 28;

const placeOf = (layer: Layer): string => `layer ${describe(layer.name)}`;
const shownCels = ({ cels }: Frame): Cel[] => [...cels.values()].filter(({ layer }) => layer.shown);

function tilesetOf(file: AsepriteFile, layer: Layer): Tileset & { readonly image: Image } {
  const tileset = file.tilesets.get(layer.tileset!) ??
    failAt(placeOf(layer), "its tileset is missing");
  const image = tileset.image ??
    failAt(placeOf(layer), "a tileset in another file is not supported");
  return { ...tileset, image };
}

/** Refuses what cannot be drawn, or would cost too much, before any pixel is unpacked. */
function check(file: AsepriteFile): void {
  const area = file.width * file.height, count = file.frames.length;
  checkSlices(file.slices, count, area * count);
  const layers = file.layers.filter(({ shown }) => shown);
  for (const layer of layers) {
    const [name = `number ${layer.blend}`, mix] = BLEND_MODES[layer.blend] ?? [];
    if (layer.blend > 0 && !mix) {
      failAt(placeOf(layer), `the blend mode ${name} is not supported: merge or hide the layer`);
    }
  }
  const sizes = new Map<Image, number>();
  let drawn = layers.filter(({ isComposed }) => isComposed).length * area * count;
  for (const { layer, image } of file.frames.flatMap(shownCels)) {
    const tiles = image.masks && tilesetOf(file, layer);
    if (tiles) sizes.set(tiles.image, tiles.image.width * tiles.image.height);
    const size = image.width * image.height * (tiles ? tiles.width * tiles.height : 1);
    sizes.set(image, size);
    drawn += size;
  }
  const unpacked = [...sizes.values()].reduce((a, b) => a + b, 0);
  checkPixels(unpacked, `its cels hold ${unpacked} pixels`);
  checkCount(drawn, MAX_DRAWN_PIXELS, "pixels to blend");
}

function layTiles(
  { width, height, masks }: Image,
  map: Uint8Array,
  set: Tileset,
  art: Bitmap,
): Bitmap {
  const laid = blank(width * set.width, height * set.height);
  const tiles = new DataView(map.buffer, map.byteOffset);
  const { id: idMask, flipX, flipY, diagonal } = masks!;
  for (let i = 0; i < width * height; i++) {
    const tile = tiles.getUint32(i * 4, true), id = (tile & idMask) >>> 0;
    if (id >= set.count || id === 0 && set.firstIsEmpty) continue;
    const corner = Math.floor(i / width) * set.height * laid.width + i % width * set.width;
    for (let y = 0; y < set.height; y++) {
      for (let x = 0; x < set.width; x++) {
        const across = tile & flipX ? set.width - 1 - x : x;
        const down = tile & flipY ? set.height - 1 - y : y;
        const u = tile & diagonal ? down : across, v = tile & diagonal ? across : down;
        if (u >= set.width || v >= set.height) continue;
        const from = ((id * set.height + v) * set.width + u) * 4;
        const to = (corner + y * laid.width + x) * 4;
        for (let c = 0; c < 4; c++) laid.data[to + c] = art.data[from + c];
      }
    }
  }
  return laid;
}

class Painter {
  readonly #unpacked = new Map<Image, Uint8Array>();
  /** The images as RGBA. Indexed ones hold only while the palette stays the same. */
  readonly #colored = new Map<Image, Bitmap>();
  #palette: Uint8Array = new Uint8Array(0);

  constructor(private readonly file: AsepriteFile) {}

  async paint(frame: Frame): Promise<Bitmap> {
    const { palette } = frame;
    if (this.file.pixelBytes === 1 && palette.some((byte, i) => byte !== this.#palette[i])) {
      this.#colored.clear();
    }
    this.#palette = palette;
    const groups = this.file.layers.filter(({ shown, isComposed }) => shown && isComposed);
    const items = [
      ...groups.map((layer) => ({ layer, x: 0, y: 0, z: 0, opacity: 255, image: undefined })),
      ...shownCels(frame),
    ].sort((a, b) => a.layer.index + a.z - b.layer.index - b.z || a.z - b.z);
    const contents = groupBy(items, ({ layer }) => layer.within);
    const paintGroup = async (group?: Layer): Promise<Bitmap> => {
      const canvas = blank(this.file.width, this.file.height);
      for (const { layer, x, y, opacity, image } of contents.get(group) ?? []) {
        const picture = image
          ? await this.#picture(image, layer).catch((error) => failAt(placeOf(layer), error))
          : await paintGroup(layer);
        const share = opacity * layer.opacity / 255 ** 2;
        blend(canvas, picture, { x, y, opacity: share, mode: layer.blend });
      }
      return canvas;
    };
    return await paintGroup();
  }

  async #picture(image: Image, layer: Layer): Promise<Bitmap> {
    const known = this.#colored.get(image);
    if (known) return known;
    const size = image.width * image.height * (image.masks ? 4 : this.file.pixelBytes);
    const bytes = this.#unpacked.get(image) ??
      (image.isPacked ? await inflate(image.bytes, size) : image.bytes);
    this.#unpacked.set(image, bytes);
    const tiles = image.masks && tilesetOf(this.file, layer);
    const picture = tiles
      ? layTiles(image, bytes, tiles, await this.#picture(tiles.image, layer))
      : this.#color(image, bytes, layer);
    this.#colored.set(image, picture);
    return picture;
  }

  #color({ width, height }: Image, bytes: Uint8Array, { isBackground }: Layer): Bitmap {
    const { pixelBytes, clearIndex } = this.file;
    if (pixelBytes === 4) return { width, height, data: bytes };
    const picture = blank(width, height), { data } = picture, palette = this.#palette;
    for (let i = 0, at = 0; at < data.length; i += pixelBytes, at += 4) {
      const value = bytes[i];
      if (pixelBytes === 2) {
        data[at] = data[at + 1] = data[at + 2] = value;
        data[at + 3] = bytes[i + 1];
      } else if (isBackground || value !== clearIndex) {
        for (let c = 0; c < 4; c++) data[at + c] = palette[value * 4 + c];
      }
    }
    return picture;
  }
}

export async function readAseprite(bytes: Uint8Array, fileName: string): Promise<SheetFile> {
  try {
    const file = new AsepriteFile(bytes), painter = new Painter(file), frames: SheetFrame[] = [];
    check(file);
    for (const [i, frame] of file.frames.entries()) {
      const picture = await painter.paint(frame).catch((error) => failAt(`frame ${i}`, error));
      frames.push({ picture, duration: frame.duration });
    }
    return { kind: "Aseprite sprite", frames, tags: file.tags, slices: file.slices };
  } catch (error) {
    failAt(fileName, error);
  }
}
