/** The most that one map may hold, over all its files and levels, by what messages call it. */
export const TOTALS = {
  "cells": 2 ** 23,
  "layers": 8192,
  "levels": 1024,
  "chunks": 32_768,
  "tilesets": 512,
  "objects": 50_000,
  "tiles in its tilesets": 65_535,
  "properties, points and frames": 500_000,
  "files": 2048,
  "bytes in its files": 64 * 2 ** 20,
  "XML elements": 120_000,
  "XML attributes and escapes": 400_000,
} as const;

/** In cells. */
export const MAX_LEVEL_SIDE = 16_384;
/** In pixels. */
export const MAX_TILE_SIDE = 4096;
const MAX_LEVEL_LAYERS = 120;
export const MAX_STACK = 32;
export const MAX_TEMPLATE_DEPTH = 4;
export const MAX_NESTING = 100;
/** For one file, since a parser's memory is freed before the next. */
export const MAX_XML_BYTES = 16 * 2 ** 20;
export const JSON_LIMITS = {
  "lists and objects": 1_000_000,
  "values": 4_500_000,
  "members in one object": 65_535,
} as const;

/** Counts what a map holds, before the time or memory for it is spent. */
export class Budget {
  readonly #spent = new Map<keyof typeof TOTALS, number>();

  spend(what: keyof typeof TOTALS, count: number, place: string): void {
    const total = (this.#spent.get(what) ?? 0) + count;
    if (total > TOTALS[what]) {
      throw new RangeError(`${place}: the map has too many ${what}: the most is ${TOTALS[what]}`);
    }
    this.#spent.set(what, total);
  }
}

export function checkLayerCount(count: number, place: string): void {
  if (count > MAX_LEVEL_LAYERS) {
    throw new RangeError(`${place}: too many layers: the most is ${MAX_LEVEL_LAYERS} in a level`);
  }
}
