import { checkInteger, describe, messageOf } from "../../core/describe.ts";
import { loadFile, nameOfFile } from "../../core/files.ts";
import type { Rect } from "../../core/geometry.ts";
import { contains, crop } from "./bitmaps.ts";
import type { Bitmap, SpriteSheet } from "./sheet.ts";

/** A rectangle of a PNG, in pixels. */
export interface SheetRect extends Rect {
  /** For a panel: the pixels at each side that keep their size while the middle stretches. */
  readonly nineSlice?: Bitmap["nineSlice"];
}

/** Sprites that lie anywhere in a PNG. */
export interface SheetRects {
  /** By name: a rectangle; or several, for an animation. */
  readonly rects?: Readonly<Record<string, SheetRect | readonly SheetRect[]>>;
}

/** How a PNG is cut into sprites. */
export interface SheetLayout extends SheetRects {
  /** One frame's width in pixels. */
  readonly width: number;
  /** One frame's height in pixels. */
  readonly height: number;
  /** The pixels before the first column and the first row. The default is 0. */
  readonly margin?: number;
  /** The pixels between frames. The default is 0. */
  readonly spacing?: number;
  /** By name: a frame's number, from 0 along the rows; or several, for an animation. */
  readonly sprites: Readonly<Record<string, number | readonly number[]>>;
}

/** Any PNG as 8-bit RGBA. The decoder is loaded only by those who need it. */
export async function decodePng(bytes: Uint8Array): Promise<Bitmap> {
  return (await import("./png_decode.ts")).decodePng(bytes);
}

function nameOf(source: URL | Uint8Array): string {
  return source instanceof Uint8Array || `${source}`.startsWith("data:")
    ? "The PNG sheet"
    : nameOfFile(new URL(source, globalThis.location?.href));
}

/** A PNG from its address or its bytes. Errors name the file. */
export async function loadPng(source: URL | Uint8Array): Promise<Bitmap> {
  const bytes = source instanceof Uint8Array
    ? source
    : await loadFile(new URL(source, globalThis.location?.href));
  return decodePng(bytes).catch((error) => {
    throw new Error(`${nameOf(source)} cannot be read: ${messageOf(error)}`);
  });
}

/** Names the items of each list as an animation's frames. */
function framed<T>(named: Readonly<Record<string, T | readonly T[]>> = {}): [string, T][] {
  return Object.entries(named).flatMap(([name, item]): [string, T][] =>
    Array.isArray(item) ? item.map((each, i) => [`${name}.${i}`, each]) : [[name, item as T]]
  );
}

function cutGrid(picture: Bitmap, layout: SheetLayout, fileName: string): [string, Bitmap][] {
  const { width, height, margin = 0, spacing = 0 } = layout;
  for (const [key, value] of Object.entries({ width, height, margin, spacing })) {
    const least = key === "width" || key === "height" ? 1 : 0;
    checkInteger(`${fileName}: the ${key}`, value, least, 0xffff);
  }
  // As in Tiled, the last column and row need no margin after them.
  const fit = (room: number, size: number): number =>
    Math.max(0, Math.floor((room - margin + spacing) / (size + spacing)));
  const columns = fit(picture.width, width), count = columns * fit(picture.height, height);
  const cut: Bitmap[] = [];
  return framed(layout.sprites).map(([name, frame]) => {
    if (!(Number.isInteger(frame) && frame >= 0 && frame < count)) {
      throw new RangeError(
        `${fileName} holds ${count} frames of ${width} by ${height}, from 0, but ${name} is frame ${frame}`,
      );
    }
    const x = margin + frame % columns * (width + spacing);
    const y = margin + Math.floor(frame / columns) * (height + spacing);
    return [name, cut[frame] ??= crop(picture, { x, y, width, height })];
  });
}

function cutRects(picture: Bitmap, { rects }: SheetRects, fileName: string): [string, Bitmap][] {
  return framed(rects).map(([name, rect]) => {
    const { x, y, width, height, nineSlice } = rect;
    const isWhole = [x, y, width, height].every(Number.isInteger) && width > 0 && height > 0;
    if (!isWhole || !contains(picture, rect)) {
      throw new RangeError(
        `${fileName} is ${picture.width} by ${picture.height} pixels, but ${name} is ${
          describe({ x, y, width, height })
        }`,
      );
    }
    return [name, { ...crop(picture, rect), ...nineSlice && { nineSlice } }];
  });
}

/** A sheet from a PNG with no grid: named rectangles, or one name for the whole picture. */
export function pngSheet(source: URL | Uint8Array, layout: SheetRects | string): SpriteSheet;
/** A sheet from a PNG: `new URL("./art.png", import.meta.url)`, a `data:` URL, or its bytes. */
export function pngSheet(source: URL | Uint8Array, _: SheetLayout): SpriteSheet;
export function pngSheet(
  source: URL | Uint8Array,
  layout: SheetLayout | SheetRects | string,
): SpriteSheet {
  return async () => {
    const picture = await loadPng(source), fileName = nameOf(source);
    if (typeof layout === "string") return { [layout]: picture };
    return Object.fromEntries([
      ..."sprites" in layout ? cutGrid(picture, layout, fileName) : [],
      ...cutRects(picture, layout, fileName),
    ]);
  };
}
