import { cellOf, type Point, type Rect } from "../../src/core/geometry.ts";
import type { World } from "../../src/core/world.ts";
import type { Pass } from "../../src/render/pass.ts";

/** What {@link myopia} shows. */
export interface MyopiaOptions {
  /** A point in the cell that sight is centred on. */
  readonly eye: Point;
  /** The size of the part that stays visible, in cells. */
  readonly sight: { readonly width: number; readonly height: number };
  /** Magnification on each axis. The default is the largest whole one that fits the field. */
  readonly scale?: Point;
}

const WGSL = `
fn shade(at: vec2f) -> vec4f {
  let sight = params(0);
  let shown = params(1);
  let field = params(2).xy;
  if (any(at < max(shown.xy, vec2f(0))) || any(at >= min(shown.xy + shown.zw, field))) {
    return vec4f(0);
  }
  return scene(sight.xy + (at - shown.xy) * sight.zw / shown.zw);
}`;

/** A pass that hides all but the cells around an eye, and magnifies those in mid-field. */
export function myopia(world: World, { eye, sight, scale }: MyopiaOptions): Pass {
  const { width, height } = world.field, cell = cellOf(eye);
  const { x: scaleX, y: scaleY } = scale ?? {
    x: Math.max(1, Math.floor(width / sight.width)),
    y: Math.max(1, Math.floor(height / sight.height)),
  };
  const half = (length: number): number => Math.floor(length / 2);
  const reachX = half(sight.width - 1), reachY = half(sight.height - 1);
  const source: Rect = { x: cell.x - reachX, y: cell.y - reachY, ...sight };
  const shown: Rect = {
    x: half(width) - 1 - half(scaleX - 1) - reachX * scaleX,
    y: half(height) - 1 - half(scaleY - 1) - reachY * scaleY,
    width: sight.width * scaleX,
    height: sight.height * scaleY,
  };
  return {
    wgsl: WGSL,
    source,
    params: [source, shown].flatMap((r) => [r.x, r.y, r.width, r.height]).concat(width, height),
    fallback(context, drawScene): void {
      context.rect(0, 0, width, height);
      context.clip();
      drawScene(source, shown);
    },
  };
}
