import {
  type Camera,
  cellOf,
  DIRECTIONS,
  type Frame,
  type Look,
  myopia,
  type Pass,
  type Pen,
  type Point,
  Position,
  segmentsOf,
  Sprite,
  Velocity,
  type World,
} from "@quadrille/core";
import { isNarrow } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { drawHud, NARROW } from "./hud.ts";
import { isRunning } from "./line.ts";
import { drawBombs, drawField, sheet } from "./scenery.ts";
import { difficultyOf, type SkLineSettings } from "./settings.ts";
import { Head } from "./state.ts";

const TAIL_COLOR = 0x8adcff;
const HUD_ROWS = 4;

/** Turns the head to its heading, and makes it gleam while it is invincible. */
export function dressHead(world: World): void {
  const head = world.only(Head);
  const gleams = isRunning(world, "invincibility") && world.tick % 4 < 3;
  world.set(head, Sprite, {
    name: world.status === "lost" ? "headDown" : gleams ? "headGold" : "head",
    layer: world.status === "lost" ? 6 : 2,
    rotation: DIRECTIONS.indexOf(world.get(head, Head).heading) * Math.PI / 2,
  });
}

/** A wide screen shows the whole field. A narrow one follows the head, with a map in the HUD. */
function camera(world: World, frame: Frame<SkLineSettings>): Camera {
  const { width, height } = world.field;
  if (!isNarrow(frame)) return { x: -1, y: -1, width: width + 2, height: height + 2 + HUD_ROWS };
  const centre = isRunning(world, "myopia") ? Math.floor(width / 2) - 0.5 : followedX(world, frame);
  const x = Math.max(-1, Math.min(width + 1 - NARROW.width, centre - NARROW.width / 2));
  return { x, y: -1, width: NARROW.width, height: height + 2 + NARROW.hudRows };
}

function followedX(world: World, { progress }: Frame<SkLineSettings>): number {
  const head = world.only(Head);
  return world.get(head, Position).x - world.get(head, Velocity).x * (1 - progress);
}

/** Joins neighbouring segments, so that the tail reads as one line. */
function drawJoints(world: World, pen: Pen): void {
  const head = world.only(Head);
  const cells = [head, ...segmentsOf(world, head)]
    .filter((part) => world.has(part, Position))
    .map((part) => cellOf(world.get(part, Position)));
  cells.slice(1).forEach(({ x, y }: Point, i) => {
    const ahead = cells[i];
    if (Math.abs(ahead.x - x) + Math.abs(ahead.y - y) !== 1) return;
    const joint = {
      x: (x + ahead.x) / 2 + 0.25,
      y: (y + ahead.y) / 2 + 0.25,
      width: 0.5,
      height: 0.5,
    };
    pen.rect(joint, TAIL_COLOR);
  });
}

export const look: Look<SkLineSettings> = {
  sprites: [sheet],
  background: PALETTE.night,
  camera,
  draw(world, pen): void {
    drawField(world, pen);
    drawJoints(world, pen);
    drawBombs(world, pen);
  },
  passes(world, { settings }): Pass[] {
    if (!isRunning(world, "myopia")) return [];
    // The rules stretch each axis to fill a terminal; square cells look right at an even scale.
    const { sight, width, height } = difficultyOf(settings);
    const scale = Math.max(1, Math.floor(Math.min(width / sight.width, height / sight.height)));
    const eye = world.get(world.only(Head), Position);
    return [myopia(world, { eye, sight, scale: { x: scale, y: scale } })];
  },
  hud: drawHud,
};
