// The structure of an .aseprite file, with its pixels still packed.
// https://github.com/aseprite/aseprite/blob/main/docs/ase-file-specs.md
import { failAt } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import { CLIP_DIRECTIONS } from "./clip.ts";
import {
  checkCount,
  checkSides,
  frameRange,
  MAX_FRAMES,
  MAX_STEPS,
  type Slice,
  type Tag,
} from "./sheet_file.ts";

const MAX_LAYERS = 1024;
const MAX_DEPTH = 32;
const MAX_CELS = 16_384;
const MAX_CHUNKS = 2 ** 18;

export interface Layer {
  readonly name: string;
  readonly index: number;
  /** False for a hidden layer, a reference layer, and all that is in a hidden group. */
  readonly shown: boolean;
  readonly isBackground: boolean;
  /** Whether it is a group that is drawn apart first, and then blended as one. */
  readonly isComposed: boolean;
  /** The nearest such group that holds it. */
  readonly within: Layer | undefined;
  readonly blend: number;
  readonly opacity: number;
  readonly tileset: number | undefined;
}

/** Pixels in the file's colour mode, or tiles if there are `masks`. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array;
  readonly isPacked: boolean;
  readonly masks?: Readonly<Record<"id" | "flipX" | "flipY" | "diagonal", number>>;
}

export interface Cel {
  readonly layer: Layer;
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  readonly z: number;
  readonly image: Image;
}

export interface Tileset {
  readonly width: number;
  readonly height: number;
  readonly count: number;
  readonly firstIsEmpty: boolean;
  /** The tiles, one below another. There is none if they are in another file. */
  readonly image: Image | undefined;
}

export interface Frame {
  readonly duration: number;
  /** By layer index. */
  readonly cels: Map<number, Cel>;
  /** 256 colours as RGBA. */
  readonly palette: Uint8Array;
}

class Cursor {
  #at = 0;
  constructor(private readonly bytes: Uint8Array) {}

