export type { TextStyle } from "../../src/render/text/text.ts";
