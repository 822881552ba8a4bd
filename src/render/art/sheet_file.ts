// What the readers of Aseprite files and of atlases have in common.
import { describe, failAt } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import { MAX_SIDE } from "./atlas.ts";
import { blank, checkPixels, crop, withMiddle } from "./bitmaps.ts";
import type { Clip } from "./clip.ts";
import type { Bitmap } from "./sheet.ts";

export const MAX_FRAMES = 8192;
/** Of all a file's animations and slices together. */
export const MAX_STEPS = 65_536;

export interface SheetFrame {
  readonly name?: string;
  readonly picture: Bitmap;
  /** In milliseconds. */
  readonly duration?: number;
}

export interface Tag extends Pick<Clip, "name" | "direction" | "plays"> {
  readonly frames: readonly number[];
}

export interface Slice {
  readonly name: string;
  /** Each holds from its frame on. `middle` is a nine-patch's, from the corner of `bounds`. */
  readonly keys: readonly { frame: number; bounds: Rect; middle?: Rect }[];
}

export interface SheetFile {
  readonly kind: "Aseprite sprite" | "Sprite atlas";
  readonly frames: readonly SheetFrame[];
  readonly tags: readonly Tag[];
  readonly slices: readonly Slice[];
}

export function checkCount(count: number, most: number, what: string): void {
  if (count > most) throw new RangeError(`it has more than ${most} ${what}, which is the most`);
}

export function checkSides(width: number, height: number): void {
  if (Math.min(width, height) > 0 && Math.max(width, height) <= MAX_SIDE) return;
  throw new RangeError(`it is ${width} by ${height} pixels, and a side is 1 to ${MAX_SIDE}`);
}

export function frameRange(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

/** The key that holds in each frame, if the slice shows there. */
function keysByFrame({ keys }: Slice, frames: number): (Slice["keys"][number] | undefined)[] {
  const starts = new Map(keys.map((key) => [key.frame, key]));
  let key: Slice["keys"][number] | undefined;
  return frameRange(0, frames - 1).map((frame) => {
    key = starts.get(frame) ?? key;
    return key?.bounds.width && key.bounds.height ? key : undefined;
  });
}

/** Refuses a file whose frames, of `pixels` in all, would be too large with their slices. */
export function checkSlices(slices: readonly Slice[], frames: number, pixels: number): void {
  checkCount(slices.length * frames, MAX_STEPS, "frames of slices");
  for (const slice of slices) {
    for (const key of keysByFrame(slice, frames)) {
      if (!key) continue;
      try {
        checkSides(key.bounds.width, key.bounds.height);
      } catch (error) {
        failAt(`slice ${describe(slice.name)}`, error);
      }
      pixels += key.bounds.width * key.bounds.height;
    }
  }
  checkPixels(pixels, `its frames hold ${pixels} pixels`);
}

/** A slice's picture in each frame. It is clear where the slice is hidden. */
export function cutSlice(slice: Slice, frames: readonly SheetFrame[]): SheetFrame[] {
  const hidden = blank(1, 1);
  return keysByFrame(slice, frames.length).map((key, i) => ({
    picture: key ? withMiddle(crop(frames[i].picture, key.bounds), key.middle) : hidden,
    duration: frames[i].duration,
  }));
}
