import { describe, nearest, unknownName } from "../../core/describe.ts";
import { loadFile, nameOfFile } from "../../core/files.ts";
import { readAseprite } from "./aseprite.ts";
import { isAseprite } from "./aseprite_chunks.ts";
import { readAtlas } from "./atlas_files.ts";
import type { Clip } from "./clip.ts";
import type { Bitmap } from "./sheet.ts";
import { cutSlice, type SheetFile, type SheetFrame, type Tag } from "./sheet_file.ts";

/** In milliseconds, for frames that the file gives no time. */
const DEFAULT_DURATION = 100;

/** Options of {@link loadSheet}. */
export interface SheetOptions {
  /** What its sprites' names start with. The default is the file's name, without its ending. */
  readonly name?: string;
  /** More animations, each a list of the names of an atlas's frames. */
  readonly animations?: Readonly<Record<string, readonly string[]>>;
}

/** A sheet that has been read. List it in a game's `sprites`. */
export interface LoadedSheet {
  (): Readonly<Record<string, Bitmap>>;
  /** The timing of a tag, an animation or a slice, for `animateClip`; with no name, of the whole file. */
  clip(name?: string): Clip;
}

/** Reads the bytes of an Aseprite file or of an atlas. An atlas's pictures are loaded from beside it. */
export async function readSheetFile(url: URL, bytes: Uint8Array): Promise<SheetFile> {
  const fileName = nameOfFile(url);
  if (isAseprite(bytes) || /\.ase(prite)?$/i.test(fileName)) return readAseprite(bytes, fileName);
  if (bytes[0] === 0x89) throw new Error(`${fileName} is a PNG: cut it with pngSheet`);
  return await readAtlas(url, bytes);
}

const withoutEnding = (name: string): string =>
  name.replace(/\.(png|ase|aseprite|gif|jpe?g|webp|bmp|tga|psd|svg|json)$/i, "");

function ownTags({ frames }: SheetFile, { animations = {} }: SheetOptions, file: string): Tag[] {
  const numbers = new Map(frames.map(({ name = "" }, i) => [withoutEnding(name), i]));
  numbers.delete("");
  return Object.entries(animations).map(([name, names]) => ({
    name,
    frames: names.map((frame) => {
      const number = numbers.get(withoutEnding(frame));
      if (number !== undefined) return number;
      throw unknownName(`frame of ${file}`, frame, nearest(frame, numbers.keys()));
    }),
  }));
}

/**
 * Reads an `.aseprite` file, or the JSON atlas of Aseprite or TexturePacker. For `hero.aseprite`
 * the sprite `hero` has every frame, and `hero/walk` is its tag, slice or named frame `walk`.
 */
export async function loadSheet(url: URL, options: SheetOptions = {}): Promise<LoadedSheet> {
  if (!(url instanceof URL)) {
    throw new TypeError(`loadSheet takes new URL(${describe(url)}, import.meta.url)`);
  }
  const fileName = nameOfFile(url), file = await readSheetFile(url, await loadFile(url));
  const stem = options.name ?? withoutEnding(fileName.replace(/^.*\//, ""));
  const bitmaps: Record<string, Bitmap> = Object.create(null);
  const clips = new Map<string | undefined, Clip>(), uses = new Map<string, number>();

  function add(part: string | undefined, frames: readonly SheetFrame[], tag?: Tag): void {
    // Aseprite lets tags and slices share a name.
    for (const written = part!; part !== undefined && clips.has(part);) {
      uses.set(written, (uses.get(written) ?? 1) + 1);
      part = `${written} ${uses.get(written)}`;
    }
    const name = part === undefined ? stem : `${stem}/${part}`;
    frames.forEach(({ picture }, i) => bitmaps[`${name}.${i}`] = picture);
    const durations = Object.freeze(frames.map(({ duration }) => duration ?? DEFAULT_DURATION));
    const { direction = "forward", plays = 0 } = tag ?? {};
    clips.set(part, Object.freeze({ name, durations, direction, plays }));
  }

  add(undefined, file.frames);
  for (const tag of [...ownTags(file, options, fileName), ...file.tags]) {
    add(tag.name, tag.frames.map((i) => file.frames[i]), tag);
  }
  for (const slice of file.slices) add(slice.name, cutSlice(slice, file.frames));
  for (const { name, picture } of file.frames) {
    if (name !== undefined) bitmaps[`${stem}/${withoutEnding(name)}`] ??= picture;
  }
  return Object.assign(() => bitmaps, {
    clip(name?: string): Clip {
      const clip = clips.get(name);
      if (clip) return clip;
      const names = [...clips.keys()].filter((each) => each !== undefined);
      throw unknownName(`animation of ${fileName}`, name, nearest(`${name}`, names));
    },
  });
}
