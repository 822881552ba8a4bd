export { nineSlice, type NineSliceStyle } from "../../src/render/nine_slice.ts";
export { smoothSheet } from "../../src/render/smooth_sheet.ts";
export type { EffectStyle } from "../../src/render/style.ts";
export { SpriteDepth, YSort } from "../../systems/drawing/depth_sorter.ts";
export { SpriteEffect } from "../../systems/drawing/sprite_effects.ts";
