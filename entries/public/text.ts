export { type FontOptions, loadFont } from "../../src/render/text/load_font.ts";
export { measureText } from "../../src/render/text/measure.ts";
export type { Font, TextStyle } from "../../src/render/text/text_style.ts";
export { wrapText } from "../../src/render/text/wrap.ts";
