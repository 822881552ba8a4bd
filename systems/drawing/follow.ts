import { Body } from "../../components/body.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import type { Rect } from "../../src/core/geometry.ts";
import { toCells } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Frame } from "../../src/render/look.ts";
import { type Camera, layOut } from "../../src/render/projection.ts";
import { shapes } from "../../src/space/shapes/hook.ts";
import { focusOf, isSettling } from "./smooth_camera.ts";
import { steady } from "./steady.ts";

/** The size of a following camera, and where it may go. */
export interface FollowOptions extends Pick<Camera, "width" | "height" | "zoom"> {
  /** It shows nothing outside this. The default is the field. */
  readonly bounds?: Rect;
  /** Shows more than `width` by `height`, as far as it takes to fill the canvas at any shape. */
  readonly fill?: boolean;
}

type Size = Pick<Camera, "width" | "height">;

/** The screen that holds `least` and leaves no margin on the canvas. */
function filling(least: Size, { aspect, target }: Frame<unknown>): Size {
  const across = Math.max(least.width, least.height * aspect);
  if (!target) return { width: across, height: across / aspect };
  // A screen is drawn at a scale that keeps pixels even, and a larger screen may get another.
  for (let size = least, last = Infinity;;) {
    const { scale } = layOut({ x: 0, y: 0, width: size.width, height: size.height }, target).hud;
    if (!(scale < last - 1e-6)) return size;
    size = { width: target.width / scale, height: target.height / scale };
    last = scale;
  }
}

/**
 * A camera centred on an entity, as far as its bounds allow. Return it from a game's `camera`. If
 * the entity has a `SmoothCamera`, the camera trails it.
 */
export function follow(
  world: World,
  frame: Frame<unknown>,
  entity: Entity,
  options: FollowOptions,
): Camera {
  QUADRILLE_DEV: if (!world.alive(entity)) {
    throw new Error(`The camera cannot follow entity ${entity}, which is not alive`);
  }
  const { width, height } = options.fill ? filling(options, frame) : options;
  const { zoom = 1, bounds = { x: 0, y: 0, ...world.field } } = options;
  const drawn = frame.placeOf(entity), place = focusOf(world, frame, entity) ?? drawn;
  // While a camera catches up with what stands still, that must move as the scenery does.
  if (!isSettling(world, entity)) {
    frame.steady = (projection, quads) => steady(world, entity, drawn, projection, quads);
  }
  const size = world.has(entity, Body) ? world.get(entity, Body) : { width: 1, height: 1 };
  const shaped = world.has(entity, Body) ? shapes.of?.(world, Body) : undefined, id = idOf(entity);
  const x = place.x + toCells(shaped?.offsetX(id) ?? 0),
    y = place.y + toCells(shaped?.offsetY(id) ?? 0);
  const start = (middle: number, shown: number, low: number, span: number): number =>
    shown >= span
      ? low + (span - shown) / 2
      : Math.max(low, Math.min(low + span - shown, middle - shown / 2));
  return {
    x: start(x + size.width / 2, width / zoom, bounds.x, bounds.width),
    y: start(y + size.height / 2, height / zoom, bounds.y, bounds.height),
    width,
    height,
    zoom,
  };
}
