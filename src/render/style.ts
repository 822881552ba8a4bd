/** How a picture is filtered, flashed and blended. An entity has these in its `SpriteEffect`. */
export interface EffectStyle {
  /** Blends between pixels when it is stretched or turned, where the default keeps them sharp. */
  readonly smooth?: boolean;
  /** With `add`, it brightens what is behind it, as light does. The default covers that. */
  readonly blend?: "normal" | "add";
  /** How far its colours are moved to `flashColor`, after the tint: from 0 (the default) to 1. */
  readonly flash?: number;
  /** As 0xRRGGBB. The default is white. */
  readonly flashColor?: number;
}

/** How a sprite is drawn. Lengths are in cells. */
export interface Style extends EffectStyle {
  /** For an animation, whose sprites are NAME.0, NAME.1 and so on: which one. It goes round. */
  readonly frame: number;
  /** The default is 1. */
  readonly width: number;
  /** The default is 1. */
  readonly height: number;
  /** Shifts the picture from its position. */
  readonly offsetX: number;
  /** Shifts the picture from its position. */
  readonly offsetY: number;
  /** The point that it turns about, from 0 (left) to 1 (right). The default is the middle. */
  readonly originX: number;
  /** The point that it turns about, from 0 (top) to 1 (bottom). The default is the middle. */
  readonly originY: number;
  /** Clockwise, in radians. */
  readonly rotation: number;
  /** Mirrors left and right, before rotation. */
  readonly flipX: boolean;
  /** Mirrors top and bottom, before rotation. */
  readonly flipY: boolean;
  /** A colour, as 0xRRGGBB, that multiplies the picture. The default is white. */
  readonly tint: number;
  /** From 0 (unseen) to 1 (opaque, the default). */
  readonly alpha: number;
  /** From -128 to 127; higher is drawn later. The default is 0. */
  readonly layer: number;
}

export const DEFAULT_STYLE: Omit<Style, keyof EffectStyle> = {
  frame: 0,
  width: 1,
  height: 1,
  offsetX: 0,
  offsetY: 0,
  originX: 0.5,
  originY: 0.5,
  rotation: 0,
  flipX: false,
  flipY: false,
  tint: 0xffffff,
  alpha: 1,
  layer: 0,
};

/** The red, green and blue of a 0xRRGGBB colour, each from 0 to 255. */
export function channels(color: number): [number, number, number] {
  return [(color >> 16) & 0xff, (color >> 8) & 0xff, color & 0xff];
}
