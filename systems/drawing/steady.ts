import { Attachment } from "../../components/attachment.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { isInUse } from "../../src/core/in_use.ts";
import { STATE } from "../../src/core/state.ts";
import { UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Projection } from "../../src/render/projection.ts";
import { type QuadTable, SHAPE, WORDS } from "../../src/render/quad_table.ts";

/** Far more than floats are out by, and far less than a pixel, so that a half always rounds one way. */
const BIAS = 1e-4;

/** An entity's id, and those of all that is attached to it, directly or not. */
function familyOf(world: World, entity: Entity): number[] {
  const { registry } = world[STATE], family = new Set([entity]);
  const ids = isInUse(world, Attachment) ? registry.select([Attachment]).ids : [];
  for (let known = 0; ids.length > 0 && known < family.size;) {
    const { parent } = registry.columns(Attachment);
    known = family.size;
    for (const id of ids) if (family.has(parent[id] as Entity)) family.add(registry.entityOf(id));
  }
  return [...family].map(idOf);
}

/**
 * The scenery scrolls by whole pixels, and a sprite is rounded to a pixel too, so a followed one would
 * hop between two. This shifts it, with what is attached to it, by less than a pixel, to just where
 * an exact camera would show it. It returns a function that shifts them back.
 */
export function steady(
  world: World,
  entity: Entity,
  drawn: Point,
  { area, viewport, origin, offset, scale }: Projection,
  quads: QuadTable,
): () => void {
  const [x, y] = (["x", "y"] as const).map((axis) => {
    const wanted = viewport[axis] + Math.round((drawn[axis] - area[axis]) * scale + BIAS);
    const actual = offset[axis] + (drawn[axis] - origin[axis]) * scale;
    return Math.ceil((wanted - actual) / scale * UNITS_PER_CELL + BIAS);
  });
  const ids = familyOf(world, entity).filter((id) => id < quads.x.length);
  const shift = (sign: number): void => {
    for (const id of ids) {
      const [width, height, offsetX, offsetY] = quads.shapes.subarray(id * WORDS + SHAPE.width);
      quads.setShape(id, width, height, offsetX + sign * x, offsetY + sign * y);
    }
  };
  shift(1);
  return () => shift(-1);
}
