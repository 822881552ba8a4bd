// Shaping where there is no browser to do it. No page fetches this module. It imports no code that
// pages use, or a build would split that code off into a file of its own.
import { create, type Font, type Glyph } from "fontkit";
import type { TextPicture } from "./face.ts";
import { Outline } from "./fill_outline.ts";

/** As a face, but told each piece's direction. */
export interface Shaper {
  widthOf(piece: string, isLeftward: boolean): number;
  paint(piece: string, isLeftward: boolean, em: number): TextPicture;
}

/** A stretch of one script. */
interface Run {
  text: string;
  script: string | undefined;
}

/** In the font's units. A missing glyph is left undefined. */
interface Placed {
  readonly glyph: Glyph | undefined;
  readonly x: number;
  readonly y: number;
}

const SHARED = /[\p{Script=Common}\p{Script=Inherited}]/u;

/** In ems: how much ink may stand out. A damaged glyph could else ask for a vast picture. */
const SPARE = 8;

/** In ems: the room that a missing glyph takes, and its box as an outer and an inner contour. */
const MISSING_WIDTH = 0.7;
const MISSING_BOX = [
  [[0.1, 0], [0.1, 0.7], [0.6, 0.7], [0.6, 0]],
  [[0.17, 0.07], [0.53, 0.07], [0.53, 0.63], [0.17, 0.63]],
];

/** Reads a font file. This and its methods throw the library's own errors if that is damaged. */
export function openShaper(bytes: Uint8Array, maxSide: number): Shaper {
  const font = create(bytes) as Font, { unitsPerEm } = font;
  if (!(unitsPerEm >= 16)) throw new Error(`its em is ${unitsPerEm} units, and the least is 16`);
  const scripts = new Map<string, string>();

  function scriptOf(letter: string): string | undefined {
    if (SHARED.test(letter)) return undefined;
    if (!scripts.has(letter)) scripts.set(letter, String(font.layout(letter).script));
    return scripts.get(letter);
  }

  function runsOf(piece: string): Run[] {
    const runs: Run[] = [];
    for (const letter of piece) {
      const script = scriptOf(letter), last = runs.at(-1);
      if (last && (!script || script === (last.script ??= script))) last.text += letter;
      else runs.push({ text: letter, script });
    }
    return runs;
  }

  function shape(piece: string, isLeftward: boolean): { placed: Placed[]; width: number } {
    const placed: Placed[] = [];
    let width = 0;
    for (const { text } of isLeftward ? runsOf(piece).reverse() : runsOf(piece)) {
      const { glyphs, positions } = font.layout(text, [], null, null, isLeftward ? "rtl" : "ltr");
      glyphs.forEach((glyph, i) => {
        const { xAdvance, xOffset, yOffset } = positions[i];
        if (glyph.id !== 0) {
          placed.push({ glyph, x: width + xOffset, y: yOffset });
          width += xAdvance;
        } else if (xAdvance !== 0 || !glyph.isMark) {
          placed.push({ glyph: undefined, x: width, y: 0 });
          width += MISSING_WIDTH * unitsPerEm;
        }
      });
    }
    return { placed, width };
  }

  return {
    widthOf: (piece, isLeftward) => shape(piece, isLeftward).width / unitsPerEm,
    paint(piece, isLeftward, em) {
      const outline = new Outline(), scale = em / unitsPerEm;
      const { placed, width } = shape(piece, isLeftward);
      for (const { glyph, x, y } of placed) {
        if (glyph) {
          for (const { path } of glyph.layers?.map((layer) => layer.glyph) ?? [glyph]) {
            path.transform(scale, 0, 0, -scale, x * scale, -y * scale)
              .toFunction()(outline);
          }
          continue;
        }
        for (const contour of MISSING_BOX) {
          contour.forEach(([across, up], i) =>
            outline[i ? "lineTo" : "moveTo"](x * scale + across * em, -up * em)
          );
        }
      }
      const side = (length: number): number => Math.min(maxSide, Math.ceil(length + SPARE * em));
      return outline.fill(side(width * scale), side(0));
    },
  };
}
