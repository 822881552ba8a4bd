import { ease, type Frame, type Pen, type World } from "@quadrille/core";
import { drawBanner, isTouchScreen } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { POWER_TICKS } from "./capsules.ts";
import { type Layout, layOut } from "./layout.ts";
import { bonus, CELEBRATION_TICKS, secondsLeft } from "./match.ts";
import type { HitBricksSettings } from "./settings.ts";
import { Ball, isSwarm, LIVES, Match, Powers } from "./state.ts";

const LOW_TIME = 15;
const CHEER = "CLEARED!";
const CHEER_COLORS = [PALETTE.gold, PALETTE.green, PALETTE.sky, PALETTE.pink, PALETTE.red];

function drawRails(pen: Pen, { top, bottom, camera: { width } }: Layout): void {
  for (let x = 0; x < width; x++) pen.sprite("rail", x, top);
  for (let y = top + 1; y < bottom; y++) for (const x of [0, width - 1]) pen.sprite("rail", x, y);
}

/** The top rail lights up for as long as a capsule's effect lasts. */
function drawPowers(world: World, pen: Pen, { top, camera }: Layout): void {
  const { sizeTicks, blastTicks } = world.get(Powers);
  [[sizeTicks, PALETTE.sky], [blastTicks, PALETTE.gold]].forEach(([ticks, color], i) => {
    const width = (camera.width - 2) * ticks / POWER_TICKS, x = (camera.width - width) / 2;
    if (ticks > 0) pen.rect({ x, y: top + i / 2, width, height: 3 / 8 }, color);
  });
}

function drawFigures(world: World, pen: Pen, { size, top, camera }: Layout, score: number): void {
  const { width } = camera, seconds = secondsLeft(world), y = (top - size) / 2;
  const roomy = width / size > 40, balls = isSwarm(world) ? `  BALLS ${world.count(Ball)}` : "";
  pen.text(roomy ? `SCORE ${score}${balls}` : `${score}`, 1, y, { size, tint: PALETTE.gold });
  pen.text(`${roomy ? "TIME " : ""}${seconds}s`, width / 2, y, {
    size,
    align: "center",
    tint: seconds <= LOW_TIME ? PALETTE.red : PALETTE.mist,
  });
  for (let life = 0; life < LIVES; life++) {
    const x = width - 1 - size - (LIVES - 1 - life) * 1.25 * size;
    const sprite = life < world.get(Match).lives ? "heart" : "heartLost";
    pen.sprite(sprite, x, y, { width: size, height: size });
  }
}

function drawThumbStrip(pen: Pen, { bottom, camera: { width, height } }: Layout): void {
  if (height - bottom < 3 || !isTouchScreen()) return;
  const strip = { x: 1, y: bottom + 0.5, width: width - 2, height: height - bottom - 1 };
  pen.rect(strip, PALETTE.floorLight);
  pen.text("<  SLIDE HERE  >", width / 2, (bottom + height) / 2, {
    align: "center",
    anchor: "middle",
    tint: PALETTE.mist,
  });
}

/** The letters drop in one by one, and the bonus counts up under them. */
function drawCheer(pen: Pen, { camera, bottom }: Layout, ticks: number, counted: number): void {
  const size = camera.width > 40 ? 5 : 4, pitch = 0.75 * size, y = Math.round(bottom * 0.35);
  [...CHEER].forEach((letter, i) => {
    const landed = Math.min(1, (ticks - 4 * i) / 12);
    if (landed <= 0) return;
    const x = camera.width / 2 + (i - CHEER.length / 2) * pitch,
      top = y - 6 * (1 - ease("outQuad", landed));
    const tint = CHEER_COLORS[i % CHEER_COLORS.length];
    pen.text(letter, x + size / 8, top + size / 8, { size, tint: PALETTE.night, alpha: landed });
    pen.text(letter, x, top, { size, tint, alpha: landed });
  });
  if (counted > 0) {
    drawBanner(pen, { x: camera.width / 2, y: y + size + 3 }, [`BONUS +${counted}`], 2);
  }
}

export function drawHud(world: World, pen: Pen, frame: Frame<HitBricksSettings>): void {
  const { phase, points, clearedAt } = world.get(Match), layout = layOut(world, frame);
  const ticks = world.tick - clearedAt;
  const share = Math.max(0, Math.min(1, 2 * ticks / CELEBRATION_TICKS - 0.5));
  const counted = phase === "cleared" ? Math.round(share * bonus(world, frame.settings)) : 0;
  drawRails(pen, layout);
  drawPowers(world, pen, layout);
  drawFigures(world, pen, layout, points + counted);
  if (!frame.watching) drawThumbStrip(pen, layout);
  if (phase === "cleared") return drawCheer(pen, layout, ticks, counted);
  if (phase === "playing" || world.status !== "playing") return;
  const press = isTouchScreen() ? "TAP" : "SPACE OR CLICK";
  const [state, prompt] = phase === "paused" ? [["PAUSED"], "TO GO ON"] : [[], "TO SERVE"];
  const lines = frame.watching ? state : [...state, `${press} ${prompt}`];
  const middle = { x: layout.camera.width / 2, y: Math.round(layout.bottom * 0.75) };
  if (lines.length > 0) drawBanner(pen, middle, lines, layout.size);
}
