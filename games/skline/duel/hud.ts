import {
  type Frame,
  localPlayer,
  measureText,
  type Pen,
  type Rect,
  type World,
} from "@quadrille/core";
import { PALETTE } from "../../shared/palette.ts";
import { leaderOf } from "./match.ts";
import { colorOf, nameOf } from "./players.ts";
import { drawPanel } from "./scoreboard.ts";
import { CENTRED, screenOf } from "./screen.ts";
import { FIELD, MOST_DRAWS, type SkLineDuelSettings, TICKS } from "./settings.ts";
import { isFreshWreck, linesOf, Match, pointOf } from "./state.ts";

/** The verdict's plate, and the rows of the field that its middle can be on. */
const PLATE = { height: 6, rows: [FIELD.height / 2, 4, FIELD.height - 4] } as const;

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

/** The heading and the reason, for a round or for the match. */
function verdictOf(world: World, winner: number | undefined): [string, string] {
  const isOver = world.status !== "playing";
  const isTimeUp = linesOf(world).filter(({ alive }) => alive).length > 1;
  if (!winner && isOver) return ["MATCH DRAWN", `${MOST_DRAWS} DRAWS IN A ROW`];
  if (!winner) return ["DRAW", isTimeUp ? "TIME: EQUAL LENGTHS" : "NO LINE LEFT"];
  const heading = winner === localPlayer(world) ? "YOU WIN" : `P${winner} WINS`;
  if (isOver) return [heading, "THE MATCH"];
  return [heading, isTimeUp ? "TIME: THE LONGEST LINE" : "THE LAST LINE ALIVE"];
}

function drawVerdict(world: World, pen: Pen, field: Rect): void {
  const winner = world.status === "playing" ? world.get(Match).winner : leaderOf(world);
  const [heading, reason] = verdictOf(world, winner);
  const large = { ...CENTRED, size: 3, tint: winner ? colorOf(winner) : PALETTE.paper };
  const small = { ...CENTRED, size: 1.25, tint: PALETTE.paper };
  const width = Math.max(measureText(heading, large).width, measureText(reason, small).width) + 2;
  // The plate goes where it does not hide the crash.
  const crashes = linesOf(world).filter((line) => isFreshWreck(world, line))
    .map(({ cells }) => pointOf(cells[0]).y + 0.5);
  const row = PLATE.rows.find((row) => crashes.every((y) => Math.abs(y - row) > PLATE.height / 2));
  const x = field.x + field.width / 2, y = field.y + (row ?? PLATE.rows[0]);
  const plate = { x: x - width / 2, y: y - PLATE.height / 2, width, height: PLATE.height };
  pen.rect(plate, PALETTE.night, { alpha: 0.8 });
  pen.text(heading, x, y - 0.75, large);
  pen.text(reason, x, y + 1.75, small);
}

/** Names each line, over a bar that runs out. It has no numbers, since a room counts in with its own. */
function drawCountIn(world: World, pen: Pen, field: Rect, rounds: number): void {
  const lines = linesOf(world), { round, since } = world.get(Match);
  for (const { player, cells } of lines) {
    const { x, y } = pointOf(cells[0]), size = player === localPlayer(world) ? 2 : 1.25;
    const name = nameOf(world, player).toUpperCase(),
      row = y + (y < FIELD.height / 2 ? -1.75 : 1.75);
    const style = { ...CENTRED, size, tint: colorOf(player) };
    pen.text(name, field.x + x + 0.5, field.y + row + 0.5, style);
  }
  const isMatchPoint = rounds > 1 && lines.some(({ wins }) => wins === rounds - 1);
  const heading = isMatchPoint ? "MATCH POINT" : `ROUND ${round}`;
  const style = { ...CENTRED, size: 5 / 3, tint: PALETTE.gold };
  const x = field.x + field.width / 2, y = field.y + field.height / 2;
  const width = measureText(heading, style).width * (1 - (world.tick - since) / TICKS.countIn);
  pen.text(heading, x, y - 0.25, style);
  pen.rect({ x: x - width / 2, y: y + 0.75, width, height: 0.375 }, PALETTE.gold);
}

export function drawHud(world: World, pen: Pen, frame: Frame<SkLineDuelSettings>): void {
  const { camera, strip, panels } = screenOf(frame), { rounds } = frame.settings;
  const { phase } = world.get(Match), field = { x: -camera.x, y: -camera.y, ...FIELD };
  drawStrip(world, pen, strip, rounds);
  linesOf(world).forEach((line, i) => drawPanel(world, pen, line, panels[i], frame));
  if (phase === "countIn") drawCountIn(world, pen, field, rounds);
  if (phase === "verdict") drawVerdict(world, pen, field);
}
