import type { Rect } from "../core/geometry.ts";

/** The most numbers that a pass can hand to its shader. */
export const MAX_PARAMS = 32;

/** A step between the drawn field and the screen. The HUD is drawn after all passes. */
export interface Pass {
  /**
   * WGSL that defines `fn shade(at: vec2f) -> vec4f`: the colour at a point of the field, in
   * cells, with premultiplied alpha. It may call `scene(at)` for the picture so far, and
   * `params(i)` for the ith group of four `params`. Keep it constant: each text is compiled once.
   */
  readonly wgsl: string;
  /** Up to 32 numbers for the shader. */
  readonly params?: readonly number[];
  /** The part of the field that `scene` must hold. The default is the part that the pass fills. */
  readonly source?: Rect;
  /**
   * The same effect without WebGPU, on a context that measures in cells. `drawScene` copies part of
   * the picture so far. A pass with no fallback is skipped there.
   */
  fallback?(context: CanvasRenderingContext2D, drawScene: (from: Rect, to: Rect) => void): void;
}
