import { cellOf, type Direction, type Point, Position, type World } from "@quadrille/core";
import type { Gestures } from "@quadrille/core/shell";
import { boardText, holds, Player, stepsTo } from "../rules.ts";
import type { SokobanSettings } from "../settings.ts";
import { PushRoutes } from "./push_routes.ts";
import { isSameCell, selectionOf } from "./selection.ts";
import { holdView, isZoomed, panBy, zoomBy } from "./zoom.ts";

function choose(world: World, cell: Point): void {
  const selection = selectionOf(world), routes = new PushRoutes(boardText(world).split("\n"), cell);
  selection.wasChosen = isSameCell(cell, selection.box?.cell);
  selection.box = routes.canMove ? { cell, routes } : undefined;
  if (!selection.box) selection.refusal = { cell, text: "THAT BOX CANNOT BE PUSHED NOW" };
}

/** The steps that letting go on a cell asks for. If there are none, the selection says why. */
function stepsFor(world: World, cell: Point): Direction[] {
  const selection = selectionOf(world), { box, wasChosen, refusal } = selection;
  if (refusal) return [];
  if (!holds(world, cell, "floor") || wasChosen && isSameCell(cell, box?.cell)) {
    selection.box = undefined;
    return [];
  }
  if (isSameCell(cell, box?.cell ?? world.get(world.only(Player), Position))) return [];
  const steps = box ? box.routes.stepsTo(cell) ?? [] : stepsTo(world, cell);
  if (steps.length > 0) selection.box = undefined;
  else selection.refusal = { cell, text: `${box ? "THE BOX" : "YOU"} CANNOT GET THERE` };
  return steps;
}

/** A tap walks; a box is dragged, or tapped and then its target; a large level is zoomed and panned. */
export const gestures: Gestures<SokobanSettings> = {
  press(world, point) {
    const cell = cellOf(point);
    selectionOf(world).refusal = undefined;
    if (!holds(world, cell, "box")) return isZoomed(world) ? "view" : undefined;
    choose(world, cell);
    return "piece";
  },
  hover(world, point) {
    selectionOf(world).hovered = point && cellOf(point);
  },
  release({ run: { world }, tap }, point) {
    const steps = stepsFor(world, cellOf(point));
    if (steps.length > 0) holdView(world, steps.length);
    for (const step of steps) tap(step);
  },
  pan: panBy,
  zoom: zoomBy,
};
