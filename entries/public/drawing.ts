export { nineSlice, type NineSliceStyle } from "../../src/render/nine_slice.ts";
export { smoothSheet } from "../../src/render/smooth_sheet.ts";
export type { EffectStyle } from "../../src/render/style.ts";
