import * as v from "valibot";
import { check, COUNT, NUMBER, or, whole, within } from "../fields.ts";
import { type Budget, MAX_STACK } from "../limits.ts";
import { type Block, FLIP_X, FLIP_Y } from "../map.ts";
import type { Tileset } from "./tilesets.ts";

const TILE = v.object({
  px: v.tuple([NUMBER, NUMBER]),
  src: v.tuple([COUNT, COUNT]),
  f: or(whole(0, 3), 0),
  a: or(within(0, 1), 1),
});

interface Grid {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** A cell's side in pixels. */
  readonly size: number;
  /** Where a tile of another size than the cell sits in it, from 0 to 1. */
  readonly pivotX: number;
  readonly pivotY: number;
}

interface Placed {
  readonly x: number;
  readonly y: number;
  readonly plane: number;
}

/**
 * LDtk lists tiles in the order in which they are drawn, any number to a cell. Each goes into the
 * lowest plane where it is still drawn after the earlier tiles that it overlaps.
 */
export function stackTiles(
  nodes: readonly unknown[],
  set: Tileset,
  { width, height, size, pivotX, pivotY }: Grid,
  place: string,
  budget: Budget,
): Block[][] {
  const planes: Uint32Array[] = [], placed = new Map<number, Placed[]>();
  const clamp = (cell: number, count: number): number => Math.max(0, Math.min(count - 1, cell));
  const reach = Math.min(4, Math.ceil(set.size / size));
  nodes.forEach((node, i) => {
    const here = `${place}, tile ${i + 1}`, { px, src, f, a: opacity } = check(TILE, node, here);
    const x = px[0] + (size - set.size) * pivotX, y = px[1] + (size - set.size) * pivotY;
    const column = clamp(Math.floor(px[0] / size), width);
    const row = clamp(Math.floor(px[1] / size), height), cell = row * width + column;
    const change = { shiftX: x - column * size, shiftY: y - row * size, opacity };
    const number = set.numberOf(src[0], src[1], here, change);

    let plane = 0;
    for (let r = clamp(row - reach, height); r <= clamp(row + reach, height); r++) {
      for (let c = clamp(column - reach, width); c <= clamp(column + reach, width); c++) {
        const near = r * width + c;
        for (const other of placed.get(near) ?? []) {
          const overlaps = Math.abs(other.x - x) < set.size && Math.abs(other.y - y) < set.size;
          // Within a plane, cells are drawn row by row.
          if (overlaps || near === cell) plane = Math.max(plane, other.plane + +(near >= cell));
        }
      }
    }
    if (plane >= MAX_STACK) {
      throw new RangeError(`${here}: too many tiles lie on each other: the most is ${MAX_STACK}`);
    }
    if (plane === planes.length) {
      budget.spend("cells", width * height, place);
      planes.push(new Uint32Array(width * height));
    }
    planes[plane][cell] = number | (f & 1 ? FLIP_X : 0) | (f & 2 ? FLIP_Y : 0);
    placed.get(cell)?.push({ x, y, plane }) ?? placed.set(cell, [{ x, y, plane }]);
  });
  return planes.map((cells) => [{ x: 0, y: 0, width, height, cells }]);
}
