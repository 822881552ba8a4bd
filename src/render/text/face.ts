import type { Bitmap } from "../art/sheet.ts";

/** Text in white, on clear. `left` and `top` lead to its corner from the start of the baseline. */
export interface TextPicture extends Bitmap {
  readonly left: number;
  readonly top: number;
}

/** Shapes and paints, in one font, a piece of a line that runs in one direction. */
export interface Face {
  /** Differs between any two faces. */
  readonly name: string;
  /** In ems. */
  widthOf(piece: string): number;
  /** `em` is in pixels. */
  paint(piece: string, em: number): TextPicture;
}

/** Unicode's right-to-left mark. A piece that runs that way has one at each end. */
export const LEFTWARD = "\u200f";

/** `compute`, which keeps its answers until there are 4000, and then starts again. */
export function remember<T>(compute: (key: string) => T): (key: string) => T {
  const answers = new Map<string, T>();
  return (key) => {
    if (answers.size > 4000) answers.clear();
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key)!;
  };
}
