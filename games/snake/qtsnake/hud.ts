import { type Frame, type Pen, Position, type Rect, type World } from "@quadrille/core";
import { clamp } from "../../shared/clamp.ts";
import { drawBanner, isSmallScreen, isTouchScreen } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { WIN_BANNER } from "../board.ts";
import { TURN_NOTES } from "../feedback.ts";
import { bodyOf, foodsOf, nextWay, obstaclesIn } from "../rules.ts";
import { LIMITS, QT_SIDE } from "../settings.ts";
import { Head, Session, Tally } from "../state.ts";
import { type Layout, layOut } from "./layout.ts";

/** The state, and what to do next: with keys, and with a finger. */
const PROMPTS = {
  notStarted: ["DRAW OBSTACLES", "THEN PRESS ENTER", "THEN TAP PLAY, ABOVE"],
  waiting: ["READY", "PRESS ANY DIRECTION", "SWIPE OR TAP AN ARROW"],
  paused: ["PAUSED", "SPACE CONTINUES", "TAP PLAY TO CONTINUE"],
} as const;

const GAUGE_BARS = 10;
const CAPTION = { size: 1.25, tint: PALETTE.mist };

function drawApples(world: World, pen: Pen, x: number, y: number): void {
  pen.sprite("apple", x, y, { width: 4, height: 4 });
  pen.text(`${world.get(Tally).score}`, x + 5, y + 0.25, { size: 4, tint: PALETTE.paper });
}

/** Each bar is the same multiple of speed, from the slowest to the fastest. */
function drawSpeed(world: World, pen: Pen, { x, y, width, height }: Rect): void {
  const [fastest, slowest] = LIMITS.interval, pitch = width / GAUGE_BARS;
  const share = Math.log(slowest / world.get(Session).interval) / Math.log(slowest / fastest);
  for (let i = 0; i < GAUGE_BARS; i++) {
    const tall = height * (i + 3) / (GAUGE_BARS + 2), lit = i < 7 ? PALETTE.green : PALETTE.red;
    const bar = { x: x + i * pitch, y: y + height - tall, width: 0.75 * pitch, height: tall };
    pen.rect(bar, i <= share * GAUGE_BARS ? lit : PALETTE.slate);
  }
}

/** A piano key for each direction. That of the last turn is down. */
function drawPiano(world: World, pen: Pen, { x, y, width, height }: Rect): void {
  const keys = Object.entries(TURN_NOTES), pitch = width / keys.length;
  const down = world.get(Session).phase === "moving" ? nextWay(world) : undefined;
  keys.forEach(([way, { name, color }], i) => {
    const left = x + i * pitch, sunk = way === down ? 0.5 : 0, across = pitch - 0.25;
    pen.rect({ x: left, y, width: across, height }, PALETTE.slate);
    pen.rect(
      { x: left, y, width: across, height: height - 0.75 + sunk },
      sunk ? color : PALETTE.paper,
    );
    const style = { size: 1.25, align: "center", tint: PALETTE.night } as const;
    pen.text(name, left + across / 2, y + height - 2.5 + sunk, style);
  });
  // Re and mi have a black key between them, as have sol and la.
  for (const gap of [1, 3]) {
    pen.rect({ x: x + gap * pitch - 1.125, y, width: 2, height: height / 2 }, PALETTE.night);
  }
}

/** The whole board, small, for when the window shows only a part. */
function drawMap(world: World, pen: Pen, x: number, y: number, side: number): void {
  const cell = side / QT_SIDE;
  pen.rect({ x, y, width: side, height: side }, 0x205034);
  const marks = [
    [obstaclesIn(world), PALETTE.mist, 1],
    [bodyOf(world), PALETTE.gold, 1.5],
    [foodsOf(world), PALETTE.red, 3],
  ] as const;
  for (const [cells, color, size] of marks) {
    for (const at of cells) {
      const [left, top] = [at.x, at.y].map((cells) => (cells + 0.5 - size / 2) * cell);
      pen.rect({ x: x + left, y: y + top, width: size * cell, height: size * cell }, color);
    }
  }
}

function drawPanel(world: World, pen: Pen, { panel, narrow, camera }: Layout): void {
  const { steps } = world.get(Tally), { interval } = world.get(Session), closeUp = camera.zoom > 1;
  const walked = `${steps} ${steps === 1 ? "STEP" : "STEPS"}`;
  pen.rect(panel, PALETTE.night);
  if (narrow) {
    drawApples(world, pen, 1, 1);
    pen.text(walked, 1, 6.25, { ...CAPTION, size: 1.5 });
    drawSpeed(world, pen, { x: 19, y: 1.5, width: 12, height: 3.5 });
    pen.text(`${interval} MS`, 19, 6.25, { ...CAPTION, size: 1.5 });
    if (closeUp) drawMap(world, pen, 33.5, 0.5, 8);
    return;
  }
  const x = panel.x + 2, width = panel.width - 3, small = isSmallScreen();
  const caption = small ? { ...CAPTION, size: 2 } : CAPTION;
  drawApples(world, pen, x, 1);
  pen.text(walked, x, 7, caption);
  drawSpeed(world, pen, { x, y: 12, width, height: 4 });
  pen.text(small ? `${interval} MS` : `${interval} MS A STEP`, x, 17, caption);
  if (closeUp) return drawMap(world, pen, x, 24, width);
  pen.text("YOUR TUNE", x, 29.5, caption);
  drawPiano(world, pen, { x, y: 32, width, height: 9 });
}

/** An apple that is out of view shows faintly at the window's nearest edge. */
function pointToApples(world: World, pen: Pen, { camera, window }: Layout): void {
  const { zoom } = camera;
  for (const apple of foodsOf(world)) {
    const left = (apple.x - camera.x) * zoom, top = (apple.y - camera.y) * zoom;
    const x = clamp(left, window.x, window.x + window.width - zoom);
    const y = clamp(top, window.y, window.y + window.height - zoom);
    if (x !== left || y !== top) {
      pen.sprite("apple", x, y, { width: zoom, height: zoom, alpha: 0.6 });
    }
  }
}

/** It goes at the bottom of the window, or at the top when the head is low. */
function drawPrompt(world: World, pen: Pen, { camera, window }: Layout, { watching }: Frame): void {
  const { phase } = world.get(Session);
  if (phase === "moving" || watching && phase === "notStarted") return;
  const [title, byKey, byTouch] = PROMPTS[phase];
  const headY = (world.get(world.only(Head), Position).y - camera.y) * camera.zoom - window.y;
  const y = window.y + (headY > 0.7 * window.height ? 6 : window.height - 6);
  drawBanner(
    pen,
    { x: window.width / 2, y },
    watching ? [title] : [title, isTouchScreen() ? byTouch : byKey],
    isSmallScreen() ? 2.5 : 2,
  );
}

export function drawHud(world: World, pen: Pen, frame: Frame): void {
  const layout = layOut(world, frame);
  drawPanel(world, pen, layout);
  pointToApples(world, pen, layout);
  drawPrompt(world, pen, layout, frame);
  if (world.status === "won") {
    const { y, width, height } = layout.window;
    drawBanner(pen, { x: width / 2, y: y + height / 2 }, WIN_BANNER, 3);
  }
}
