export type { Clip } from "../../src/render/art/clip.ts";
export { type LoadedSheet, loadSheet, type SheetOptions } from "../../src/render/art/load_sheet.ts";
export type { SheetRect, SheetRects } from "../../src/render/art/png_sheet.ts";
export { AnimationClock } from "../../components/animation.ts";
export {
  animateClip,
  AnimationEnd,
  animationEnded,
  type ClipOptions,
} from "../../systems/drawing/clips.ts";
