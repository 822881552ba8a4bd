import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { Trigger } from "../../components/trigger.ts";
import { IdSet } from "../../src/core/arrays.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import type { Rect } from "../../src/core/geometry.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Pen } from "../../src/render/pen.ts";
import { shapes } from "../../src/space/shapes/hook.ts";
import type { SpatialHash } from "../../src/space/spatial_hash.ts";
import { solids } from "../tiles/solid_hook.ts";
import { bodyHash, triggerHash } from "./box_index.ts";

const COLORS = {
  body: 0x5fe08a,
  trigger: 0xffd45e,
  tile: 0x5ec8ff,
  square: 0xff54d0,
  chosen: 0xffffff,
};
const TOP = 127;
/** Past this many in view, outlines would hide the game and slow it. */
const MAX_BOXES = 3000;

function outline(pen: Pen, { x, y, width, height }: Rect, color: number): void {
  const line = pen.area.width / 600, style = { layer: TOP };
  for (const top of [y, y + height - line]) {
    pen.rect({ x, y: top, width, height: line }, color, style);
  }
  for (const left of [x, x + width - line]) {
    pen.rect({ x: left, y, width: line, height }, color, style);
  }
}

/** The pen has only rectangles, so a circle is a ring of short turned ones. */
function ring(pen: Pen, { x, y, width, height }: Rect, color: number): void {
  const line = pen.area.width / 600, radius = (Math.min(width, height) - line) / 2;
  const sides = radius > 10 * line ? 32 : 12, half = Math.PI / sides;
  const length = 2 * radius * Math.sin(half), reach = radius * Math.cos(half);
  for (let side = 0; side < sides; side++) {
    const rotation = 2 * half * side;
    pen.rect(
      {
        x: x + (width - line) / 2 + reach * Math.cos(rotation),
        y: y + (height - length) / 2 + reach * Math.sin(rotation),
        width: line,
        height: length,
      },
      color,
      { layer: TOP, rotation },
    );
  }
}

/** Outlines the body or the trigger of an id that has a position. */
function outlineShape(
  world: World,
  pen: Pen,
  component: typeof Body | typeof Trigger,
  id: number,
  color: number,
): void {
  const hash = component === Body ? bodyHash(world) : triggerHash(world);
  const [x, y, width, height] = [hash.x, hash.y, hash.width, hash.height].map((column) =>
    toCells(column[id])
  );
  const draw = shapes.of?.(world, component)?.isRound(id) ? ring : outline;
  draw(pen, { x, y, width, height }, color);
}

function idsInView({ area }: Pen, hash: SpatialHash): Uint32Array {
  const found = new IdSet();
  hash.search(toUnits(area.x), toUnits(area.y), toUnits(area.width), toUnits(area.height), found);
  return found.ids.subarray(0, MAX_BOXES);
}

/** Draws what collision sees: bodies, triggers, solid tiles, and the hash's squares with a body. */
export function drawOverlay(
  world: World,
  pen: Pen,
  show: { bodies: boolean; squares: boolean; chosen?: Entity },
): void {
  const bodies = bodyHash(world);
  for (const id of show.squares ? idsInView(pen, bodies) : []) {
    const [x, y, size] = bodies.squareOf(id).map(toCells);
    pen.rect({ x, y, width: size, height: size }, COLORS.square, { alpha: 0.2, layer: TOP });
    outline(pen, { x, y, width: size, height: size }, COLORS.square);
  }
  for (
    const [component, hash, color] of show.bodies
      ? [[Body, bodies, COLORS.body], [Trigger, triggerHash(world), COLORS.trigger]] as const
      : []
  ) {
    for (const id of idsInView(pen, hash)) outlineShape(world, pen, component, id, color);
  }
  const tiles = show.bodies ? solids.of?.(world) : undefined;
  for (const box of tiles?.boxesIn(pen.area, MAX_BOXES) ?? []) outline(pen, box, COLORS.tile);
  const { chosen } = show;
  if (!chosen || !world.has(chosen, Position)) return;
  const component = [Body, Trigger].find((each) => world.has(chosen, each));
  if (component) outlineShape(world, pen, component, idOf(chosen), COLORS.chosen);
  else outline(pen, { width: 1, height: 1, ...world.get(chosen, Position) }, COLORS.chosen);
}
