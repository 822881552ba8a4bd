// Each player's panel.
import {
  DIRECTIONS,
  type Frame,
  hotspot,
  localPlayer,
  OFFSETS,
  type Pen,
  type Point,
  type Rect,
  type World,
} from "@quadrille/core";
import { isTouchScreen } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { guiseOf } from "../pickups.ts";
import { outline, rotationOf } from "../scenery.ts";
import { SECONDS } from "../settings.ts";
import { colorOf, nameOf } from "./players.ts";
import { CENTRED } from "./screen.ts";
import type { SkLineDuelSettings } from "./settings.ts";
import { LASTING, lengthOf, type LineState, Match } from "./state.ts";

/** A longer match shows only the number of wins. */
const MOST_PIPS = 5;
/** The side of the smallest direction pad that a thumb can work. */
const LEAST_PAD = 7;

/** A part of a panel: its middle, and the size of its smallest text. */
interface Slot extends Point {
  readonly unit: number;
}

function drawName(
  world: World,
  pen: Pen,
  { player, alive }: LineState,
  { x, y, unit }: Slot,
): void {
  const tint = colorOf(player), alpha = alive ? 1 : 0.5;
  const icon = { width: 2 * unit, height: 2 * unit, tint, alpha };
  pen.sprite(alive ? `head${player}` : "wreck", x - unit, y - 1.75 * unit, icon);
  const name = nameOf(world, player).toUpperCase();
  pen.text(name, x, y + 1.25 * unit, { ...CENTRED, size: unit, tint, alpha });
}

function drawWins(pen: Pen, { player, wins }: LineState, { x, y, unit }: Slot, of: number): void {
  const size = (wins > 9 ? 2 : 3) * unit, pitch = 0.875 * unit;
  pen.text(`${wins}`, x, y - 0.625 * unit, { ...CENTRED, size, tint: PALETTE.paper });
  for (let i = 0; i < of && of <= MOST_PIPS; i++) {
    const pip = (i < wins ? 0.75 : 0.375) * unit;
    const style = { width: pip, height: pip, tint: i < wins ? colorOf(player) : PALETTE.slate };
    pen.sprite(
      `mark${player}`,
      x + (i - (of - 1) / 2) * pitch - pip / 2,
      y + 1.5 * unit - pip / 2,
      style,
    );
  }
}

/** The line's length, and each running effect over a bar of its time. */
function drawState(world: World, pen: Pen, line: LineState, { x, y, unit }: Slot): void {
  const small = { ...CENTRED, size: unit, tint: PALETTE.mist };
  if (!line.alive) return pen.text("OUT", x, y, small);
  pen.text("LONG", x, y - unit / 8, small);
  pen.text(`${lengthOf(line)}`, x, y - 1.375 * unit, { ...small, tint: PALETTE.paper });
  if (world.get(Match).phase !== "play") return;
  const running = LASTING.filter((kind) => line[kind] > world.tick);
  running.forEach((kind, i) => {
    const left = x + (i - running.length / 2 + 0.1) * 1.25 * unit, top = y + unit / 2;
    const share = (line[kind] - world.tick) / (SECONDS[kind] * world.rate);
    const tint = kind === "decelerate" ? PALETTE.slate : 0xffffff;
    pen.sprite(guiseOf(kind), left, top, { width: unit, height: unit, tint });
    const bar = { x: left, y: top + 1.125 * unit, width: unit * share, height: unit / 4 };
    pen.rect(bar, PALETTE.paper);
  });
}

/** Players who share a touch screen each steer in their own panel. */
function drawPad(pen: Pen, player: number, middle: Point, side: number): void {
  const key = side / 3, tint = colorOf(player);
  for (const way of DIRECTIONS) {
    const x = middle.x + (OFFSETS[way].x - 0.5) * key, y = middle.y + (OFFSETS[way].y - 0.5) * key;
    const rect = { x, y, width: key, height: key };
    pen.rect(rect, tint, { alpha: hotspot(pen, rect, way + player) ? 0.6 : 0.2 });
    const arrow = { width: key / 2, height: key / 2, tint, rotation: rotationOf(way) };
    pen.sprite("pointer", x + key / 4, y + key / 4, arrow);
  }
}

export function drawPanel(
  world: World,
  pen: Pen,
  line: LineState,
  panel: Rect,
  { settings, watching }: Frame<SkLineDuelSettings>,
): void {
  const { player, alive } = line, you = localPlayer(world), { width } = panel;
  const tint = colorOf(player), x = panel.x + width / 2;
  pen.rect(panel, tint, { alpha: alive ? 0.1 : 0.03 });
  outline(pen, panel, player === you ? 0.375 : 0.125, tint, { alpha: alive ? 1 : 0.4 });

  const side = Math.min(width - 0.5, panel.height - 4.5);
  const hasPad = !you && !watching && side >= LEAST_PAD && isTouchScreen();
  const height = panel.height - (hasPad ? side + 0.25 : 0), y = panel.y + height / 2;
  if (hasPad) drawPad(pen, player, { x, y: panel.y + height + side / 2 }, side);

  // The three parts lie in a row or in a column, whichever lets them be larger.
  const inRow = Math.min(width / 13, height / 4.5), inColumn = Math.min(width / 5, height / 14);
  const unit = Math.min(2, Math.floor(3 * Math.max(inRow, inColumn) + 0.25) / 3);
  const slot = (i: number): Slot =>
    inRow > inColumn ? { x: x + i * width * 0.32, y, unit } : { x, y: y + i * height * 0.32, unit };
  drawName(world, pen, line, slot(-1));
  drawWins(pen, line, slot(0), settings.rounds);
  drawState(world, pen, line, slot(1));
}
