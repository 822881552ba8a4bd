import type { Rect } from "../../core/geometry.ts";
import type { Atlas } from "../art/atlas.ts";
import type { Style } from "../style.ts";

/** How text is drawn. */
export interface TextStyle extends Partial<Pick<Style, "tint" | "alpha" | "layer">> {
  /** In cells: a font's em, or 8 pixels of the built-in font. The default is 1. */
  readonly size?: number;
  /** Which part of each line is at `x`. The default is its left end. */
  readonly align?: "left" | "center" | "right";
  /** Which part of the whole text is at `y`. The default is its top. */
  readonly anchor?: "top" | "middle" | "bottom";
  /** What `loadFont` gave. The default is the built-in font. */
  readonly font?: Font;
}

/** A font file, as `loadFont` has read it. */
export interface Font {
  /** From one line to the next, as a multiple of the text's size. */
  readonly lineHeight: number;
  /** @internal As a multiple of the text's size. */
  widthOf(line: string): number;
  /** @internal */
  draw(pen: QuadSink, lines: readonly string[], x: number, y: number, options: TextStyle): void;
}

/** What text needs of a pen. */
export interface QuadSink {
  readonly atlas: Atlas;
  /** Pixels to a cell. */
  readonly scale: number;
  use(style: Partial<Style>): { -readonly [Key in keyof Style]: Style[Key] };
  add(frame: Rect, x: number, y: number, style: Style): void;
}
