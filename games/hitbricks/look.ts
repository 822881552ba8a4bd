import { type Frame, type Look, type Pen, textSheet, type World } from "@quadrille/core";
import art from "../../assets/hitbricks.txt" with { type: "text" };
import { isNarrow, isTouchScreen } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import type { HitBricksSettings } from "./levels.ts";
import { secondsLeft } from "./match.ts";
import { Ball, LIVES, Match } from "./state.ts";

/** Every level is zoomed to this width in HUD cells, less a rail on each side. */
const SCREEN_WIDTH = 52;
const LOW_TIME = 15;

/** On a phone the field is small, so the text is larger. */
function textSize(frame: Frame): number {
  return isNarrow(frame) ? 2 : 1;
}

function zoomOf({ field }: World): number {
  return (SCREEN_WIDTH - 2) / field.width;
}

function drawRails(world: World, pen: Pen, top: number): void {
  const rows = Math.ceil(world.field.height * zoomOf(world));
  for (let x = 0; x < SCREEN_WIDTH; x++) pen.sprite("rail", x, top);
  for (let y = 1; y <= rows; y++) {
    for (const x of [0, SCREEN_WIDTH - 1]) pen.sprite("rail", x, top + y);
  }
}

export const look: Look<HitBricksSettings> = {
  sprites: [textSheet(art, "hitbricks.txt")],
  background: PALETTE.night,
  camera(world, frame) {
    const zoom = zoomOf(world), above = 2 * textSize(frame) + 1;
    const height = above + Math.ceil(world.field.height * zoom);
    return { x: -1 / zoom, y: -above / zoom, width: SCREEN_WIDTH, height, zoom };
  },
  draw({ field: { width, height } }, pen): void {
    pen.rect({ x: 0, y: 0, width, height }, PALETTE.floor, { layer: -1 });
  },
  hud(world, pen, frame): void {
    const { phase, lives, points } = world.get(Match), size = textSize(frame), y = size / 2;
    const seconds = secondsLeft(world), balls = world.count(Ball), middle = SCREEN_WIDTH / 2;
    drawRails(world, pen, 2 * size);
    const score = `SCORE ${points}${balls > 1 && size === 1 ? `   BALLS ${balls}` : ""}`;
    pen.text(score, 1, y, { size, tint: PALETTE.paper });
    pen.text(`TIME ${seconds}s`, middle + 2 * size, y, {
      size,
      align: "center",
      tint: seconds <= LOW_TIME ? PALETTE.red : PALETTE.mist,
    });
    for (let life = 0; life < LIVES; life++) {
      const x = SCREEN_WIDTH - 1 - size - (LIVES - 1 - life) * 1.25 * size;
      pen.sprite(life < lives ? "heart" : "heartLost", x, y, { width: size, height: size });
    }
    if (phase === "playing" || world.status !== "playing") return;
    const press = isTouchScreen() ? "TAP" : "SPACE OR CLICK";
    const prompt = phase === "paused" ? `PAUSED\n${press} TO GO ON` : `${press} TO SERVE`;
    pen.text(prompt, middle, Math.round(pen.area.height * 0.78), {
      size,
      align: "center",
      anchor: "middle",
      tint: PALETTE.gold,
    });
  },
};
