import {
  DIRECTIONS,
  localPlayer,
  type Look,
  myopia,
  type Pass,
  type Pen,
  type Point,
  Position,
  Sprite,
  type World,
} from "@quadrille/core";
import { PALETTE } from "../../shared/palette.ts";
import { drawBombs, drawField, outline, sheet } from "../scenery.ts";
import { SIGHT } from "../settings.ts";
import { drawHud, screenOf } from "./hud.ts";
import { colorOf } from "./players.ts";
import { FIELD, PACE, type SkLineDuelSettings } from "./settings.ts";
import { indexOf, linesOf, type LineState, Match, pointOf } from "./state.ts";

const THICKNESS = 0.75;
const FOG = 0x39406b;
/** No fog lies this near to a rival's head. */
const RIVALS_SIGHT = 3;

function isShortSighted(world: World, { alive, myopia }: LineState): boolean {
  return alive && myopia > world.tick && world.get(Match).phase === "play";
}

function areNeighbours(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1;
}

/** A head glides into the cell that it has taken, and is there when the next step is due. */
function headOf(world: World, line: LineState, progress: number): Point {
  const to = pointOf(line.cells[0]), from = pointOf(line.cells[1] ?? line.cells[0]);
  if (!line.alive || world.get(Match).phase !== "play" || !areNeighbours(from, to)) return to;
  const ticks = line.due - line.stepped;
  if (ticks < PACE.accelerate) return to;
  const part = Math.min(1, (world.tick - line.stepped + progress) / ticks);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

function drawLine(world: World, pen: Pen, line: LineState, progress: number): void {
  const { player, alive, turns, heading } = line, head = headOf(world, line, progress);
  const tint = colorOf(player), inset = (1 - THICKNESS) / 2;
  if (!alive) {
    const isOver = world.get(Match).phase === "verdict";
    pen.sprite("wreck", head.x, head.y, { tint, alpha: isOver ? 1 : 0.3, layer: isOver ? 9 : 0 });
    if (!isOver) return;
  }
  // The shield flickers in its last second.
  const shield = line.invincibility - world.tick, gleams = shield > 60 || shield % 12 > 5;
  const cells = line.cells.map(pointOf), style = { alpha: alive ? 1 : 0.15, layer: 1 };
  for (let i = 1; i < cells.length; i++) {
    const at = cells[i], next = !areNeighbours(at, cells[i - 1]) ? at : i > 1 ? cells[i - 1] : head;
    const x = Math.min(at.x, next.x) + inset, y = Math.min(at.y, next.y) + inset;
    const width = Math.abs(at.x - next.x) + THICKNESS, height = Math.abs(at.y - next.y) + THICKNESS;
    pen.rect({ x, y, width, height }, gleams ? PALETTE.paper : tint, style);
    const mark = { width: 0.5, height: 0.5, tint: PALETTE.night, alpha: 0.55, layer: 2 };
    pen.sprite(`mark${player}`, at.x + 0.25, at.y + 0.25, mark);
  }
  if (!alive) return;
  // It faces a turn as soon as the key is down.
  const rotation = DIRECTIONS.indexOf(turns[0] ?? heading) * Math.PI / 2;
  const size = { width: 1.25, height: 1.25, layer: 8 }, x = head.x - 0.125, y = head.y - 0.125;
  pen.sprite(`head${player}`, x, y, { ...size, tint, rotation });
  if (gleams) {
    outline(pen, { x: x - 0.25, y: y - 0.25, width: 1.75, height: 1.75 }, 0.125, PALETTE.gold, {
      layer: 8,
    });
  }
}

/**
 * A shared screen cannot go dark for one player. So fog hides the cells around the short-sighted
 * head instead, and parts around every other head.
 */
function drawFog(world: World, pen: Pen, lines: LineState[]): void {
  const seeing = lines.filter((line) => line.alive && !isShortSighted(world, line))
    .map(({ cells }) => pointOf(cells[0]));
  const reachX = (SIGHT.width + 1) / 2, reachY = (SIGHT.height + 1) / 2;
  for (const line of lines.filter((line) => isShortSighted(world, line))) {
    const eye = pointOf(line.cells[0]);
    for (let y = Math.max(-1, eye.y - reachY); y <= Math.min(FIELD.height, eye.y + reachY); y++) {
      for (let x = Math.max(-1, eye.x - reachX); x <= Math.min(FIELD.width, eye.x + reachX); x++) {
        const isSeen = seeing.some((at) =>
          Math.max(Math.abs(at.x - x), Math.abs(at.y - y)) <= RIVALS_SIGHT
        );
        const isRim = Math.abs(x - eye.x) === reachX || Math.abs(y - eye.y) === reachY;
        if (!isSeen) pen.sprite("square", x, y, { tint: FOG, alpha: isRim ? 0.6 : 1, layer: 7 });
      }
    }
  }
}

export const look: Look<SkLineDuelSettings> = {
  sprites: [sheet],
  background: PALETTE.night,
  camera: (_, frame) => screenOf(frame).camera,
  draw(world, pen, { progress }): void {
    const lines = linesOf(world);
    drawField(world, pen);
    for (const line of lines) drawLine(world, pen, line, progress);
    drawBombs(world, pen);
    if (!localPlayer(world)) drawFog(world, pen, lines);
  },
  passes(world): Pass[] {
    const yours = linesOf(world)[(localPlayer(world) ?? 0) - 1];
    if (!yours || !isShortSighted(world, yours)) return [];
    return [myopia(world, { eye: pointOf(yours.cells[0]), sight: SIGHT })];
  },
  hud: drawHud,
};

/** A head is its player's number, and a tail is `a` to `d`. */
export function text(world: World): string {
  const { width, height } = FIELD, cells = new Array<string>(width * height).fill(".");
  for (const entity of world.each(Position, Sprite)) {
    const { name } = world.get(entity, Sprite);
    cells[indexOf(world.get(entity, Position))] = name === "stone" ? "o" : "*";
  }
  for (const line of linesOf(world).filter(({ alive }) => alive)) {
    for (const cell of line.cells) cells[cell] = "abcd"[line.player - 1];
    cells[line.cells[0]] = `${line.player}`;
  }
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width).join(""))
    .join("\n");
}
