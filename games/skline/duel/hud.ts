import {
  type Camera,
  type Frame,
  localPlayer,
  type Pen,
  type Rect,
  type World,
} from "@quadrille/core";
import { CHARACTER_WIDTH, isNarrow } from "../../shared/house_style.ts";
import { PALETTE } from "../../shared/palette.ts";
import { guiseOf } from "../pickups.ts";
import { outline } from "../scenery.ts";
import { SECONDS } from "../settings.ts";
import { leaderOf } from "./match.ts";
import { colorOf } from "./players.ts";
import { COUNTS, FIELD, type SkLineDuelSettings, TICKS } from "./settings.ts";
import { LASTING, lengthOf, linesOf, type LineState, Match, pointOf } from "./state.ts";

type DuelFrame = Frame<SkLineDuelSettings>;

interface Screen {
  readonly camera: Camera;
  /** The strip with the round and its clock. */
  readonly strip: Rect;
  readonly cards: Rect[];
}

const WIDTH = FIELD.width + 2, HEIGHT = FIELD.height + 2;
const CENTRED = { align: "center", anchor: "middle" } as const;

/** The players' cards are beside the field on a wide screen, and under it on a narrow one. */
export function screenOf(frame: DuelFrame): Screen {
  const { players } = frame.settings, rows = Math.ceil(players / 2);
  const each = (card: (column: number, row: number) => Rect): Rect[] =>
    Array.from({ length: players }, (_, i) => card(i % 2, i >> 1));
  if (isNarrow(frame)) {
    const top = 3, room = Math.min(16 * rows, WIDTH / frame.aspect - HEIGHT - top);
    const pitch = Math.max(6, room / rows);
    return {
      camera: { x: -1, y: -1 - top, width: WIDTH, height: top + HEIGHT + rows * pitch },
      strip: { x: 0, y: 0, width: WIDTH, height: top },
      cards: each((column, row) => ({
        x: column * 16.25,
        y: top + HEIGHT + 0.5 + row * pitch,
        width: 15.75,
        height: pitch - 0.5,
      })),
    };
  }
  const side = 5.5, top = 2, pitch = (top + HEIGHT) / rows;
  return {
    camera: { x: -1 - side, y: -1 - top, width: WIDTH + 2 * side, height: top + HEIGHT },
    strip: { x: side, y: 0, width: WIDTH, height: top },
    cards: each((column, row) => ({
      x: 0.25 + column * (side + WIDTH),
      y: 0.25 + row * pitch,
      width: side - 0.5,
      height: pitch - 0.25,
    })),
  };
}

function nameOf(world: World, player: number): string {
  return player === localPlayer(world) ? "YOU" : `P${player}`;
}

/** A card has three parts: who, their wins, and their length and effects. They lie along its length. */
function drawCard(world: World, pen: Pen, line: LineState, card: Rect, rounds: number): void {
  const { player, wins, alive } = line, tint = colorOf(player), alpha = alive ? 1 : 0.45;
  const isRow = card.width > 1.5 * card.height;
  const unit = Math.min(
    ...isRow ? [card.width / 14, card.height / 5] : [card.width / 5, card.height / 11],
  );
  const part = (i: number): number[] => [
    card.x + card.width * (isRow ? (i + 0.5) / 3 : 0.5),
    card.y + card.height / 2 + (isRow ? 0 : (i - 1) * unit * Math.min(5, card.height / unit / 3)),
  ];
  pen.rect(card, PALETTE.floorLight);
  outline(pen, card, player === localPlayer(world) ? 0.375 : 0.125, tint, { alpha });

  let [x, y] = part(0);
  const icon = { width: 1.5 * unit, height: 1.5 * unit, tint, alpha };
  pen.sprite(alive ? `head${player}` : "wreck", x - 0.75 * unit, y - 1.4 * unit, icon);
  pen.text(nameOf(world, player), x, y + unit, { ...CENTRED, size: 1.25 * unit, tint, alpha });

  [x, y] = part(1);
  const large = { ...CENTRED, size: (wins > 9 ? 2.5 : 3) * unit, tint: PALETTE.paper };
  pen.text(`${wins}`, x + 0.15 * unit, y - 0.3 * unit, large);
  for (let i = 0; i < rounds && rounds <= 5; i++) {
    const pip = { width: 0.625 * unit, height: 0.625 * unit };
    pen.sprite(`mark${player}`, x + (i - rounds / 2 + 0.12) * 0.85 * unit, y + 1.3 * unit, {
      ...pip,
      tint: i < wins ? tint : PALETTE.slate,
    });
  }

  [x, y] = part(2);
  const running = LASTING.filter((kind) => alive && line[kind] > world.tick);
  const small = { ...CENTRED, size: unit, tint: PALETTE.mist };
  pen.text(
    alive ? `LEN ${lengthOf(line)}`.replace(/ (?=\d{3})/, "") : "OUT",
    x,
    y - 0.6 * unit,
    small,
  );
  running.forEach((kind, i) => {
    const left = x + (i - running.length / 2 + 0.1) * 1.25 * unit, top = y + 0.2 * unit;
    const share = (line[kind] - world.tick) / (SECONDS[kind] * world.rate);
    pen.sprite(guiseOf(kind), left, top, {
      width: unit,
      height: unit,
      flipY: kind === "decelerate",
    });
    pen.rect({ x: left, y: top + 1.1 * unit, width: unit * share, height: 0.2 * unit }, tint);
  });
}

function drawStrip(world: World, pen: Pen, { x, y, width, height }: Rect, rounds: number): void {
  const { phase, since, round } = world.get(Match), middle = y + height / 2;
  const style = { anchor: "middle", size: height / 2, tint: PALETTE.mist } as const;
  pen.text(`ROUND ${round}`, x + 0.5, middle, style);
  pen.text(`FIRST TO ${rounds}`, x + width - 0.25, middle, { ...style, align: "right" });
  if (phase === "verdict") return;
  const left = Math.ceil((TICKS.round - (phase === "play" ? world.tick - since : 0)) / world.rate);
  const tint = left <= 5 ? PALETTE.red : PALETTE.paper;
  pen.text(`${left}`, x + width / 2, middle, { ...CENTRED, size: height * 0.75, tint });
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
    pen.text(nameOf(world, player), x + 0.5 - camera.x, y + 0.5 + above - camera.y, style);
  }
  const note = rounds > 1 && lines.some(({ wins }) => wins === rounds - 1) ? "MATCH POINT" : "";
  drawBanner(pen, camera, `${COUNTS - Math.floor(age / TICKS.count)}`, note, PALETTE.gold);
}

export function drawHud(world: World, pen: Pen, frame: DuelFrame): void {
  const { camera, strip, cards } = screenOf(frame), { rounds } = frame.settings;
  const { phase } = world.get(Match);
  drawStrip(world, pen, strip, rounds);
  linesOf(world).forEach((line, i) => drawCard(world, pen, line, cards[i], rounds));
  if (phase === "countIn") drawCountIn(world, pen, camera, rounds);
  if (phase === "verdict") drawVerdict(world, pen, camera);
}
