import type { Rect } from "../core/geometry.ts";
import { toCells } from "../core/units.ts";
import type { Pass } from "./pass.ts";
import { type Projection, projectWhole, toPixels } from "./projection.ts";
import type { QuadTable } from "./quad_table.ts";

/** One frame, as either renderer takes it. */
export interface Scene {
  /** The target's size in pixels. */
  readonly width: number;
  readonly height: number;
  readonly background: number;
  /** How far quads have glided from the last tick's positions to this one's, from 0 to 1. */
  readonly progress: number;
  readonly field: Plane;
  readonly passes: readonly Pass[];
  readonly hud: Plane;
}

export interface Plane {
  readonly projection: Projection;
  readonly tables: readonly QuadTable[];
}

/**
 * The projection of each picture in a chain: the drawn field first, then each pass's output. The
 * last is the screen, and each one before covers what the pass after it asks for, in at most `side`
 * pixels each way.
 */
export function chainProjections(
  screen: Projection,
  passes: readonly Pass[],
  side = Infinity,
): Projection[] {
  const chain = [screen];
  for (const { source } of passes.toReversed()) {
    chain.unshift(projectWhole(source ?? chain[0].area, screen, side));
  }
  return chain;
}

/** The pixels that a table may touch: what hangs over a joined edge shows on the other side. */
export function clipFor(table: QuadTable, projection: Projection): Rect {
  const { viewport } = projection;
  const field = toPixels(projection, {
    x: 0,
    y: 0,
    width: toCells(table.spanX),
    height: toCells(table.spanY),
  });
  const cut = (start: number, length: number, from: number, span: number): [number, number] => {
    const low = Math.min(start + length, Math.max(start, from));
    return [low, Math.max(0, Math.min(start + length, from + span) - low)];
  };
  const [x, width] = table.spanX
    ? cut(viewport.x, viewport.width, field.x, field.width)
    : [viewport.x, viewport.width];
  const [y, height] = table.spanY
    ? cut(viewport.y, viewport.height, field.y, field.height)
    : [viewport.y, viewport.height];
  return { x, y, width, height };
}