  skip(length: number): this {
    if (length < 0 || (this.#at += length) > this.bytes.length) throw new Error("it is cut short");
    return this;
  }

  take(length: number = this.bytes.length - this.#at): Uint8Array {
    return this.skip(length).bytes.subarray(this.#at - length, this.#at);
  }

  byte(): number {
    return this.skip(1).bytes[this.#at - 1];
  }

  word(): number {
    return this.byte() | this.byte() << 8;
  }

  short(): number {
    return this.word() << 16 >> 16;
  }

  dword(): number {
    return this.word() + this.word() * 0x10000;
  }

  text(): string {
    return new TextDecoder().decode(this.take(this.word()));
  }

  rect(): Rect {
    return { x: this.dword() | 0, y: this.dword() | 0, width: this.dword(), height: this.dword() };
  }
}

export function isAseprite(bytes: Uint8Array): boolean {
  return bytes[4] === 0xe0 && bytes[5] === 0xa5;
}

export class AsepriteFile {
  readonly width: number;
  readonly height: number;
  /** 4 for RGBA, 2 for grey and 1 for indexed. */
  readonly pixelBytes: number;
  readonly clearIndex: number;
  readonly layers: Layer[] = [];
  readonly frames: Frame[] = [];
  readonly tags: Tag[] = [];
  readonly slices: Slice[] = [];
  readonly tilesets: Map<number, Tileset> = new Map();
  readonly #flags: number;
  readonly #frameCount: number;
  /** The last layer read at each depth. */
  readonly #ancestors: Layer[] = [];
  readonly #counts = { cels: 0, chunks: 0, steps: 0, keys: 0 };
  #hasNewPalette = false;

  constructor(bytes: Uint8Array) {
    if (!isAseprite(bytes)) throw new Error("it is not an Aseprite file");
    const file = new Cursor(bytes), header = new Cursor(file.take(128)).skip(6);
    checkCount(this.#frameCount = header.word(), MAX_FRAMES, "frames");
    if (this.#frameCount === 0) throw new Error("it has no frames");
    checkSides(this.width = header.word(), this.height = header.word());
    const depth = header.word();
    if (![8, 16, 32].includes(depth)) throw new Error(`it has the unknown colour depth ${depth}`);
    this.pixelBytes = depth / 8;
    this.#flags = header.dword();
    const speed = header.word();
    this.clearIndex = header.skip(8).byte();
    for (let i = 0; i < this.#frameCount; i++) {
      try {
        this.#readFrame(new Cursor(file.take(file.dword() - 4)), speed);
      } catch (error) {
        failAt(`frame ${i}`, error);
      }
    }
  }

  #readFrame(data: Cursor, speed: number): void {
    if (data.word() !== 0xf1fa) throw new Error("its header is damaged");
    const oldCount = data.word(), duration = data.word() || speed || 100;
    const count = data.skip(2).dword() || oldCount;
    checkCount(this.#counts.chunks += count, MAX_CHUNKS, "chunks");
    const palette = this.frames.at(-1)?.palette.slice() ?? new Uint8Array(1024);
    const frame = { duration, cels: new Map(), palette };
    this.frames.push(frame);
    for (let i = 0; i < count; i++) {
      try {
        const chunk = new Cursor(data.take(data.dword() - 4)), type = chunk.word();
        if (type === 0x2004) this.#readLayer(chunk);
        else if (type === 0x2005) this.#readCel(chunk, frame);
        else if (type === 0x2018) this.#readTags(chunk);
        else if (type === 0x2019) this.#readPalette(chunk, palette);
        else if (type === 0x2022) this.#readSlice(chunk);
        else if (type === 0x2023) this.#readTileset(chunk);
        else if (type === 0x04) this.#readOldPalette(chunk, palette, 255);
        else if (type === 0x11) this.#readOldPalette(chunk, palette, 63);
      } catch (error) {
        failAt(`chunk ${i}`, error);
      }
    }
  }

  #readLayer(data: Cursor): void {
    const flags = data.word(), type = data.word(), depth = data.word();
    const blend = data.skip(4).word(), opacity = data.byte(), name = data.skip(3).text();
    checkCount(this.layers.length + 1, MAX_LAYERS, "layers");
    checkCount(depth, MAX_DEPTH, "groups within each other");
    if (type > 2) throw new Error(`a layer has the unknown type ${type}`);
    if (depth > this.#ancestors.length) throw new Error("a layer's group is missing");
    const parent: Layer | undefined = this.#ancestors[depth - 1];
    const isBackground = (flags & 8) > 0, isComposed = type === 1 && (this.#flags & 2) > 0;
    const blends = type === 1 ? isComposed : !isBackground;
    const layer = {
      name,
      index: this.layers.length,
      shown: (flags & 65) === 1 && parent?.shown !== false,
      isBackground,
      isComposed,
      within: parent?.isComposed ? parent : undefined,
      blend: blends ? blend : 0,
      opacity: blends && this.#flags & 1 ? opacity : 255,
      tileset: type === 2 ? data.dword() : undefined,
    };
    this.layers.push(layer);
    this.#ancestors.splice(depth, Infinity, layer);
  }

  #readCel(data: Cursor, { cels }: Frame): void {
    checkCount(++this.#counts.cels, MAX_CELS, "cels");
    const index = data.word(), layer = this.layers[index];
    const x = data.short(), y = data.short(), opacity = data.byte();
    const type = data.word(), z = data.short();
    if (!layer) throw new Error(`a cel is on layer ${index}, which is missing`);
    if (type > 3) throw new Error(`a cel has the unknown type ${type}`);
    data.skip(5);
    if (type === 1) {
      const frame = data.word(), image = this.frames[frame]?.cels.get(index)?.image;
      if (!image) throw new Error(`a cel is linked to frame ${frame}, which has none`);
      return void cels.set(index, { layer, x, y, opacity, z, image });
    }
    const width = data.word(), height = data.word();
    let masks: Image["masks"];
    if (type === 3) {
      const bits = data.word();
      if (bits !== 32) throw new Error(`tiles of ${bits} bits are not supported`);
      masks = {
        id: data.dword(),
        flipX: data.dword(),
        flipY: data.dword(),
        diagonal: data.dword(),
      };
      data.skip(10);
    }
    const bytes = type === 0 ? data.take(width * height * this.pixelBytes) : data.take();
    const image = { width, height, bytes, isPacked: type > 0 && width * height > 0, masks };
    cels.set(index, { layer, x, y, opacity, z, image });
  }

  #readTags(data: Cursor): void {
    const count = data.word(), last = this.#frameCount - 1;
    data.skip(8);
    for (let i = 0; i < count; i++) {
      // A tag can outlast the frames that it was made on.
      const from = Math.min(data.word(), last), to = Math.max(from, Math.min(data.word(), last));
      const direction = CLIP_DIRECTIONS[data.byte()] ?? "forward", plays = data.word();
      checkCount(this.#counts.steps += to - from + 1, MAX_STEPS, "frames in its tags");
      this.tags.push({
        name: data.skip(10).text(),
        frames: frameRange(from, to),
        direction,
        plays,
      });
    }
  }

  #readPalette(data: Cursor, palette: Uint8Array): void {
    const first = data.skip(4).dword(), last = Math.min(data.dword(), 255);
    data.skip(8);
    this.#hasNewPalette = true;
    for (let i = first; i <= last; i++) {
      const hasName = data.word() & 1;
      palette.set(data.take(4), i * 4);
      if (hasName) data.skip(data.word());
    }
  }

  #readOldPalette(data: Cursor, palette: Uint8Array, most: number): void {
    if (this.#hasNewPalette) return;
    for (let packets = data.word(), i = 0; packets > 0 && i < 256; packets--) {
      i += data.byte();
      for (let left = data.byte() || 256; left > 0 && i < 256; left--, i++) {
        for (let c = 0; c < 3; c++) palette[i * 4 + c] = data.byte() * 255 / most + 0.5;
        palette[i * 4 + 3] = 255;
      }
    }
  }

  #readSlice(data: Cursor): void {
    const count = data.dword(), flags = data.dword(), name = data.skip(4).text();
    checkCount(this.#counts.keys += count, MAX_STEPS, "frames of slices");
    const keys = Array.from({ length: count }, () => {
      const frame = data.dword(),
        bounds = data.rect(),
        middle = flags & 1 ? data.rect() : undefined;
      if (flags & 2) data.skip(8);
      return { frame, bounds, middle };
    });
    this.slices.push({ name, keys });
  }

  #readTileset(data: Cursor): void {
    const id = data.dword(), flags = data.dword(), count = data.dword();
    const width = data.word(), height = data.word();
    checkSides(width, height);
    data.skip(16).text();
    if (flags & 1) data.skip(8);
    const image = flags & 2
      ? { width, height: height * count, bytes: data.take(data.dword()), isPacked: count > 0 }
      : undefined;
    this.tilesets.set(id, { width, height, count, firstIsEmpty: (flags & 4) > 0, image });
  }
}
