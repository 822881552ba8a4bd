// The map and the arrows, for a narrow screen that cannot show the whole field.
import {
  cellOf,
  type Pen,
  Position,
  type Rect,
  Segment,
  Sprite,
  type World,
} from "@quadrille/core";
import { PALETTE } from "../shared/palette.ts";
import { isRunning } from "./line.ts";
import { COLORS, outline, rotationOf } from "./scenery.ts";
import type { Screen } from "./screen.ts";
import { Fuse, Head, Pickup, Stone } from "./state.ts";

/** An arrow at the side of the view points to each pickup that lies past it. */
function drawArrows(world: World, pen: Pen, { camera, view }: Screen): void {
  for (const pickup of world.each(Pickup, Position)) {
    const at = world.get(pickup, Position);
    const x = (at.x + 0.5 - camera.x) * camera.zoom - 0.5;
    const y = (at.y + 0.5 - camera.y) * camera.zoom - 0.5;
    if ((x > -1 && x < view.width) || y < view.y || y > view.y + view.height - 1) continue;
    const tint = COLORS[world.get(pickup, Pickup).kind],
      rotation = rotationOf(x < 0 ? "left" : "right");
    pen.sprite("pointer", x < 0 ? 0 : view.width - 1, y, { tint, rotation });
  }
}

export function drawMap(world: World, pen: Pen, screen: Screen, room: Rect): void {
  const { width, height } = world.field, { camera, view } = screen;
  const scale = Math.min((room.width - 1) / width, (room.height - 0.5) / height);
  const left = (room.width - width * scale) / 2, top = room.y + 0.5;
  const onMap = (x: number, y: number, width = 1, height = 1): Rect => ({
    x: left + x * scale,
    y: top + y * scale,
    width: width * scale,
    height: height * scale,
  });
  pen.rect(onMap(0, 0, width, height), PALETTE.floorLight);
  if (isRunning(world, "myopia")) return;
  const x = Math.max(0, camera.x), y = Math.max(0, camera.y + view.y / camera.zoom);
  const right = Math.min(width, camera.x + view.width / camera.zoom);
  const bottom = Math.min(height, camera.y + (view.y + view.height) / camera.zoom);
  outline(pen, onMap(x, y, right - x, bottom - y), 0.125, PALETTE.slate);
  for (const [kind, color] of [[Segment, PALETTE.sky], [Stone, PALETTE.mist]] as const) {
    for (const entity of world.each(kind, Position, Sprite)) {
      const { x, y } = cellOf(world.get(entity, Position));
      pen.rect(onMap(x, y), color);
    }
  }
  // These keep their shapes, and so are larger than their cells.
  for (const kind of [Pickup, Fuse, Head]) {
    for (const entity of world.each(kind, Position)) {
      const { x, y } = cellOf(world.get(entity, Position)), at = onMap(x + 0.5, y + 0.5);
      const { name = "fuse", rotation } = world.has(entity, Sprite)
        ? world.get(entity, Sprite)
        : {};
      pen.sprite(name, at.x - 0.5, at.y - 0.5, { rotation });
    }
  }
  drawArrows(world, pen, screen);
}
