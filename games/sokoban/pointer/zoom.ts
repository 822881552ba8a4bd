// How closely the player is looking at a large level, and where. It is kept beside the world.
import { type Camera, follow, type Frame, type Point, type World } from "@quadrille/core";
import { clamp } from "../../shared/clamp.ts";
import { Counts, Player } from "../rules.ts";

interface View {
  zoom: number;
  middle: Point;
  /** Between these counts of moves the view stays where the player put it. Otherwise it follows. */
  stillFor: readonly [from: number, to: number];
}

/** At the closest, this many squares fill the screen. */
const CLOSEST = 9;
/** A level that could be enlarged by less than this is left as it is. */
const LEAST_GAIN = 1.3;
/** The share of the screen, about its middle, in which the player walks without moving the view. */
const FREE_SHARE = 0.5;

const views = new WeakMap<World, View>();

function viewOf(world: World): View {
  const { width, height } = world.field;
  if (!views.has(world)) {
    views.set(world, { zoom: 1, middle: { x: width / 2, y: height / 2 }, stillFor: [0, 0] });
  }
  return views.get(world)!;
}

const mostZoom = ({ field }: World): number => Math.max(field.width, field.height) / CLOSEST;

export const canZoom = (world: World): boolean => mostZoom(world) >= LEAST_GAIN;
export const isZoomed = (world: World): boolean => viewOf(world).zoom > 1;

/** Keeps the view still, now and for some more moves: those that lead to a square in sight. */
export function holdView(world: World, more = 0): void {
  const { moves } = world.get(Counts);
  viewOf(world).stillFor = [moves, moves + more];
}

export function followPlayer(world: World): void {
  viewOf(world).stillFor = [0, -1];
}

export function panBy(world: World, by: Point): void {
  const view = viewOf(world);
  view.middle = { x: view.middle.x - by.x, y: view.middle.y - by.y };
  holdView(world);
}

/** `about` keeps its place on the screen. */
export function zoomBy(world: World, factor: number, about: Point): boolean {
  if (!canZoom(world)) return false;
  const view = viewOf(world), wanted = Math.min(view.zoom * factor, mostZoom(world));
  // Rounding must not leave a view that looks whole, but pans.
  const zoom = wanted < 1 + 1e-6 ? 1 : wanted, share = 1 - view.zoom / zoom;
  view.zoom = zoom;
  panBy(world, { x: (view.middle.x - about.x) * share, y: (view.middle.y - about.y) * share });
  return true;
}

/** `whole` shows all the level, with `border` cells of the screen above and below it for text. */
export function zoomedCamera(world: World, frame: Frame, whole: Camera, border: number): Camera {
  const view = viewOf(world), { zoom, stillFor: [from, to] } = view, { field } = world;
  if (zoom === 1) {
    view.middle = { x: whole.x + whole.width / 2, y: whole.y + whole.height / 2 };
    return whole;
  }
  const player = world.only(Player), place = frame.placeOf(player), { moves } = world.get(Counts);
  const { width, height } = follow(world, frame, player, { ...whole, fill: true });
  const follows = moves < from || moves > to;
  if (follows) followPlayer(world);
  const along = (axis: "x" | "y", screen: number, span: number, margin: number): number => {
    const half = screen / zoom / 2, free = half * FREE_SHARE, at = place[axis] + 0.5;
    const wanted = follows ? clamp(view.middle[axis], at - free, at + free) : view.middle[axis];
    const inset = Math.min(half - margin, span / 2);
    return clamp(wanted, inset, span - inset);
  };
  const { x, y } = view.middle = {
    x: along("x", width, field.width, 0.25),
    y: along("y", height, field.height, 0.25 + border / zoom),
  };
  return { x: x - width / zoom / 2, y: y - height / zoom / 2, width, height, zoom };
}
