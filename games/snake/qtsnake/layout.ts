// The screen is a panel of figures and a window on the board. On a phone the whole board's cells are
// too small to steer by, so in play the window is a close-up that follows the head.
import {
  type Camera,
  type Frame,
  OFFSETS,
  type Point,
  Position,
  type Rect,
  type World,
} from "@quadrille/core";
import { clamp } from "../../shared/clamp.ts";
import { isNarrow, isSmallScreen } from "../../shared/house_style.ts";
import { QT_SIDE } from "../settings.ts";
import { Head, Session } from "../state.ts";
import { ticksAStep } from "./rules.ts";

/** In HUD cells, each of which is a cell of the whole board. */
export interface Layout {
  readonly camera: Required<Camera>;
  /** Where the board shows. */
  readonly window: Rect;
  /** Beside the window, or above it on an upright screen. */
  readonly panel: Rect;
  readonly narrow: boolean;
}

/** The board with its hedge. */
const WHOLE = QT_SIDE + 2;
const PANEL = { width: 20, height: 9 };
const ZOOM = { narrow: 2, wide: 2.5 };

/** Obstacles are drawn, and the end is shown, on the whole board. */
function isCloseUp(world: World): boolean {
  return world.status === "playing" && world.get(Session).phase !== "notStarted" && isSmallScreen();
}

/** The middle of the head, gliding from its last cell, so that the view does not jump with each step. */
function focusOf(world: World, progress: number): Point {
  const head = world.only(Head), { x, y } = world.get(head, Position);
  const { phase, delay } = world.get(Session), way = OFFSETS[world.get(head, Head).heading];
  // The tick that ends a pause takes no step, and stays on show through the count-in.
  const glides = phase === "moving" && !world.input.pressed("continue");
  const behind = glides ? clamp((delay + 1 - progress) / ticksAStep(world), 0, 1) : 0;
  return { x: x + 0.5 - way.x * behind, y: y + 0.5 - way.y * behind };
}

export function layOut(world: World, frame: Frame): Layout {
  const narrow = isNarrow(frame), closeUp = isCloseUp(world);
  const zoom = closeUp ? ZOOM[narrow ? "narrow" : "wide"] : 1;
  const room = narrow ? WHOLE / frame.aspect - PANEL.height : WHOLE * frame.aspect - PANEL.width;
  const long = clamp(Math.floor(room), closeUp ? WHOLE / 2 : WHOLE, WHOLE * zoom);
  const window = narrow
    ? { x: 0, y: PANEL.height, width: WHOLE, height: long }
    : { x: 0, y: 0, width: long, height: WHOLE };
  const panel = narrow
    ? { x: 0, y: 0, width: WHOLE, height: PANEL.height }
    : { x: long, y: 0, width: PANEL.width, height: WHOLE };
  const focus = focusOf(world, frame.progress);
  const edge = (middle: number, side: number): number =>
    clamp(middle - side / zoom / 2, -1, QT_SIDE + 1 - side / zoom);
  const camera = {
    x: edge(focus.x, window.width),
    y: edge(focus.y, window.height) - window.y / zoom,
    width: panel.x + panel.width,
    height: window.y + window.height,
    zoom,
  };
  return { camera, window, panel, narrow };
}
