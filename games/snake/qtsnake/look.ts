import type { Look, Pen, World } from "@quadrille/core";
import { isTouchScreen } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { drawSnake, drawWalls, sheet } from "../board.ts";
import { drawFigures, layOut } from "../panel.ts";
import { foodsOf, obstaclesIn } from "../rules.ts";
import { QT_SIDE, type QtSnakeSettings } from "../settings.ts";
import { Session, Tally } from "../state.ts";
import { closeUpCamera, frameCloseUp, isCloseUp } from "./close_up.ts";

/** The state, and what to do next, in phrases short enough for a line of the side panel. */
const STATUS = {
  notStarted: ["NOT STARTED", "DRAW WALLS,", "THEN START"],
  waiting: ["PLAYING", "PRESS ANY", "DIRECTION"],
  moving: ["PLAYING", "PAUSE TO SAVE", "OR RESTART"],
  paused: ["PAUSED", "CONTINUE, SAVE", "OR RESTART"],
  lost: ["GAME OVER", "RESTART FOR", "ANOTHER TRY"],
  won: ["BOARD FULL!", "YOU WIN.", "RESTART?"],
} as const;

const WAITING_FOR_TOUCH = ["PLAYING", "SWIPE OR TAP", "AN ARROW"];

const GRID_COLOR = 0x2e3360;
/** At least a pixel on a phone, where a thinner line would come and go. */
const GRID_LINE = 1 / 8;

function drawGrid(pen: Pen): void {
  for (let at = 1; at < QT_SIDE; at++) {
    pen.rect({ x: at, y: 0, width: GRID_LINE, height: QT_SIDE }, GRID_COLOR);
    pen.rect({ x: 0, y: at, width: QT_SIDE, height: GRID_LINE }, GRID_COLOR);
  }
}

function statusOf(world: World): readonly string[] {
  const state = world.status === "playing" ? world.get(Session).phase : world.status;
  return state === "waiting" && isTouchScreen() ? WAITING_FOR_TOUCH : STATUS[state];
}

export const look: Look<QtSnakeSettings> = {
  sprites: [sheet],
  background: PALETTE.night,
  camera(world, frame) {
    const { camera } = layOut(world, frame);
    return isCloseUp(world) ? closeUpCamera(world, camera) : camera;
  },
  draw(world, pen): void {
    pen.rect({ x: 0, y: 0, width: QT_SIDE, height: QT_SIDE }, PALETTE.floorLight);
    if (world.get(Session).phase === "notStarted" || isCloseUp(world)) drawGrid(pen);
    drawWalls(world, pen);
    for (const { x, y } of obstaclesIn(world)) pen.sprite("obstacle", x, y);
    for (const { x, y } of foodsOf(world)) pen.sprite("apple", x, y);
    drawSnake(world, pen);
  },
  hud(world, pen, frame): void {
    if (isCloseUp(world)) frameCloseUp(world, pen);
    const layout = layOut(world, frame), { size, narrow } = layout;
    const { steps, score } = world.get(Tally), { interval } = world.get(Session);
    const { x, y } = drawFigures(world, pen, layout, [
      ["STEPS", `${steps}`, PALETTE.paper],
      ["APPLES", `${score}`, PALETTE.red],
    ]);
    const [state, ...prompt] = statusOf(world), small = { size: 0.75 * size, tint: PALETTE.mist };
    pen.text(state, x, y, { size, tint: world.status === "lost" ? PALETTE.red : PALETTE.gold });
    pen.text(prompt.join(narrow ? " " : "\n"), x, y + 1.5 * size, {
      ...small,
      tint: PALETTE.paper,
    });
    const pace = `${interval} MS A STEP`;
    if (narrow) pen.text(pace, pen.area.width / 2 + x / 2, y + size / 4, small);
    else pen.text(pace, x, pen.area.height - 1.25 * size, small);
  },
};
