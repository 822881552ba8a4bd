// Which tiles block: as authors say it, as the world stores it, and as a search reads it.
import { checkInteger, checkKeys, describe, unknownName } from "../../src/core/describe.ts";
import type { Rect } from "../../src/core/geometry.ts";
import { fitsCells, MAX_CELLS } from "../../src/core/schema.ts";
import { MAX_TILE, TILE_FLIP } from "../../src/render/tiles/tile.ts";
import type { Shape } from "../../src/space/cells/solid_cells.ts";

/** Which tiles of a layer block, by number, or which letters of a grid. */
export interface SolidOptions {
  /**
   * Those that fill their cell. `"all"` is every one but the empty tile, or the first letter, and is
   * the default unless `oneWay` or `boxes` is given.
   */
  readonly solid?: "all" | readonly (number | string)[];
  /** Those that are met only from above. This overrules `solid`. */
  readonly oneWay?: readonly (number | string)[];
  /**
   * Tiles that block with rectangles in place of their whole cell, which is 1 by 1 from 0, 0. They
   * follow the tile's flips, unless the number with those flips has a list of its own.
   */
  readonly boxes?: Readonly<Record<number | string, readonly Rect[]>>;
  /** The collision layers that they are on, as for a `Body`. The default is 1. */
  readonly layer?: number;
  /** Shifts what is solid to the right, in cells of the field. */
  readonly offsetX?: number;
  /** Shifts what is solid down, in cells of the field. */
  readonly offsetY?: number;
}

/** {@link SolidOptions} in the one form that is stored, so that equal rules have equal hashes. */
export interface Rule {
  readonly name: string;
  /** Only for a grid. Its tiles are then places in this text. */
  readonly letters?: string;
  readonly layer: number;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly solid: "all" | readonly number[];
  readonly oneWay: readonly number[];
  /** For each tile: its number, then the left, top, right and bottom of each box. */
  readonly boxes: readonly (readonly number[])[];
}

const OPTIONS = ["solid", "oneWay", "boxes", "layer", "offsetX", "offsetY"];
/** In tiles. Each search reads as much further as a box of its layer reaches out. */
const MAX_OVERHANG = 16;
const MAX_BOXES = 256;
const ALL_FLIPS = TILE_FLIP.x | TILE_FLIP.y | TILE_FLIP.diagonal;

function overhangOf(sides: readonly number[]): number {
  return sides.reduce((most, side) => Math.max(most, -side, side - 1), 0);
}

function sidesOf(boxes: readonly Rect[], what: string): number[] {
  if (!Array.isArray(boxes) || boxes.length > MAX_BOXES) {
    throw new RangeError(`${what} must be a list of up to ${MAX_BOXES}, not ${describe(boxes)}`);
  }
  return boxes.flatMap((box) => {
    const { x, y, width, height } = box ?? {}, sides = [x + 0, y + 0, x + width, y + height];
    const sound = [x, y, width, height].every(Number.isFinite) && width > 0 && height > 0;
    if (sound && overhangOf(sides) <= MAX_OVERHANG) return sides;
    throw new RangeError(
      `${what} need an x, a y, and a width and a height above 0, in tiles and within ` +
        `${MAX_OVERHANG} of their own, not ${describe(box)}`,
    );
  });
}

