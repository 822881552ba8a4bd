import { describe } from "../../core/describe.ts";
import type { Rect } from "../../core/geometry.ts";
import type { Atlas } from "../art/atlas.ts";
import type { TileFrame, TileLook, Tileset } from "./looks.ts";
import { MAX_TILE, TILE_FLIP } from "./tile.ts";

/** A tile's look, with its pictures found in the atlas. */
export interface Picture {
  readonly look: TileLook;
  /** The one to show now. */
  frame: Rect;
  /** For an animated tile: each frame, and when in the round it ends. */
  readonly frames?: readonly { readonly frame: Rect; readonly end: number }[];
}

export function lookIn(tileset: Tileset, key: string | number): TileLook | undefined {
  const look = Object.hasOwn(tileset, key)
    ? (tileset as Record<string, string | TileLook>)[key]
    : undefined;
  return typeof look === "string" ? { sprite: look } : look ?? undefined;
}

const transposes = /* @__PURE__ */ new WeakMap<Rect, Rect>();

/**
 * A frame with its axes swapped, as a picture of its own. A turned quad would do, but its edges
 * miss its neighbours' by half a pixel wherever a cell is no whole number of pixels.
 */
function transposed(atlas: Atlas, frame: Rect): Rect {
  if (transposes.has(frame)) return transposes.get(frame)!;
  const { x, y, width, height } = frame, { bitmap } = atlas;
  const data = new Uint8Array(width * height * 4);
  for (let v = 0; v < height; v++) {
    for (let u = 0; u < width; u++) {
      const from = ((y + v) * bitmap.width + x + u) * 4, to = (u * height + v) * 4;
      for (let byte = 0; byte < 4; byte++) data[to + byte] = bitmap.data[from + byte];
    }
  }
  const added = atlas.add({ ...frame, width: height, height: width, data });
  transposes.set(frame, added);
  return added;
}

function checkLook(key: string, look: TileLook): void {
  const { sprite, width = 1, height = 1, offsetX = 0, offsetY = 0 } = look;
  const lasts = (frame: TileFrame): boolean => frame?.duration >= 0 && frame.duration < Infinity;
  if (typeof sprite !== "string" && !(Array.isArray(sprite) && sprite[0] && sprite.every(lasts))) {
    throw new TypeError(
      `Tile ${key} needs a sprite's name, or frames that each have a sprite and a duration, not ${
        describe(sprite)
      }`,
    );
  }
  if (!(width > 0 && height > 0 && Number.isFinite(width + height + offsetX + offsetY))) {
    throw new RangeError(`Tile ${key} needs a finite offset and a size above 0: ${describe(look)}`);
  }
}

/** One tileset's pictures. Each is looked up when it is first drawn. */
export class TileArt {
  /** Goes up whenever an animated tile shows another frame. */
  version = 0;
  /** The longest side and the longest offset that any look states, in cells. */
  readonly side: number = 0;
  readonly offset: number = 0;
  /** By number and diagonal flip; null for a tile that is not drawn. */
  readonly #pictures = new Map<number, Picture | null>();
  readonly #animated: Picture[] = [];
  #time = 0;

  /** With `letters`, a tile's number is the place of its letter. */
  constructor(
    private readonly atlas: Atlas,
    readonly tileset: Tileset,
    readonly letters?: readonly string[],
  ) {
    if (typeof tileset !== "object" || !tileset) {
      throw new TypeError(`A tileset lists a sprite for each tile, not ${describe(tileset)}`);
    }
    for (const key of Object.keys(tileset)) {
      const look = lookIn(tileset, key);
      if (!look) continue;
      checkLook(key, look);
      this.side = Math.max(this.side, look.width ?? 0, look.height ?? 0);
      this.offset = Math.max(this.offset, Math.abs(look.offsetX ?? 0), Math.abs(look.offsetY ?? 0));
    }
  }

  /** `time` is in milliseconds. */
  showAt(time: number): void {
    if (time === this.#time) return;
    this.#time = time;
    for (const picture of this.#animated) this.#animate(picture);
  }

  /** The diagonal flip is in the picture, and the others are left to the quad. */
  picture(tile: number): Picture | null {
    const key = tile & (MAX_TILE | TILE_FLIP.diagonal);
    let picture = this.#pictures.get(key);
    if (picture === undefined) this.#pictures.set(key, picture = this.#find(key));
    return picture;
  }

  #find(tile: number): Picture | null {
    const { atlas, letters } = this, number = tile & MAX_TILE;
    const look = letters || number > 0 ? lookIn(this.tileset, letters?.[number] ?? number) : null;
    if (!look) return null;
    const frameOf = (name: string): Rect =>
      tile & TILE_FLIP.diagonal ? transposed(atlas, atlas.frame(name)) : atlas.frame(name);
    if (typeof look.sprite === "string") return { look, frame: frameOf(look.sprite) };
    let end = 0;
    const frames = look.sprite.map(({ sprite, duration }) => (
      { frame: frameOf(sprite), end: end += duration }
    ));
    const picture = { look, frame: frames[0].frame, frames };
    this.#animated.push(picture);
    this.#animate(picture);
    return picture;
  }

  #animate(picture: Picture): void {
    const frames = picture.frames!, time = this.#time % frames.at(-1)!.end;
    const { frame } = frames.find(({ end }) => time < end) ?? frames[0];
    if (frame !== picture.frame) this.version++;
    picture.frame = frame;
  }
}
