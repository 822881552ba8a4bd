import type { Point } from "../../core/geometry.ts";
import type { World } from "../../core/world.ts";
import type { CommandContext } from "./commands.ts";

/**
 * Mouse and touch for what is not itself a move: choosing a piece, panning and zooming. None of it
 * is recorded, so keep its state outside the world, and make moves with `tap`. Points are in cells
 * of the field, and the picture is drawn again after each call.
 */
export interface Gestures<Settings> {
  /** What a press takes hold of: a piece to drag, or the view to pan. With neither, it may swipe. */
  press?(world: World, point: Point): "piece" | "view" | undefined;
  /** The mouse, or a finger that holds a piece, is at a point or has gone. */
  hover?(world: World, point: Point | undefined): void;
  /** A tap has ended, or a piece has been let go. */
  release?(context: Pick<CommandContext<Settings>, "run" | "tap">, point: Point): void;
  /** The field has been dragged this far. It works in the viewer too, as does `zoom`. */
  pan?(world: World, by: Point): void;
  /** The wheel or a pinch asks for `factor` times the size, about a point. False leaves the wheel to the page. */
  zoom?(world: World, factor: number, about: Point): boolean;
}
