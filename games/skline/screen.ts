// Where the field and the parts of the HUD go, on a screen of any shape.
import {
  type Camera,
  type Frame,
  Position,
  type Rect,
  Velocity,
  type World,
} from "@quadrille/core";
import { clamp } from "../shared/clamp.ts";
import { isNarrow } from "../shared/house_style.ts";
import { isRunning } from "./line.ts";
import { Head } from "./state.ts";

/** The rectangles are in the HUD's cells. */
export interface Screen {
  readonly camera: Required<Camera>;
  readonly tally: Rect;
  /** The window on the field. */
  readonly view: Rect;
  /** Only where the view cannot hold the whole field. */
  readonly map?: Rect;
  readonly shelf: Rect;
}

const WIDE = { width: 52, tally: 3.5, view: 17, shelf: 4 } as const;
const NARROW = { width: 24, tally: 4.5, view: 17, map: 7, shelf: 7 } as const;

/** The whole field, as large as fits between the tally and the shelf. */
function wide({ field }: World, { aspect }: Frame): Screen {
  const { width } = WIDE, across = field.width + 2, down = field.height + 2;
  const room = Math.max(WIDE.view, width / aspect - WIDE.tally - WIDE.shelf);
  const zoom = Math.min(width / across, room / down), rows = down * zoom;
  const spare = Math.min(1.75, (room - rows) / 2);
  const tally = WIDE.tally + spare, shelf = WIDE.shelf + spare;
  const x = (field.width - width / zoom) / 2;
  return {
    camera: { x, y: -1 - tally / zoom, width, height: tally + rows + shelf, zoom },
    tally: { x: 0, y: 0, width, height: tally },
    view: { x: 0, y: tally, width, height: rows },
    shelf: { x: 0, y: tally + rows, width, height: shelf },
  };
}

/** The part of the field around the head, over a map of it all. */
function narrow(world: World, { progress }: Frame): Screen {
  const { field } = world, { width, tally, shelf } = NARROW, head = world.only(Head);
  // A low field is enlarged to fill the view, by eighths so that its pixels stay even.
  const zoom = clamp(Math.floor(8 * NARROW.view / (field.height + 2)) / 8, 1, 1.5);
  const rows = Math.min(NARROW.view, (field.height + 2) * zoom);
  const place = world.get(head, Position), velocity = world.get(head, Velocity);
  function start(axis: "x" | "y", side: number, shown: number): number {
    // Short sight is shown in the middle of the field.
    const middle = isRunning(world, "myopia")
      ? Math.floor(side / 2) - 0.5
      : place[axis] - velocity[axis] * (1 - progress);
    return shown >= side + 2 ? (side - shown) / 2 : clamp(middle - shown / 2, -1, side + 1 - shown);
  }
  const isWhole = (field.width + 2) * zoom <= width && (field.height + 2) * zoom <= rows;
  const map = isWhole ? 0 : NARROW.map;
  const x = start("x", field.width, width / zoom);
  const y = start("y", field.height, rows / zoom) - tally / zoom;
  return {
    camera: { x, y, width, height: tally + rows + map + shelf, zoom },
    tally: { x: 0, y: 0, width, height: tally },
    view: { x: 0, y: tally, width, height: rows },
    map: isWhole ? undefined : { x: 0, y: tally + rows, width, height: map },
    shelf: { x: 0, y: tally + rows + map, width, height: shelf },
  };
}

export function screenOf(world: World, frame: Frame): Screen {
  return (isNarrow(frame) ? narrow : wide)(world, frame);
}
