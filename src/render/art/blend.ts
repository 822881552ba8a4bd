import type { Bitmap } from "./sheet.ts";

/** One channel of the backdrop and of the source, from 0 to 1. */
type Mix = (back: number, source: number) => number;

const screen: Mix = (b, s) => b + s - b * s;
const hardLight: Mix = (b, s) => s < 0.5 ? b * 2 * s : screen(b, 2 * s - 1);
const softLight: Mix = (b, s) =>
  s <= 0.5
    ? b - (1 - 2 * s) * b * (1 - b)
    : b + (2 * s - 1) * ((b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b)) - b);

/** Aseprite's blend modes, by their numbers. Those after the first that have no mix are refused. */
export const BLEND_MODES: readonly (readonly [name: string, mix?: Mix])[] = [
  ["Normal"],
  ["Multiply", (b, s) => b * s],
  ["Screen", screen],
  ["Overlay", (b, s) => hardLight(s, b)],
  ["Darken", Math.min],
  ["Lighten", Math.max],
  ["Color Dodge", (b, s) => b === 0 ? 0 : Math.min(1, b / (1 - s))],
  ["Color Burn", (b, s) => b === 1 ? 1 : 1 - Math.min(1, (1 - b) / s)],
  ["Hard Light", hardLight],
  ["Soft Light", softLight],
  ["Difference", (b, s) => Math.abs(b - s)],
  ["Exclusion", (b, s) => b + s - 2 * b * s],
  ["Hue"],
  ["Saturation"],
  ["Color"],
  ["Luminosity"],
  ["Addition", (b, s) => Math.min(1, b + s)],
  ["Subtract", (b, s) => Math.max(0, b - s)],
  ["Divide", (b, s) => b === 0 ? 0 : Math.min(1, b / s)],
];

/** Lays `source` on `target` with its corner at `x`, `y`. `opacity` is from 0 to 1. */
export function blend(
  target: Bitmap,
  source: Bitmap,
  { x, y, opacity, mode }: Readonly<Record<"x" | "y" | "opacity" | "mode", number>>,
): void {
  const [, mix] = BLEND_MODES[mode], to = target.data, from = source.data;
  const left = Math.max(x, 0), right = Math.min(x + source.width, target.width);
  for (let row = Math.max(y, 0); row < Math.min(y + source.height, target.height); row++) {
    let at = (row * target.width + left) * 4, read = ((row - y) * source.width + left - x) * 4;
    for (let column = left; column < right; column++, at += 4, read += 4) {
      const alpha = from[read + 3] * opacity / 255;
      if (alpha === 0) continue;
      const back = to[at + 3] / 255, both = alpha + back - alpha * back, share = alpha / both;
      // As in Aseprite, a mode fades to Normal where the backdrop is clear.
      const strength = back + (1 - back) * back * alpha;
      for (let c = 0; c < 3; c++) {
        const under = to[at + c];
        let over = from[read + c];
        if (mix) over += (mix(under / 255, over / 255) * 255 - over) * strength;
        // Storing drops the fraction, so the half rounds.
        to[at + c] = under + (over - under) * share + 0.5;
      }
      to[at + 3] = both * 255 + 0.5;
    }
  }
}
