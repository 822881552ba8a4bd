import {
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
import {
  areNeighbours,
  drawBombs,
  drawField,
  drawGlow,
  drawJoint,
  drawPickups,
  outline,
  rotationOf,
  sheet,
} from "../scenery.ts";
import { SIGHT } from "../settings.ts";
import { drawHud } from "./hud.ts";
import { colorOf } from "./players.ts";
import { screenOf } from "./screen.ts";
import { FIELD, type SkLineDuelSettings } from "./settings.ts";
import { indexOf, isFreshWreck, linesOf, type LineState, Match, pointOf } from "./state.ts";

const THICKNESS = 0.75;
const FLOOR = 0x1f2550, FOG = 0x6f789e;
/** No fog lies this near to a rival's head. */
const RIVALS_SIGHT = 3;

function isShortSighted(world: World, { alive, myopia }: LineState): boolean {
  return alive && myopia > world.tick && world.get(Match).phase === "play";
}

/** A point on the way between neighbours. A jump is not interpolated. */
function interpolate(from: Point, to: Point, part: number): Point {
  if (!areNeighbours(from, to)) return to;
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

/** Puts the player's shape on each cell of the tail. */
function drawMarks(pen: Pen, { player, cells }: LineState, tint: number): void {
  const style = { width: 0.5, height: 0.5, tint, alpha: 0.5, layer: 2 };
  for (let i = 1; i < cells.length; i++) {
    const { x, y } = pointOf(cells[i]);
    pen.sprite(`mark${player}`, x + 0.25, y + 0.25, style);
  }
}

function drawWreck(pen: Pen, line: LineState): void {
  const { x, y } = pointOf(line.cells[0]), tint = colorOf(line.player);
  pen.sprite("wreck", x, y, { tint, layer: 9 });
  drawMarks(pen, line, tint);
}

function drawHead(world: World, pen: Pen, line: LineState, { x, y }: Point, gleams: boolean): void {
  const { player, turns, heading } = line, tint = colorOf(player), layer = 8;
  drawGlow(world, pen, { x, y }, tint, 4);
  // It faces a turn as soon as the key is down.
  const style = {
    width: 1.25,
    height: 1.25,
    rotation: rotationOf(turns[0] ?? heading),
    tint,
    layer,
  };
  pen.sprite(`head${player}`, x - 0.125, y - 0.125, style);
  const ring = { x: x - 0.375, y: y - 0.375, width: 1.75, height: 1.75 };
  if (gleams) outline(pen, ring, 0.125, PALETTE.paper, { layer });
  if (player === localPlayer(world) && world.get(Match).phase === "play") {
    pen.sprite("pointer", x, y - 1.125, { flipY: true, tint: PALETTE.paper, layer });
  }
}

/** Each end of a line moves smoothly into its new cell, and is there when the next step is due. */
function drawLine(world: World, pen: Pen, line: LineState, progress: number): void {
  const { stepped, due } = line, cells = line.cells.map(pointOf), vacated = pointOf(line.vacated);
  const isMoving = world.get(Match).phase === "play" && due > stepped + 1;
  const part = isMoving ? Math.min(1, (world.tick - stepped + progress) / (due - stepped)) : 1;
  const head = interpolate(cells[1] ?? vacated, cells[0], part), last = cells.at(-1)!;
  // The shield flickers in its last second.
  const shield = isMoving ? line.invincibility - world.tick : 0;
  const gleams = shield > world.rate || shield % 12 > 5;

  function join(from: Point, to: Point): void {
    if (gleams) drawJoint(pen, [from, to], 1, PALETTE.paper, { layer: 0 });
    drawJoint(pen, [from, to], THICKNESS, colorOf(line.player), { layer: 1 });
  }
  for (let i = 1; i < cells.length; i++) {
    // Where the line has jumped, a segment has nothing ahead of it to be joined to.
    const ahead = i === 1 ? head : cells[i - 1];
    join(cells[i], areNeighbours(cells[i], cells[i - 1]) ? ahead : cells[i]);
  }
  if (cells.length > 1) join(interpolate(vacated, last, part), last);
  drawMarks(pen, line, PALETTE.night);
  drawHead(world, pen, line, head, gleams);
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
        const tint = FOG + ((x + y) & 1) * 0x060606;
        if (!isSeen) pen.sprite("square", x, y, { tint, alpha: isRim ? 0.5 : 1, layer: 7 });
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
    drawField(world, pen, FLOOR);
    drawPickups(world, pen);
    for (const line of lines) {
      if (line.alive) drawLine(world, pen, line, progress);
      // A wreck is no obstacle, so it is not shown while the round goes on.
      else if (isFreshWreck(world, line)) drawWreck(pen, line);
    }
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
