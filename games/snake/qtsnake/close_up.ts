// On a phone the whole board's cells are too small to steer by, so the view follows the head.
import { type Camera, type Pen, type Point, Position, type World } from "@quadrille/core";
import { isSmallScreen } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { foodsOf } from "../rules.ts";
import { QT_SIDE } from "../settings.ts";
import { Head, Session } from "../state.ts";

const ZOOM = 2;
/** The side of the board with its walls, which is also its square of the screen in HUD cells. */
const WINDOW = QT_SIDE + 2;
const CELLS_SHOWN = WINDOW / ZOOM;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** Obstacles are drawn, and the end is shown, on the whole board. */
export function isCloseUp(world: World): boolean {
  return world.status === "playing" && world.get(Session).phase !== "notStarted" && isSmallScreen();
}

function topLeftOf(world: World): Point {
  const head = world.get(world.only(Head), Position);
  const [x, y] = [head.x, head.y].map((at) =>
    clamp(at + 0.5 - CELLS_SHOWN / 2, -1, QT_SIDE + 1 - CELLS_SHOWN)
  );
  return { x, y };
}

export function closeUpCamera(world: World, whole: Camera): Camera {
  return { ...whole, ...topLeftOf(world), zoom: ZOOM };
}

/** Hides the board under the panel, and marks the way to an apple that is out of view. */
export function frameCloseUp(world: World, pen: Pen): void {
  const { width, height } = pen.area, corner = topLeftOf(world);
  if (width > WINDOW) pen.rect({ x: WINDOW, y: 0, width: width - WINDOW, height }, PALETTE.night);
  if (height > WINDOW) pen.rect({ x: 0, y: WINDOW, width, height: height - WINDOW }, PALETTE.night);
  for (const apple of foodsOf(world)) {
    const place = [apple.x - corner.x, apple.y - corner.y].map((cells) => cells * ZOOM);
    const [x, y] = place.map((at) => clamp(at, 0, WINDOW - ZOOM));
    if (x === place[0] && y === place[1]) continue;
    pen.sprite("apple", x, y, { width: ZOOM, height: ZOOM, alpha: 0.5 });
  }
}
