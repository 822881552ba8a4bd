import type { Point, Rect } from "../../src/core/geometry.ts";
import type { World } from "../../src/core/world.ts";
import { solids } from "../tiles/solid_hook.ts";
import { bodiesAt, tilesAt, triggersAt } from "./lookup.ts";

/** Narrows the search of {@link randomFreeCell}. */
export interface FreeCellOptions {
  /** The cells to choose among. The default is the whole field. */
  readonly area?: Rect;
  /** The layers whose bodies and solid tiles take up a cell. The default is all. */
  readonly mask?: number;
}

/** Guesses are quick on an empty board. After this many misses, listing the cells is quicker. */
const GUESSES = 16;

/**
 * A cell with no body, trigger, `Tile` or solid tile in it, each as likely; `undefined` when none
 * is left.
 */
export function randomFreeCell(
  world: World,
  { area, mask }: FreeCellOptions = {},
): Point | undefined {
  const { x, y, width, height } = area ?? { x: 0, y: 0, ...world.field };
  if (width <= 0 || height <= 0) return undefined;
  const cellAt = (index: number): Point => ({
    x: x + index % width,
    y: y + Math.floor(index / width),
  });
  const tiles = solids.of?.(world);
  const isFree = (cell: Point): boolean =>
    !tiles?.barring(cell, "down", mask) &&
    bodiesAt(world, cell, mask).length + triggersAt(world, cell).length +
          tilesAt(world, cell).length === 0;

  for (let guess = 0; guess < GUESSES; guess++) {
    const cell = cellAt(world.random.range(0, width * height - 1));
    if (isFree(cell)) return cell;
  }
  const free = Array.from({ length: width * height }, (_, index) => cellAt(index)).filter(isFree);
  return free.length > 0 ? world.random.pick(free) : undefined;
}
