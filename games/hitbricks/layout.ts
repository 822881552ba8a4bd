import type { Camera, Frame, World } from "@quadrille/core";
import { isNarrow, isSmallScreen, isTouchScreen } from "../shared/house_style.ts";

/** Where things go on the screen, in HUD cells. */
export interface Layout {
  readonly camera: Camera;
  /** The size of text. */
  readonly size: number;
  /** The top rail's y. The figures are above it. */
  readonly top: number;
  /** Where the field ends. On an upright screen, what is left below is for a thumb. */
  readonly bottom: number;
}

/** A field is zoomed to one of these widths, less a rail on each side. */
const WIDTHS = { wide: 52, tall: 32 };
/** The least room for a thumb under a tall field. Without it, the thumb would hide the paddle. */
const THUMB = 6;

export function layOut({ field }: World, frame: Frame): Layout {
  const isTall = field.height > field.width, width = isTall ? WIDTHS.tall : WIDTHS.wide;
  const size = isTall ? 1.5 : isNarrow(frame) ? 2 : isSmallScreen() ? 1.5 : 1;
  const zoom = (width - 2) / field.width, top = Math.ceil(1.75 * size);
  const bottom = top + 1 + Math.ceil(field.height * zoom);
  const least = bottom + (isTouchScreen() && !frame.watching ? THUMB : 0);
  const height = isTall ? Math.max(least, Math.floor(width / frame.aspect)) : bottom;
  return { camera: { x: -1 / zoom, y: -(top + 1) / zoom, width, height, zoom }, size, top, bottom };
}
