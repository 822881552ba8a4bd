import { type Bitmap, defineGame, type Pen } from "../../../mod.ts";

/** Where Debian's packages put the fonts that the tests use. */
export const FONT_FILES = {
  dejavu: "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
  hindi: "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf",
  chinese: "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
  otf: "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf",
};

/** A game of 16 by 3 black cells, with only a HUD. */
export function poster(draw: (pen: Pen, tick: number) => void) {
  return defineGame({
    name: "poster",
    field: { width: 16, height: 3 },
    background: 0,
    setup() {},
    systems: [],
    hud: (world, pen) => draw(pen, world.tick),
  });
}

/** The share of two pictures' bright pixels that are dark, with their neighbours, in the other. */
export function mismatch(a: Bitmap, b: Bitmap) {
  const { width } = a, near = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => y * width + x));
  let bright = 0, alone = 0;
  for (const [one, other] of [[a, b], [b, a]]) {
    for (let i = 0; i < width * a.height; i++) {
      if (one.data[i * 4] < 160) continue;
      bright++;
      if (!near.some((step) => other.data[(i + step) * 4] > 60)) alone++;
    }
  }
  return alone / bright;
}
