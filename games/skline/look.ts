import {
  cellOf,
  type Look,
  myopia,
  type Pass,
  type Pen,
  Position,
  segmentsOf,
  Sprite,
  type World,
} from "@quadrille/core";
import { PALETTE } from "../shared/palette.ts";
import { worthOf } from "./effects.ts";
import { drawHud } from "./hud.ts";
import { isRunning } from "./line.ts";
import {
  areNeighbours,
  drawBombs,
  drawField,
  drawGlow,
  drawJoint,
  drawPickups,
  rotationOf,
  sheet,
} from "./scenery.ts";
import { screenOf } from "./screen.ts";
import { difficultyOf, type SkLineSettings } from "./settings.ts";
import { Head, Pickup } from "./state.ts";

/** The floor warms from blue to wine as the difficulty rises. */
const FLOORS = [0x1f2a5a, 0x173a4e, 0x2b2458, 0x3a2150, 0x431f3a];
const TAIL_COLOR = 0x2a8fe0;

/** Turns the head to its heading, and makes it gleam while it is invincible. */
export function dressHead(world: World): void {
  const head = world.only(Head);
  const gleams = isRunning(world, "invincibility") && world.tick % 4 < 3;
  world.set(head, Sprite, {
    name: world.status === "lost" ? "headDown" : gleams ? "headGold" : "head",
    layer: world.status === "lost" ? 6 : 2,
    rotation: rotationOf(world.get(head, Head).heading),
  });
}

/** Joins neighbouring segments, so that the tail reads as one line. */
function drawLine(world: World, pen: Pen): void {
  const head = world.only(Head), isShielded = isRunning(world, "invincibility");
  const cells = [head, ...segmentsOf(world, head)]
    .filter((part) => world.has(part, Position))
    .map((part) => cellOf(world.get(part, Position)));
  drawGlow(world, pen, cells[0], isShielded ? PALETTE.gold : PALETTE.sky, 5);
  for (let i = 1; i < cells.length; i++) {
    if (!areNeighbours(cells[i], cells[i - 1])) continue;
    drawJoint(pen, [cells[i], cells[i - 1]], 0.75, isShielded ? PALETTE.gold : TAIL_COLOR);
  }
}

/** Over each pickup, what it would add to the total. A disguised one is worth what it seems. */
function drawWorths(world: World, pen: Pen, settings: SkLineSettings): void {
  const style = { align: "center", anchor: "middle", tint: PALETTE.paper, layer: 0 } as const;
  const head = world.get(world.only(Head), Position);
  for (const pickup of world.each(Pickup, Position)) {
    const { x, y } = world.get(pickup, Position);
    // It must not hide the head.
    if (Math.abs(head.x - x) < 3 && Math.abs(head.y - y) < 2) continue;
    const worth = worthOf(world, settings, world.get(pickup, Pickup).kind);
    const middle = Math.max(1.5, Math.min(world.field.width - 1.5, x + 0.5));
    if (worth > 0) pen.text(`+${worth}`, middle, y === 0 ? 1.75 : y - 0.625, style);
  }
}

export const look: Look<SkLineSettings> = {
  sprites: [sheet],
  background: PALETTE.night,
  camera: (world, frame) => screenOf(world, frame).camera,
  draw(world, pen, { settings }): void {
    drawField(world, pen, FLOORS[(settings.difficulty - 1) % FLOORS.length]);
    drawPickups(world, pen);
    // Short sight would magnify these over much of what can be seen.
    if (!isRunning(world, "myopia")) drawWorths(world, pen, settings);
    drawLine(world, pen);
    drawBombs(world, pen);
  },
  passes(world, frame): Pass[] {
    if (!isRunning(world, "myopia")) return [];
    const { sight, width, height } = difficultyOf(frame.settings);
    const { view, camera: { zoom } } = screenOf(world, frame);
    // The rules stretch each axis to fill a terminal; square cells look right at an even scale.
    const across = Math.min(width, view.width / zoom), down = Math.min(height, view.height / zoom);
    const scale = Math.max(1, Math.floor(Math.min(across / sight.width, down / sight.height)));
    const eye = world.get(world.only(Head), Position);
    return [myopia(world, { eye, sight, scale: { x: scale, y: scale } })];
  },
  hud: drawHud,
};
