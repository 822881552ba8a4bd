// An atlas as files: its JSON, the other parts of a multipack, and their pictures.
import { groupBy } from "../../core/group.ts";
import { checkFileSize, decode } from "../../core/decode.ts";
import { describe, failAt } from "../../core/describe.ts";
import { fileBeside, loadFile, nameOfFile } from "../../core/files.ts";
import { type AtlasJson, type PackedFrame, parseAtlas } from "./atlas_json.ts";
import { contains, crop, turnLeft, withMiddle } from "./bitmaps.ts";
import { loadPng } from "./png_sheet.ts";
import type { Bitmap } from "./sheet.ts";
import {
  checkCount,
  checkSlices,
  MAX_FRAMES,
  MAX_STEPS,
  type SheetFile,
  type SheetFrame,
  type Tag,
} from "./sheet_file.ts";

/** Of a multipack's JSON together. */
const MAX_JSON_BYTES = 4 * 2 ** 20;
const MAX_PAGES = 64;

interface Pack extends AtlasJson {
  readonly url: URL;
}

/** Whether a file looks like an atlas. A malformed one still counts, so that its reader reports it. */
export function isAtlas(bytes: Uint8Array): boolean {
  const start = decode(bytes.subarray(0, 2 ** 16));
  return /^[^{]{0,200}\{/.test(start) && !/^\s*[<[]/.test(start) &&
    /"frames"\s*:\s*[[{]/.test(start) && /"frame"\s*:\s*\{[^}]{0,200}"w"\s*:/.test(start);
}

/** Older exporters wrote the path on the artist's disk, of which only the file's name is of use. */
function beside(url: URL, path: string): URL {
  return fileBeside(url, /^([a-z]:)?[\\/]/i.test(path) ? path.split(/[\\/]/).pop()! : path);
}

function imageOf(url: URL, image: string | undefined): URL {
  return beside(url, image ?? nameOfFile(url).replace(/^.*\/|\.[^./]*$/g, "") + ".png");
}

function neededBy(url: URL): (error: unknown) => never {
  return (error) => failAt(nameOfFile(url), error);
}

async function loadPacks(first: URL, bytes: Uint8Array): Promise<Pack[]> {
  const urls = new Map([[nameOfFile(first), first]]), packs: Pack[] = [];
  let size = 0, pages = 0;
  // The loop also visits the files that it adds.
  for (const [name, url] of urls) {
    if (url !== first) bytes = await loadFile(url, MAX_JSON_BYTES).catch(neededBy(first));
    checkFileSize(size += bytes.length, nameOfFile(first), MAX_JSON_BYTES);
    const pack = { ...parseAtlas(bytes, name), url };
    packs.push(pack);
    try {
      checkCount(pages += pack.pages.length, MAX_PAGES, "pictures");
      for (const other of pack.related.map((path) => beside(url, path))) {
        urls.set(nameOfFile(other), other);
      }
    } catch (error) {
      failAt(name, error);
    }
  }
  return packs;
}

/** The files that an atlas needs, beside itself. */
export async function filesOfAtlas(url: URL): Promise<URL[]> {
  const packs = await loadPacks(url, await loadFile(url));
  return packs.flatMap((pack, i) => [
    ...i > 0 ? [pack.url] : [],
    ...pack.pages.map(({ image }) => imageOf(pack.url, image)),
  ]);
}

function unpack(page: Bitmap, { rect, rotated, source, middle }: PackedFrame): Bitmap {
  const kept = crop(page, rect);
  return withMiddle(crop(rotated ? turnLeft(kept) : kept, source), middle);
}

function tagsOf(packs: readonly Pack[], frames: readonly PackedFrame[]): Tag[] {
  const numbers = new Map(frames.map(({ name }, i) => [name, i])), tags: Tag[] = [];
  let first = 0, steps = 0;
  for (const pack of packs) {
    for (const tag of pack.tags) tags.push({ ...tag, frames: tag.frames.map((i) => first + i) });
    for (const { frames } of pack.pages) first += frames.length;
  }
  // Each file of a multipack may list an animation: the whole of it, or its own frames.
  for (const [name, lists] of groupBy(packs.flatMap((p) => p.animations), ([name]) => name)) {
    let names = lists.flatMap(([, list]) => list);
    checkCount(steps += names.length, MAX_STEPS, "frames in its animations");
    if (lists.every(([, list]) => `${list}` === `${lists[0][1]}`)) names = [...lists[0][1]];
    else names = [...new Set(names)].sort(new Intl.Collator("en", { numeric: true }).compare);
    const frames = names.map((frame) =>
      numbers.get(frame) ??
        failAt(`animation ${describe(name)}`, `there is no frame ${describe(frame)}`)
    );
    if (frames.length > 0) tags.push({ name, frames });
  }
  return tags;
}

export async function readAtlas(url: URL, bytes: Uint8Array): Promise<SheetFile> {
  const packs = await loadPacks(url, bytes), { slices } = packs[0];
  const packed = packs.flatMap(({ pages }) => pages.flatMap(({ frames }) => frames));
  let tags: Tag[];
  try {
    checkCount(packed.length, MAX_FRAMES, "frames");
    const areas = packed.map(({ rect, source }) =>
      Math.max(rect.width * rect.height, source.width * source.height)
    );
    checkSlices(slices, packed.length, areas.reduce((a, b) => a + b));
    tags = tagsOf(packs, packed);
  } catch (error) {
    failAt(nameOfFile(url), error);
  }
  const frames: SheetFrame[] = [];
  for (const pack of packs) {
    for (const page of pack.pages) {
      const image = imageOf(pack.url, page.image);
      const picture = await loadPng(image).catch(neededBy(pack.url));
      for (const frame of page.frames) {
        const { name, duration, rect } = frame;
        if (!contains(picture, rect)) {
          failAt(
            `${nameOfFile(pack.url)}: frame ${describe(name)}`,
            `${describe(rect)} is outside ${
              nameOfFile(image)
            }, which is ${picture.width} by ${picture.height} pixels`,
          );
        }
        frames.push({ name, duration, picture: unpack(picture, frame) });
      }
    }
  }
  return { kind: "Sprite atlas", frames, tags, slices };
}
