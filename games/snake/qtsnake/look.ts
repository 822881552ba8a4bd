import { DIRECTIONS, type Look, OFFSETS, type Pen, textSheet, type World } from "@quadrille/core";
import art from "../../../assets/qtsnake.txt" with { type: "text" };
import { PALETTE } from "../../shared/palette.ts";
import { drawSnake, sheet, type Skin } from "../board.ts";
import { bodyOf, foodsOf, nextWay, obstaclesIn } from "../rules.ts";
import { QT_SIDE, type QtSnakeSettings } from "../settings.ts";
import { Session } from "../state.ts";
import { drawHud } from "./hud.ts";
import { layOut } from "./layout.ts";

const LAWN = { light: 0x24583a, dark: 0x205034, grid: 0x183e29, shadow: 0x0c2418 };
const GOLDEN: Skin = { head: "goldHead", stripes: [PALETTE.gold, 0xf09a38] };
/** At least a pixel on a phone, where a thinner line would come and go. */
const GRID_LINE = 1 / 8;
const PLANTS = 45;

/** The lawn is mown in squares of two cells, which help the eye to line up with an apple. */
function drawGarden(pen: Pen): void {
  pen.rect({ x: 0, y: 0, width: QT_SIDE, height: QT_SIDE }, LAWN.dark);
  for (let y = 0; y < QT_SIDE; y += 2) {
    for (let x = y % 4; x < QT_SIDE; x += 4) pen.rect({ x, y, width: 2, height: 2 }, LAWN.light);
  }
  // Multiples of the golden ratio scatter the plants without using the game's random numbers.
  for (let i = 0; i < PLANTS; i++) {
    const x = Math.floor(i * i * 0.618 % 1 * QT_SIDE), y = Math.floor(i * QT_SIDE / PLANTS);
    pen.sprite(i % 4 ? "tuft" : "daisy", x, y, { alpha: 0.7 });
  }
  for (let at = -1; at <= QT_SIDE; at++) {
    for (const side of [-1, QT_SIDE]) {
      pen.sprite("hedge", at, side, { flipX: at % 2 === 0 });
      pen.sprite("hedge", side, at, { flipY: at % 2 === 0 });
    }
  }
}

function drawGrid(pen: Pen): void {
  for (let at = 1; at < QT_SIDE; at++) {
    pen.rect({ x: at, y: 0, width: GRID_LINE, height: QT_SIDE }, LAWN.grid);
    pen.rect({ x: 0, y: at, width: QT_SIDE, height: GRID_LINE }, LAWN.grid);
  }
}

/** A faint cross through the apple shows its row and its column from anywhere on the board. */
function drawApples(world: World, pen: Pen): void {
  for (const { x, y } of foodsOf(world)) {
    pen.rect({ x, y: 0, width: 1, height: QT_SIDE }, PALETTE.paper, { alpha: 0.06 });
    pen.rect({ x: 0, y, width: QT_SIDE, height: 1 }, PALETTE.paper, { alpha: 0.06 });
    pen.sprite("disc", x - 0.75, y - 0.75, { width: 2.5, height: 2.5, alpha: 0.15 });
    pen.sprite("apple", x - 0.25, y - 0.25, { width: 1.5, height: 1.5 });
  }
}

function drawGoldenSnake(world: World, pen: Pen): void {
  const body = bodyOf(world), head = body.at(-1)!, way = nextWay(world);
  for (const { x, y } of body) {
    pen.rect({ x: x + 0.25, y: y + 0.25, width: 0.875, height: 0.875 }, LAWN.shadow, {
      alpha: 0.6,
    });
  }
  if (world.status === "playing" && world.tick % 16 < 4) {
    const rotation = DIRECTIONS.indexOf(way) * Math.PI / 2;
    pen.sprite("tongue", head.x + OFFSETS[way].x, head.y + OFFSETS[way].y, { rotation });
  }
  drawSnake(world, pen, GOLDEN);
}

export const look: Look<QtSnakeSettings> = {
  sprites: [sheet, textSheet(art, "qtsnake.txt")],
  background: PALETTE.night,
  camera: (world, frame) => layOut(world, frame).camera,
  draw(world, pen): void {
    drawGarden(pen);
    if (world.get(Session).phase === "notStarted") drawGrid(pen);
    drawApples(world, pen);
    for (const { x, y } of obstaclesIn(world)) pen.sprite("obstacle", x, y);
    drawGoldenSnake(world, pen);
  },
  hud: drawHud,
};
