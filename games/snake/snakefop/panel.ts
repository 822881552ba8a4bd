import { type Camera, type Frame, measureText, type Pen, type World } from "@quadrille/core";
import { isNarrow } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";

/** A caption, its value, and the value's colour. */
export type Figure = readonly [string, string, number];

/** Where the board and its text go: side by side, or on an upright phone one above the other. */
export interface Layout {
  readonly camera: Camera;
  readonly narrow: boolean;
  /** The size of text, which follows the board's so that it looks alike on any map. */
  readonly size: number;
}

/** The panel's size, in multiples of the text's size. */
const PANEL = { width: 11, height: 17, narrowWidth: 21, narrowHeight: 6 } as const;

let characters: Intl.Segmenter | undefined;

export function layOut({ field }: World, frame: Frame): Layout {
  const across = field.width + 2, down = field.height + 2, narrow = isNarrow(frame);
  const fit = narrow ? Math.max(across, down * 0.7) : Math.max(across * 0.7, down);
  const size = Math.max(4, Math.round(8 * fit / PANEL.narrowWidth)) / 8;
  const width = narrow ? Math.max(across, PANEL.narrowWidth * size) : across + PANEL.width * size;
  const height = narrow ? down + PANEL.narrowHeight * size : Math.max(down, PANEL.height * size);
  const x = narrow ? (across - width) / 2 - 1 : -1, y = narrow ? -1 : (down - height) / 2 - 1;
  return { camera: { x, y, width, height }, narrow, size };
}

/** As much of a text as fits, cut between whole characters. */
function shorten(text: string, room: number, size: number): string {
  const fits = (line: string): boolean => measureText(line, { size }).width + size / 8 <= room;
  if (fits(text)) return text;
  let kept = "";
  for (const { segment } of (characters ??= new Intl.Segmenter()).segment(text)) {
    if (!fits(`${kept}${segment}..`)) break;
    kept += segment;
  }
  return `${kept}..`;
}

export function drawFigures(
  world: World,
  pen: Pen,
  { narrow, size }: Layout,
  figures: readonly Figure[],
): void {
  const x = (narrow ? 0 : world.field.width + 2) + (narrow ? size / 2 : size);
  const y = (narrow ? world.field.height + 2 : 0) + size / 2;
  const columns = narrow ? 2 : 1, room = (pen.area.width - x) / columns;
  const pitch = (narrow ? 2.5 : 3) * size;
  figures.forEach(([caption, value, tint], i) => {
    const left = x + i % columns * room, top = y + Math.floor(i / columns) * pitch;
    pen.text(caption, left, top, { size: 0.75 * size, tint: PALETTE.mist });
    pen.text(shorten(value, room - size / 4, size), left, top + size, { size, tint });
  });
}
