import { decodeText } from "../core/decode.ts";
import { describe, failAt } from "../core/describe.ts";
import { fileBeside, nameOfFile } from "../core/files.ts";
import { formatOf, NO_IMAGE, sizeOf } from "./image_header.ts";
import { Budget } from "./limits.ts";
import type { MapImage } from "./map.ts";

/** Fetches a file, or throws an error that names it. */
export type Loader = (url: URL) => Promise<Uint8Array>;

/** What a file says of an image's size, which serves where the image's own cannot be read. */
interface ImageHints {
  readonly width?: number | null;
  readonly height?: number | null;
  readonly key?: number;
}

export function imageOf(name: string, bytes: Uint8Array, hints: ImageHints): MapImage {
  const { width, height } = sizeOf(bytes) ?? hints;
  if (!width || !height) {
    const cause = formatOf(bytes) ? "damaged" : NO_IMAGE;
    throw new Error(`${name} is ${cause}, and the map does not give its size`);
  }
  return { name, bytes, width, height, key: hints.key };
}

/** One reading of a map: the files that it has opened, what it has counted, and its warnings. */
export class Reading {
  readonly budget: Budget = new Budget();
  readonly warnings: Set<string> = new Set();
  readonly #files = new Map<string, Uint8Array>();
  readonly #images = new Map<string, MapImage>();

  constructor(private readonly load: Loader) {}

  /** The file that `path`, written at `place` in the file `from`, leads to. */
  resolve(from: URL, path: string, place: string): URL {
    if (/^([\\/]{2}|[a-z][a-z\d+.-]*:|:)/i.test(path) || !path.isWellFormed()) {
      throw new Error(`${place}: ${describe(path)} is not a path from the file's own folder`);
    }
    return fileBeside(from, path);
  }

  /** `place` is where the file is asked for. */
  async bytes(url: URL, place?: string): Promise<Uint8Array> {
    let bytes = this.#files.get(url.href);
    if (bytes) return bytes;
    this.budget.spend("files", 1, place ?? nameOfFile(url));
    try {
      bytes = await this.load(url);
    } catch (error) {
      if (place) failAt(place, error);
      throw error;
    }
    this.budget.spend("bytes in its files", bytes.length, nameOfFile(url));
    this.#files.set(url.href, bytes);
    return bytes;
  }

  async text(url: URL, place?: string): Promise<string> {
    return decodeText(await this.bytes(url, place), nameOfFile(url));
  }

  async image(from: URL, path: string, hints: ImageHints, place: string): Promise<MapImage> {
    const url = this.resolve(from, path, place), id = `${hints.key} ${url.href}`;
    if (!this.#images.has(id)) {
      this.#images.set(id, imageOf(nameOfFile(url), await this.bytes(url, place), hints));
    }
    return this.#images.get(id)!;
  }
}
