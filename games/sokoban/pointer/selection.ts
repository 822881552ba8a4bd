// What the pointer has chosen. It is kept beside the world, so it is in no replay and takes no undo.
import type { Pen, Point, World } from "@quadrille/core";
import { PALETTE } from "../../shared/palette.ts";
import { Counts, holds } from "../rules.ts";
import type { PushRoutes } from "./push_routes.ts";

export interface Selection {
  /** The position that it is about. Any move or undo ends it. */
  readonly moves: number;
  readonly pushes: number;
  box?: { readonly cell: Point; readonly routes: PushRoutes };
  /** Whether the box was chosen before the present press, so that a tap puts it down. */
  wasChosen?: boolean;
  hovered?: Point;
  /** Where the last tap could not be obeyed, and why. */
  refusal?: { readonly cell: Point; readonly text: string };
}

/** Over the goals and under the boxes, and over everything. */
const ON_FLOOR = 2, ON_TOP = 6;

const selections = new WeakMap<World, Selection>();

export function selectionOf(world: World): Selection {
  const { moves, pushes } = world.get(Counts), known = selections.get(world);
  if (known?.moves !== moves || known.pushes !== pushes) selections.set(world, { moves, pushes });
  return selections.get(world)!;
}

export const isSameCell = (a: Point, b: Point | undefined): boolean => a.x === b?.x && a.y === b.y;

function drawReach({ field }: World, pen: Pen, routes: PushRoutes): void {
  const { area } = pen;
  const right = Math.min(field.width, area.x + area.width);
  const bottom = Math.min(field.height, area.y + area.height);
  for (let y = Math.max(0, Math.floor(area.y)); y < bottom; y++) {
    for (let x = Math.max(0, Math.floor(area.x)); x < right; x++) {
      if (routes.reaches({ x, y })) pen.sprite("reach", x, y, { layer: ON_FLOOR });
    }
  }
}

export function drawSelection(world: World, pen: Pen): void {
  const { box, hovered, refusal } = selectionOf(world);
  const mark = (name: string, { x, y }: Point, alpha = 1): void =>
    pen.sprite(name, x, y, { layer: ON_TOP, alpha });
  if (box) {
    drawReach(world, pen, box.routes);
    mark("chosen", box.cell);
  }
  if (refusal) mark("refused", refusal.cell);
  if (!hovered || isSameCell(hovered, box?.cell)) return;
  if (box?.routes.reaches(hovered)) {
    mark(holds(world, hovered, "goal") ? "boxHome" : "box", hovered, 0.6);
  } else if (holds(world, hovered, "box")) mark("chosen", hovered, 0.5);
  else if (box && holds(world, hovered, "floor")) mark("refused", hovered, 0.5);
}

/** A line that says what to do next, or why nothing happened. */
export function adviceOf(world: World): { text: string; tint: number } | undefined {
  const { box, refusal } = selectionOf(world);
  if (refusal) return { text: refusal.text, tint: PALETTE.red };
  return box && { text: "CHOOSE A MARKED SQUARE", tint: PALETTE.sky };
}
