import { describe } from "../../core/describe.ts";
import type { Field } from "../../core/field.ts";
import { modulo, toUnits } from "../../core/units.ts";
import { turnOf } from "../quad_table.ts";
import type { Box, LayerQuads } from "./layer_quads.ts";
import type { DecorTile } from "./looks.ts";
import { MAX_TILE, TILE_FLIP } from "./tile.ts";
import { lookIn, type TileArt } from "./tile_art.ts";

/** The side, in cells, of the squares by which tiles are grouped. */
const SQUARE = 16;

/** The tiles that start in one square, with the box that holds all of them. */
type Group = { -readonly [K in keyof Box]: number } & { readonly places: number[] };

/** Where a placed tile lies before it is turned. */
function boxOf(placed: DecorTile, art: TileArt): Box {
  const look = lookIn(art.tileset, placed.tile & MAX_TILE);
  const swapped = placed.tile & TILE_FLIP.diagonal;
  const width = placed.width ?? (swapped ? look?.height : look?.width) ?? 1;
  const height = placed.height ?? (swapped ? look?.width : look?.height) ?? 1;
  const left = placed.x + (look?.offsetX ?? 0), top = placed.y + (look?.offsetY ?? 0);
  return { left, top, right: left + width, bottom: top + height };
}

function group(decor: readonly DecorTile[], art: TileArt): Group[] {
  const groups = new Map<number, Group>();
  decor.forEach((placed, place) => {
    const { left, top, right, bottom } = boxOf(placed, art), { tile, rotation = 0 } = placed;
    const sized = right >= left && bottom >= top;
    if (!sized || !Number.isFinite(left + top + right + bottom + rotation + tile)) {
      throw new RangeError(
        `Decor tile ${place} needs a number, and a finite place and size: ${describe(placed)}`,
      );
    }
    const key = Math.floor(top / SQUARE) * 2 ** 20 + Math.floor(left / SQUARE);
    if (!groups.has(key)) groups.set(key, { left, top, right, bottom, places: [] });
    const to = groups.get(key)!, reach = rotation ? (right - left + bottom - top) / 2 : 0;
    to.left = Math.min(to.left, left - reach);
    to.top = Math.min(to.top, top - reach);
    to.right = Math.max(to.right, right + reach);
    to.bottom = Math.max(to.bottom, bottom + reach);
    to.places.push(place);
  });
  return [...groups.values()];
}

/** Whether two stretches meet, on an axis that loops every `span`, or not at all if that is 0. */
function meet(low: number, high: number, from: number, to: number, span: number): boolean {
  return span ? modulo(to - low, span) <= to - from + high - low : low <= to && high >= from;
}

/** Keeps the quads of the placed tiles that are in view or near it. */
export class DecorWindow {
  #decor: readonly DecorTile[] | undefined;
  #art: TileArt | undefined;
  #groups: Group[] = [];
  #covered = "";

  constructor(private readonly quads: LayerQuads, private readonly field: Field) {}

  update(decor: readonly DecorTile[], art: TileArt, view: Box, restyled: boolean): void {
    if (decor !== this.#decor || art !== this.#art) {
      [this.#groups, this.#decor, this.#art, this.#covered] = [group(decor, art), decor, art, ""];
    }
    const { quads, field } = this;
    const [left, top] = [view.left, view.top].map((edge) => Math.floor(edge / SQUARE) * SQUARE);
    const [right, bottom] = [view.right, view.bottom].map((edge) =>
      Math.ceil(edge / SQUARE) * SQUARE
    );
    const covered = [left, top, right, bottom].join();
    if (covered === this.#covered && !restyled) return;
    const near = this.#groups.filter((box) =>
      meet(box.left, box.right, left, right, field.joinedX ? field.width : 0) &&
      meet(box.top, box.bottom, top, bottom, field.joinedY ? field.height : 0)
    );
    const places = Uint32Array.from(near.flatMap(({ places }) => places)).sort();
    quads.resize(places.length);
    places.forEach((place, id) => {
      const placed = decor[place], { tile, alpha, rotation = 0 } = placed;
      const picture = art.picture(tile), box = boxOf(placed, art);
      const x = toUnits(box.left), y = toUnits(box.top);
      const width = toUnits(box.right) - x, height = toUnits(box.bottom) - y;
      if (picture) quads.put(id, picture, tile, x, y, width, height, alpha, turnOf(rotation));
    });
    this.#covered = covered;
  }
}
