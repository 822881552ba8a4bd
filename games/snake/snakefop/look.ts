import { type Look, type Pen, Position, type World } from "@quadrille/core";
import { drawBanner } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { drawSnake, sheet, WIN_BANNER } from "../board.ts";
import { foodsOf, obstaclesIn } from "../rules.ts";
import type { SnakeFopSettings } from "../settings.ts";
import { Head, Round } from "../state.ts";
import { snakeSummary } from "../summary.ts";
import { drawFigures, type Figure, type Layout, layOut } from "./panel.ts";
import { TICKS_A_COUNT } from "./rules.ts";

function drawFloor({ field: { width, height } }: World, pen: Pen): void {
  pen.rect({ x: 0, y: 0, width, height }, PALETTE.floor);
  for (let y = 0; y < height; y++) {
    for (let x = y % 2; x < width; x += 2) pen.sprite("square", x, y, { tint: PALETTE.floorLight });
  }
}

/** A solid wall is stone. An open one is a row of arrows that point the way through. */
function drawWalls({ field: { width, height, open } }: World, pen: Pen): void {
  const wall = (x: number, y: number, isOpen: boolean, quarters = 0): void =>
    pen.sprite(isOpen ? "gate" : "border", x, y, { rotation: isOpen ? quarters * Math.PI / 2 : 0 });
  for (let x = 0; x < width; x++) {
    wall(x, -1, open.top);
    wall(x, height, open.bottom, 2);
  }
  for (let y = 0; y < height; y++) {
    wall(width, y, open.right, 1);
    wall(-1, y, open.left, 3);
  }
  for (const x of [-1, width]) for (const y of [-1, height]) wall(x, y, false);
}

/** Draws the count in the half of the field away from the snake. It fades, so as not to hide food. */
function drawCountdown(world: World, pen: Pen): void {
  const { countdown } = world.get(Round), { width, height } = world.field;
  if (countdown === 0) return;
  const count = Math.ceil(countdown / TICKS_A_COUNT), size = Math.floor(height / 4);
  const alpha = Math.min(1, 2 * (countdown / TICKS_A_COUNT - count + 1));
  const low = world.get(world.only(Head), Position).y < (height - 1) / 2;
  const y = height * (low ? 0.75 : 0.25), shadow = size / 8;
  const style = { size, alpha, align: "center", anchor: "middle" } as const;
  pen.text(`${count}`, width / 2 + shadow, y + shadow, { ...style, tint: PALETTE.night });
  pen.text(`${count}`, width / 2, y, { ...style, tint: PALETTE.gold });
}

/** It is part of the HUD, so that the fireworks pass behind it. */
function drawWin({ field: { width, height } }: World, pen: Pen, { camera }: Layout): void {
  drawBanner(pen, { x: width / 2 - camera.x, y: height / 2 - camera.y }, WIN_BANNER, width / 12);
}

function named(caption: string, name: string): Figure[] {
  return name ? [[caption, name.replace(/\s/g, " "), PALETTE.paper]] : [];
}

export const look: Look<SnakeFopSettings> = {
  sprites: [sheet],
  background: PALETTE.night,
  camera: (world, frame) => layOut(world, frame).camera,
  draw(world, pen): void {
    drawFloor(world, pen);
    drawWalls(world, pen);
    for (const { x, y } of obstaclesIn(world)) pen.sprite("obstacle", x, y);
    for (const { x, y, value } of foodsOf(world)) pen.sprite(`food${value}`, x, y);
    drawSnake(world, pen);
    drawCountdown(world, pen);
  },
  hud(world, pen, frame): void {
    const { score, length } = snakeSummary(world), { configName, mapName } = frame.settings;
    const layout = layOut(world, frame);
    if (world.status === "won") drawWin(world, pen, layout);
    drawFigures(world, pen, layout, [
      ["SCORE", `${score}`, PALETTE.gold],
      ["LENGTH", `${length}`, PALETTE.green],
      ...named("CONFIG", configName),
      ...named("MAP", mapName),
    ]);
  },
};
