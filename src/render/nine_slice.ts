import { describe } from "../core/describe.ts";
import type { Rect } from "../core/geometry.ts";
import { toCells, toUnits } from "../core/units.ts";
import type { Pen, QuadPen } from "./pen.ts";
import type { EffectStyle, Style } from "./style.ts";

/** How {@link nineSlice} draws a panel. */
export interface NineSliceStyle
  extends EffectStyle, Partial<Pick<Style, "frame" | "tint" | "alpha" | "layer">> {
  /** In the sprite's pixels, for all sides or for each. The default is its bitmap's `nineSlice`. */
  readonly border?: number | Readonly<Record<"left" | "top" | "right" | "bottom", number>>;
  /** How many of the border's pixels make a cell. The default is 16. */
  readonly pixelsPerCell?: number;
}

/**
 * The four edges of three slices, in whole units, so that neighbours share theirs exactly. Borders
 * are drawn at `scale` cells to a pixel.
 */
function edges(
  start: number,
  length: number,
  before: number,
  after: number,
  scale: number,
): number[] {
  const end = start + length;
  return [start, start + before * scale, end - after * scale, end].map(toUnits);
}

/**
 * Fills a rectangle with a sprite whose corners keep their size, and whose sides and middle stretch.
 * Where the rectangle is smaller than the borders, they all shrink alike, and keep their shape.
 */
export function nineSlice(pen: Pen, name: string, rect: Rect, style: NineSliceStyle = {}): void {
  const quadPen = pen as QuadPen, frame = quadPen.atlas.frame(name, style.frame);
  const { border = frame.nineSlice, pixelsPerCell = 16 } = style;
  const refuse = (cause: string): never => {
    throw new RangeError(`Panel ${describe(name)} ${cause}`);
  };
  const { left, top, right, bottom } = typeof border === "number"
    ? { left: border, top: border, right: border, bottom: border }
    : border ?? refuse("needs a border: its sheet gives none");
  if (
    ![left, top, right, bottom].every((side) => Number.isInteger(side) && side >= 0) ||
    left + right >= frame.width || top + bottom >= frame.height
  ) {
    refuse(
      `needs borders of whole pixels that leave a middle in its ${frame.width} by ${frame.height}, not ${
        describe(border)
      }`,
    );
  }
  const { x, y, width, height } = rect;
  if (!Number.isFinite(x + y + width + height + pixelsPerCell) || pixelsPerCell <= 0) {
    refuse(
      `needs a finite place and size, and pixelsPerCell above 0, not ${
        describe([x, y, width, height, pixelsPerCell])
      }`,
    );
  }
  if (width <= 0 || height <= 0) return;

  const scale = Math.min(1 / pixelsPerCell, width / (left + right), height / (top + bottom));
  const across = edges(x, width, left, right, scale), down = edges(y, height, top, bottom, scale);
  const columns = [0, left, frame.width - right, frame.width];
  const rows = [0, top, frame.height - bottom, frame.height];
  const { tint, alpha, layer, smooth, blend, flash, flashColor } = style;
  const used = quadPen.use({ tint, alpha, layer, smooth, blend, flash, flashColor });
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      used.width = toCells(across[column + 1] - across[column]);
      used.height = toCells(down[row + 1] - down[row]);
      if (used.width <= 0 || used.height <= 0) continue;
      const slice = {
        x: frame.x + columns[column],
        y: frame.y + rows[row],
        width: columns[column + 1] - columns[column],
        height: rows[row + 1] - rows[row],
        smooth: frame.smooth,
      };
      quadPen.add(slice, toCells(across[column]), toCells(down[row]), used);
    }
  }
}