/** Checks what an author says of the layer, or the grid with `letters`, that has a name. */
export function toRule(name: string, letters: string | undefined, tiles: SolidOptions): Rule {
  const of = `of ${describe(name)}`;
  if (typeof tiles !== "object" || !tiles) {
    throw new TypeError(
      `The solid tiles ${of} are given as { solid: [...] }, not ${describe(tiles)}`,
    );
  }
  checkKeys("option", tiles, OPTIONS);
  const numberOf = (tile: unknown, most = MAX_TILE): number => {
    if (!letters) return checkInteger(`A solid tile ${of}`, tile, 1, most);
    const place = [...letters].indexOf(tile as string);
    if (place < 0) throw unknownName(`${name} letter`, tile, letters);
    return place;
  };
  const listOf = (key: string, list: readonly unknown[] = []): number[] => {
    if (Array.isArray(list)) {
      return [...new Set(list.map((t) => numberOf(t)))].sort((a, b) => a - b);
    }
    throw new TypeError(`The ${key} tiles ${of} must be a list, not ${describe(list)}`);
  };
  const [offsetX, offsetY] = [tiles.offsetX, tiles.offsetY].map((offset = 0) => {
    if (fitsCells(offset)) return offset;
    throw new RangeError(`An offset ${of} must be within ±${MAX_CELLS}, not ${describe(offset)}`);
  });
  const { solid = tiles.oneWay || tiles.boxes ? [] : "all" } = tiles;
  return {
    name,
    letters,
    layer: checkInteger(`The collision layer ${of}`, tiles.layer ?? 1, 0, 0xffff_ffff),
    offsetX,
    offsetY,
    solid: solid === "all" ? solid : listOf("solid", solid),
    oneWay: listOf("oneWay", tiles.oneWay),
    boxes: Object.entries(tiles.boxes ?? {}).map(([key, boxes]) => [
      numberOf(letters || isNaN(+key) ? key : +key, MAX_TILE | ALL_FLIPS),
      ...sidesOf(boxes, `The boxes of tile ${key} ${of}`),
    ]).sort(([a], [b]) => a - b),
  };
}

/** Reads a stored rule. It may come from a file, so what could hang a search is refused. */
export function readRule(text: string): Rule {
  try {
    const rule: Rule = JSON.parse(text), { name, offsetX, offsetY, solid, oneWay, boxes } = rule;
    const sound = typeof name === "string" && fitsCells(offsetX) && fitsCells(offsetY) &&
      (solid === "all" || Array.isArray(solid)) && Array.isArray(oneWay) &&
      boxes.every(([, ...sides]) =>
        sides.length % 4 === 0 && sides.length <= 4 * MAX_BOXES && overhangOf(sides) <= MAX_OVERHANG
      );
    if (sound) return rule;
  } catch {
    // It is reported below, as any other damage is.
  }
  throw new Error(`The saved solid tiles are damaged: ${describe(text)} is no rule`);
}

function flipped(sides: readonly number[], tile: number): number[] {
  return sides.map((_, i) => {
    const mirrored = tile & (i & 1 ? TILE_FLIP.y : TILE_FLIP.x);
    const side = sides[i ^ (mirrored ? 2 : 0) ^ (tile & TILE_FLIP.diagonal ? 1 : 0)];
    return mirrored ? 1 - side : side;
  });
}

const WHOLE = [0, 0, 1, 1];

/** What each tile blocks under one rule. */
export class Shapes {
  /** The furthest that a box reaches out of its cell, in tiles. */
  readonly overhang: number;
  readonly #solid: Set<number> | undefined;
  readonly #oneWay: Set<number>;
  readonly #boxes: Map<number, number[]>;
  readonly #known = new Map<number, Shape | null>();
  /** Neighbours are mostly alike, so the last answer is kept at hand. */
  #lastTile = -1;
  #last: Shape | undefined;

  constructor({ solid, oneWay, boxes }: Rule) {
    this.#solid = solid === "all" ? undefined : new Set(solid);
    this.#oneWay = new Set(oneWay);
    this.#boxes = new Map(boxes.map(([tile, ...sides]) => [tile, sides]));
    this.overhang = overhangOf([...this.#boxes.values()].flat());
  }

  /** `tile` has its flips. */
  of(tile: number): Shape | undefined {
    if (tile === this.#lastTile) return this.#last;
    let shape = this.#known.get(this.#lastTile = tile);
    if (shape === undefined) this.#known.set(tile, shape = this.#make(tile));
    return this.#last = shape ?? undefined;
  }

  #make(tile: number): Shape | null {
    const number = tile & MAX_TILE, oneWay = this.#oneWay.has(number);
    const own = this.#boxes.get(tile), plain = this.#boxes.get(number);
    const fills = oneWay || (this.#solid?.has(number) ?? number !== 0);
    const sides = own ?? (plain ? flipped(plain, tile) : fills ? WHOLE : undefined);
    return sides ? { oneWay, sides } : null;
  }
}
