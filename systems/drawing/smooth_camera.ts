import { Position } from "../../components/position.ts";
import { CameraFocus, SmoothCamera } from "../../components/smooth_camera.ts";
import type { Entity } from "../../src/core/entity.ts";
import type { Point } from "../../src/core/geometry.ts";
import { noteRun } from "../../src/core/missing_systems.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Frame } from "../../src/render/look.ts";

/** One tick of one axis. It counts in units, so that behind a steady walk it settles on one distance. */
function approach(focus: number, target: number, deadZone: number, lag: number): number {
  const gap = toUnits(target) - toUnits(focus);
  const beyond = Math.max(0, Math.abs(gap) - (toUnits(deadZone) >> 1));
  return toCells(toUnits(focus) + Math.sign(gap) * Math.ceil(beyond / (lag + 1)));
}

/** Moves each {@link SmoothCamera} on by a tick. List it after all that moves their entities. */
export function smoothCameras(world: World): void {
  QUADRILLE_DEV: noteRun(world, "smoothCameras");
  for (const entity of world.each(SmoothCamera, Position)) {
    const { lag, deadWidth, deadHeight, cut } = world.get(entity, SmoothCamera);
    const { x, y } = world.get(entity, Position),
      target = { targetX: x, targetY: y, tick: world.tick };
    const old = world.has(entity, CameraFocus) ? world.get(entity, CameraFocus) : undefined;
    if (!old || Math.max(Math.abs(x - old.targetX), Math.abs(y - old.targetY)) > cut) {
      world.add(entity, CameraFocus({ x, y, previousX: x, previousY: y, ...target }));
      continue;
    }
    world.set(entity, CameraFocus, {
      x: approach(old.x, x, deadWidth, lag),
      y: approach(old.y, y, deadHeight, lag),
      previousX: old.x,
      previousY: old.y,
      stepX: x - old.targetX,
      stepY: y - old.targetY,
      ...target,
    });
  }
}

const isSmooth = (world: World, entity: Entity): boolean =>
  world.has(entity, CameraFocus) && world.has(entity, SmoothCamera);

/** Whether an entity stands still while its camera may yet move. */
export function isSettling(world: World, entity: Entity): boolean {
  if (!isSmooth(world, entity) || world.get(entity, SmoothCamera).lag === 0) return false;
  const { stepX, stepY } = world.get(entity, CameraFocus);
  return stepX === 0 && stepY === 0;
}

/** Where the camera takes an entity to be in this frame, if it has a smooth one. */
export function focusOf(world: World, frame: Frame<unknown>, entity: Entity): Point | undefined {
  if (!isSmooth(world, entity)) return undefined;
  const focus = world.get(entity, CameraFocus), now = world.get(entity, Position);
  const drawn = frame.placeOf(entity), { cut } = world.get(entity, SmoothCamera);
  // It has jumped since the system last ran.
  if (Math.max(Math.abs(now.x - focus.targetX), Math.abs(now.y - focus.targetY)) > cut) {
    return drawn;
  }
  // After a seek a sprite does not glide, so neither may its camera.
  const isSnapped = (focus.stepX !== 0 || focus.stepY !== 0) && drawn.x === now.x &&
    drawn.y === now.y;
  const lag = isSnapped || focus.tick !== world.tick ? 0 : 1 - frame.progress;
  // Rounded as a sprite's glide is, so that at the sprite's speed their distance stays the same.
  const between = (present: number, previous: number): number =>
    toCells(toUnits(present) - Math.round((toUnits(present) - toUnits(previous)) * lag));
  return { x: between(focus.x, focus.previousX), y: between(focus.y, focus.previousY) };
}
