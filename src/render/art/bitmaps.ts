import type { Rect } from "../../core/geometry.ts";
import type { Bitmap } from "./sheet.ts";

/** The most that one file may unpack to: 128 MB as RGBA. */
const MAX_PIXELS = 2 ** 25;

/** A small file can claim a picture that would take all memory, so this comes before any is made. */
export function checkPixels(count: number, claim: string): void {
  if (count > MAX_PIXELS) throw new RangeError(`${claim}, and the most is ${MAX_PIXELS} in all`);
}

export function blank(width: number, height: number): Bitmap {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

export function contains({ width, height }: Bitmap, part: Rect): boolean {
  return part.x >= 0 && part.y >= 0 && part.x + part.width <= width &&
    part.y + part.height <= height;
}

/** A copy of a rectangle. What lies outside the picture is clear. */
export function crop(from: Bitmap, { x, y, width, height }: Rect): Bitmap {
  if (x === 0 && y === 0 && width === from.width && height === from.height) return from;
  const part = blank(width, height);
  const left = Math.max(x, 0), length = Math.min(x + width, from.width) - left;
  for (let row = Math.max(y, 0); length > 0 && row < Math.min(y + height, from.height); row++) {
    const start = (row * from.width + left) * 4;
    part.data.set(
      from.data.subarray(start, start + length * 4),
      ((row - y) * width + left - x) * 4,
    );
  }
  return part;
}

/** A picture turned a quarter anticlockwise. */
export function turnLeft({ width, height, data }: Bitmap): Bitmap {
  const turned = blank(height, width);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const to = ((width - 1 - x) * height + y) * 4;
      for (let channel = 0; channel < 4; channel++) turned.data[to + channel] = data[at++];
    }
  }
  return turned;
}

/** Marks a picture as a panel, given the middle that stretches. */
export function withMiddle(picture: Bitmap, middle: Rect | undefined): Bitmap {
  if (!middle) return picture;
  const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));
  const { width, height } = picture, left = within(middle.x, width), top = within(middle.y, height);
  const right = within(width - middle.x - middle.width, width - left);
  const bottom = within(height - middle.y - middle.height, height - top);
  return { ...picture, nineSlice: { left, top, right, bottom } };
}
