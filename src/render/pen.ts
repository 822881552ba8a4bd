import { withRoom } from "../core/arrays.ts";
import { describe } from "../core/describe.ts";
import type { Rect } from "../core/geometry.ts";
import { toUnits } from "../core/units.ts";
import { type Atlas, GLYPH_PREFIX } from "./atlas.ts";
import { FONT, MISSING_GLYPH } from "./font.ts";
import { QuadTable } from "./quad_table.ts";
import { DEFAULT_STYLE, type Style } from "./style.ts";

/** How text is drawn. */
export interface TextStyle extends Partial<Pick<Style, "tint" | "alpha" | "layer">> {
  /** The height of 8 font pixels, in cells; a character is 3/4 as wide. The default is 1. */
  readonly size?: number;
  /** Which part of each line is at `x`. The default is its left end. */
  readonly align?: "left" | "center" | "right";
  /** Which part of the whole text is at `y`. The default is its top. */
  readonly anchor?: "top" | "middle" | "bottom";
}

/** Draws, for one frame, the things that are not entities. Within a layer, later is on top. */
export interface Pen {
  /** The part of the pen's plane that is on screen. */
  readonly area: Rect;
  /** Draws a sprite with its top left corner at (x, y). */
  sprite(name: string, x: number, y: number, style?: Partial<Style>): void;
  /** Fills a rectangle with a 0xRRGGBB colour. */
  rect(rect: Rect, color: number, style?: Partial<Style>): void;
  /** Draws ASCII text in the built-in font. `\n` starts a line; other characters show as a box. */
  text(text: string, x: number, y: number, style?: TextStyle): void;
}

const SHARE = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 } as const;

export class QuadPen implements Pen {
  readonly quads: QuadTable = new QuadTable();
  area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  #count = 0;
  #ids: Uint32Array = new Uint32Array(0);

  constructor(private readonly atlas: Atlas) {}

  /** Replaces the last frame's quads with those that `draw` makes. */
  record(area: Rect, draw: (pen: Pen) => void): QuadTable {
    this.area = area;
    this.#count = 0;
    draw(this);
    if (this.#ids.length !== this.#count) {
      this.#ids = new Uint32Array(this.#count).map((_, id) => id);
    }
    this.quads.useIds(this.#ids);
    return this.quads;
  }

  #add(frame: Rect, x: number, y: number, style: Style): void {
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
    quads.setStyle(id, frame, style, false);
  }

  sprite(name: string, x: number, y: number, style?: Partial<Style>): void {
    this.#add(this.atlas.frame(name, style?.frame), x, y, withDefaults(style));
  }

  rect({ x, y, width, height }: Rect, tint: number, style?: Partial<Style>): void {
    this.sprite("square", x, y, { ...style, width, height, tint });
  }

  text(text: string, x: number, y: number, options: TextStyle = {}): void {
    const { size = 1, align = "left", anchor = "top", tint, alpha, layer } = options;
    const dot = size / FONT.height;
    const style = withDefaults({ tint, alpha, layer, width: FONT.width * dot, height: size });
    const lines = `${text}`.split("\n").map((line) => [...line]);
    // Offsets are whole font pixels, so that aligned text stays on the pixel grid.
    const top = -Math.floor(
      ((lines.length - 1) * FONT.lineHeight + FONT.capHeight) * SHARE[anchor],
    );
    lines.forEach((line, row) => {
      const left = -Math.floor((line.length * FONT.advance - 1) * SHARE[align]);
      line.forEach((character, column) => {
        if (character === " ") return;
        const frame = this.atlas.frames.get(GLYPH_PREFIX + character.codePointAt(0)) ??
          this.atlas.frame(GLYPH_PREFIX + MISSING_GLYPH);
        const glyphX = x + (left + column * FONT.advance) * dot;
        this.#add(frame, glyphX, y + (top + row * FONT.lineHeight) * dot, style);
      });
    });
  }
}

/** Unlike a spread, this lets `undefined` mean the default. */
function withDefaults(style: Partial<Style> = {}): Style {
  const result: Record<string, unknown> = { ...DEFAULT_STYLE };
  for (const key in style) result[key] = style[key as keyof Style] ?? result[key];
  return result as unknown as Style;
}
