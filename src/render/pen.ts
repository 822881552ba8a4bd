import { withRoom } from "../core/arrays.ts";
import { describe } from "../core/describe.ts";
import type { Rect } from "../core/geometry.ts";
import { toUnits } from "../core/units.ts";
import type { Atlas } from "./art/atlas.ts";
import type { Projection } from "./projection.ts";
import { QuadTable } from "./quad_table.ts";
import { DEFAULT_STYLE, type Style } from "./style.ts";
import { drawText, type TextStyle } from "./text/text.ts";

/** Draws, for one frame, the things that are not entities. Within a layer, later is on top. */
export interface Pen {
  /** The part of the pen's plane that is on screen. */
  readonly area: Rect;
  /** Draws a sprite with its top left corner at (x, y). */
  sprite(name: string, x: number, y: number, style?: Partial<Style>): void;
  /** Fills a rectangle with a 0xRRGGBB colour. */
  rect(rect: Rect, color: number, style?: Partial<Style>): void;
  /** Draws text. `\n` starts a line. */
  text(text: string, x: number, y: number, style?: TextStyle): void;
}

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

export class QuadPen implements Pen {
  readonly quads: QuadTable = new QuadTable();
  area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  /** Pixels to a cell, so that text can be made at the size that it is shown. */
  scale = 1;
  #count = 0;
  /** One object serves every quad, so that a frame leaves no garbage. */
  readonly #style: Mutable<Style> = { ...DEFAULT_STYLE };
  #ids: Uint32Array = new Uint32Array(0);

  constructor(readonly atlas: Atlas) {}

  /** Replaces the last frame's quads with those that `draw` makes. */
  record({ area, scale }: Projection, draw: (pen: Pen) => void): QuadTable {
    this.area = area;
    this.scale = scale;
    this.#count = 0;
    draw(this);
    if (this.#ids.length !== this.#count) {
      this.#ids = new Uint32Array(this.#count).map((_, id) => id);
    }
    this.quads.useIds(this.#ids);
    return this.quads;
  }

  /** Lays `style` over the defaults. Unlike a spread, this lets `undefined` mean the default. */
  use(style: Partial<Style> = DEFAULT_STYLE): Mutable<Style> {
    const to = this.#style, or = DEFAULT_STYLE;
    to.width = style.width ?? or.width;
    to.height = style.height ?? or.height;
    to.offsetX = style.offsetX ?? or.offsetX;
    to.offsetY = style.offsetY ?? or.offsetY;
    to.originX = style.originX ?? or.originX;
    to.originY = style.originY ?? or.originY;
    to.rotation = style.rotation ?? or.rotation;
    to.flipX = style.flipX ?? or.flipX;
    to.flipY = style.flipY ?? or.flipY;
    to.tint = style.tint ?? or.tint;
    to.alpha = style.alpha ?? or.alpha;
    to.layer = style.layer ?? or.layer;
    to.smooth = style.smooth;
    to.blend = style.blend;
    to.flash = style.flash;
    to.flashColor = style.flashColor;
    return to;
  }

  add(frame: Rect, x: number, y: number, style: Style): void {
    if (!Number.isFinite(x + y + style.width + style.height) || !Number.isInteger(style.tint)) {
      throw new RangeError(
        `The pen needs a finite place and size, and a colour such as 0xff0000, not ${
          describe([x, y, style.width, style.height, style.tint])
        }`,
      );
    }
    const { quads } = this, id = this.#count++;
    if (id === quads.x.length) {
      quads.usePositions(withRoom(quads.x, id + 1), withRoom(quads.y, id + 1));
    }
    quads.x[id] = toUnits(x);
    quads.y[id] = toUnits(y);
    quads.snap(id);
    quads.setStyle(id, frame, style);
  }

  sprite(name: string, x: number, y: number, style?: Partial<Style>): void {
    this.add(this.atlas.frame(name, style?.frame), x, y, this.use(style));
  }

  rect({ x, y, width, height }: Rect, tint: number, style?: Partial<Style>): void {
    const used = this.use(style);
    used.width = width;
    used.height = height;
    used.tint = tint;
    this.add(this.atlas.frame("square"), x, y, used);
  }

  text(text: string, x: number, y: number, options: TextStyle = {}): void {
    drawText(this, text, x, y, options);
  }
}
