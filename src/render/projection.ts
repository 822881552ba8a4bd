import type { Point, Rect } from "../core/geometry.ts";

/** What the screen shows. */
export interface Camera {
  /** The field's x at the left of the screen. */
  readonly x: number;
  /** The field's y at the top of the screen. */
  readonly y: number;
  /** The screen's width in HUD cells. It is scaled to fit the canvas, and centred. */
  readonly width: number;
  /** The screen's height in HUD cells. */
  readonly height: number;
  /** How many HUD cells one cell of the field covers. The default is 1. */
  readonly zoom?: number;
}

/** Maps a part of a plane of cells to pixels: `pixel = (cell - origin) * scale + offset`. */
export interface Projection {
  /** The part of the plane that is shown. */
  readonly area: Rect;
  /** The pixels that it covers. */
  readonly viewport: Rect;
  readonly scale: number;
  /** A whole cell near the area, so that far from zero the GPU's floats are still precise. */
  readonly origin: Point;
  /** Whole pixels, so that a moving camera does not make sprites shimmer. */
  readonly offset: Point;
}

/** Art is drawn at 8 or 16 pixels to a cell, so multiples of this keep its pixels even. */
const EVEN_SCALE = 8;

/** Pixels to a cell: whole, and a multiple of 8, unless either would waste much of the canvas. */
function fitScale(fit: number): number {
  for (const step of [2 * EVEN_SCALE, EVEN_SCALE, 1]) {
    const scale = Math.floor(fit / step + 1e-9) * step;
    if (scale >= fit * 0.88) return scale;
  }
  return fit;
}

function project(area: Rect, viewport: Rect, scale: number): Projection {
  const origin = { x: Math.floor(area.x), y: Math.floor(area.y) };
  const offset = {
    x: viewport.x - Math.round((area.x - origin.x) * scale),
    y: viewport.y - Math.round((area.y - origin.y) * scale),
  };
  return { area, viewport, scale, origin, offset };
}

/** What is drawn on, in pixels. */
export interface Target {
  readonly width: number;
  readonly height: number;
  /** Pixels to a HUD cell, in place of the scale that fits best. */
  readonly exactScale?: number;
}

/** How the field and the HUD fall on a target. */
export function layOut(
  camera: Camera,
  { width, height, exactScale }: Target,
): { field: Projection; hud: Projection } {
  const { x, y, zoom = 1 } = camera;
  if (!(camera.width > 0 && camera.height > 0 && zoom > 0 && Number.isFinite(x + y))) {
    throw new RangeError(
      `A camera needs a place, and a size and zoom above 0: ${JSON.stringify(camera)}`,
    );
  }
  const scale = exactScale ?? fitScale(Math.min(width / camera.width, height / camera.height));
  const across = Math.max(1, Math.round(camera.width * scale));
  const down = Math.max(1, Math.round(camera.height * scale));
  const viewport = {
    x: (width - across) >> 1,
    y: (height - down) >> 1,
    width: across,
    height: down,
  };
  const area = { x, y, width: camera.width / zoom, height: camera.height / zoom };
  return {
    field: project(area, viewport, scale * zoom),
    hud: project({ x: 0, y: 0, width: camera.width, height: camera.height }, viewport, scale),
  };
}

/** How an area fills a texture of its own: at the scale of `like`, or less if `side` is too short. */
export function projectWhole(area: Rect, like: Projection, side: number): Projection {
  const fit = side / Math.max(area.width, area.height);
  const scale = fit < like.scale ? fitScale(fit) : like.scale;
  const width = Math.max(1, Math.round(area.width * scale));
  const height = Math.max(1, Math.round(area.height * scale));
  return project(area, { x: 0, y: 0, width, height }, scale);
}

/** The point of the plane under a pixel. */
export function unproject({ origin, offset, scale }: Projection, pixel: Point): Point {
  return { x: origin.x + (pixel.x - offset.x) / scale, y: origin.y + (pixel.y - offset.y) / scale };
}

/** The whole pixels that a rectangle of cells covers. */
export function toPixels({ origin, offset, scale }: Projection, rect: Rect): Rect {
  const x = Math.round((rect.x - origin.x) * scale), y = Math.round((rect.y - origin.y) * scale);
  return {
    x: x + offset.x,
    y: y + offset.y,
    width: Math.round((rect.x + rect.width - origin.x) * scale) - x,
    height: Math.round((rect.y + rect.height - origin.y) * scale) - y,
  };
}
