import {
  type Camera,
  type Frame,
  localPlayer,
  type Pen,
  type Rect,
  type World,
} from "@quadrille/core";
import { CHARACTER_WIDTH } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { leaderOf } from "./match.ts";
import { colorOf, nameOf } from "./players.ts";
import { drawPanel } from "./scoreboard.ts";
import { CENTRED, screenOf } from "./screen.ts";
import { COUNTS, FIELD, type SkLineDuelSettings, TICKS } from "./settings.ts";
import { linesOf, Match, pointOf } from "./state.ts";

function drawStrip(world: World, pen: Pen, { x, y, width, height }: Rect, rounds: number): void {
  const { phase, since, round } = world.get(Match), middle = y + height / 2 - 0.125;
  const style = { anchor: "middle", size: height > 2 ? 4 / 3 : 1, tint: PALETTE.mist } as const;
  pen.text(`ROUND ${round}`, x + 0.5, middle, style);
  pen.text(`FIRST TO ${rounds}`, x + width - 0.25, middle, { ...style, align: "right" });
  if (phase === "verdict") return;
  const left = Math.ceil((TICKS.round - (phase === "play" ? world.tick - since : 0)) / world.rate);
  const tint = left <= 5 ? PALETTE.red : PALETTE.paper;
  pen.text(`${left}`, x + width / 2, middle, {
    ...CENTRED,
    size: height > 2 ? 8 / 3 : 5 / 3,
    tint,
  });
}

/** A heading and a line under it, across the middle of the field. */
function drawBanner(pen: Pen, { x, y }: Camera, heading: string, note: string, tint: number): void {
  const middle = { x: FIELD.width / 2 - x, y: FIELD.height / 2 - y };
  const width = Math.max(3 * heading.length, 1.25 * note.length) * CHARACTER_WIDTH + 2;
  const panel = { x: middle.x - width / 2, y: middle.y - 3, width, height: 6 };
  if (heading.length > 1) pen.rect(panel, PALETTE.night, { alpha: 0.8 });
  pen.text(heading, middle.x, middle.y - 0.75, { ...CENTRED, size: 3, tint });
  pen.text(note, middle.x, middle.y + 1.75, { ...CENTRED, size: 1.25, tint: PALETTE.paper });
}

function drawVerdict(world: World, pen: Pen, camera: Camera): void {
  const isOver = world.status !== "playing";
  const winner = isOver ? leaderOf(world) : world.get(Match).winner;
  const survivors = linesOf(world).filter(({ alive }) => alive).length;
  const why = survivors > 1
    ? winner ? "TIME: THE LONGEST LINE" : "TIME: EQUAL LENGTHS"
    : winner
    ? "THE LAST LINE ALIVE"
    : "NO LINE LEFT";
  const note = isOver ? "THE MATCH" : why;
  if (!winner) return drawBanner(pen, camera, "DRAW", note, PALETTE.paper);
  const heading = winner === localPlayer(world) ? "YOU WIN" : `P${winner} WINS`;
  drawBanner(pen, camera, heading, note, colorOf(winner));
}

function drawCountIn(world: World, pen: Pen, camera: Camera, rounds: number): void {
  const lines = linesOf(world), age = world.tick - world.get(Match).since;
  for (const { player, cells } of lines) {
    const { x, y } = pointOf(cells[0]), size = player === localPlayer(world) ? 2 : 1.25;
    const style = { ...CENTRED, size, tint: colorOf(player) };
    const above = y < FIELD.height / 2 ? -1.75 : 1.75;
    pen.text(
      nameOf(world, player).toUpperCase(),
      x + 0.5 - camera.x,
      y + 0.5 + above - camera.y,
      style,
    );
  }
  const note = rounds > 1 && lines.some(({ wins }) => wins === rounds - 1) ? "MATCH POINT" : "";
  drawBanner(pen, camera, `${COUNTS - Math.floor(age / TICKS.count)}`, note, PALETTE.gold);
}

export function drawHud(world: World, pen: Pen, frame: Frame<SkLineDuelSettings>): void {
  const { camera, strip, panels } = screenOf(frame), { rounds } = frame.settings;
  const { phase } = world.get(Match);
  drawStrip(world, pen, strip, rounds);
  linesOf(world).forEach((line, i) => drawPanel(world, pen, line, panels[i], rounds));
  if (phase === "countIn") drawCountIn(world, pen, camera, rounds);
  if (phase === "verdict") drawVerdict(world, pen, camera);
}
