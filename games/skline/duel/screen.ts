// Where the field and the parts of the HUD go, on a screen of any shape.
import type { Camera, Frame, Rect } from "@quadrille/core";
import { isNarrow } from "../../shared/house_style.ts";
import { FIELD, type SkLineDuelSettings } from "./settings.ts";

/** The rectangles are in the HUD's cells. */
export interface Screen {
  readonly camera: Camera;
  /** For the round and its clock. */
  readonly strip: Rect;
  /** One for each player. */
  readonly panels: Rect[];
}

export const CENTRED = { align: "center", anchor: "middle" } as const;

const WIDTH = FIELD.width + 2, HEIGHT = FIELD.height + 2;

/** The players' panels are beside the field on a wide screen, and under it on a narrow one. */
export function screenOf(frame: Frame<SkLineDuelSettings>): Screen {
  const { aspect, settings: { players } } = frame, rows = Math.ceil(players / 2);
  const each = (panel: (column: number, row: number) => Rect): Rect[] =>
    Array.from({ length: players }, (_, i) => panel(i % 2, i >> 1));
  if (isNarrow(frame)) {
    const top = 3.5, room = Math.floor(WIDTH / aspect - HEIGHT - top);
    const pitch = Math.max(6, Math.min(34, room / rows));
    return {
      camera: { x: -1, y: -1 - top, width: WIDTH, height: top + HEIGHT + rows * pitch },
      strip: { x: 0, y: 0, width: WIDTH, height: top },
      panels: each((column, row) => ({
        x: column * (WIDTH / 2 + 0.25),
        y: top + HEIGHT + 0.5 + row * pitch,
        width: WIDTH / 2 - 0.25,
        height: pitch - 0.5,
      })),
    };
  }
  const top = 2, pitch = (top + HEIGHT) / rows;
  const side = Math.max(6, Math.min(14, Math.floor(((top + HEIGHT) * aspect - WIDTH) / 2)));
  return {
    camera: { x: -1 - side, y: -1 - top, width: WIDTH + 2 * side, height: top + HEIGHT },
    strip: { x: side, y: 0, width: WIDTH, height: top },
    panels: each((column, row) => ({
      x: column * (side + WIDTH + 0.5),
      y: 0.25 + row * pitch,
      width: side - 0.5,
      height: pitch - 0.25,
    })),
  };
}
