import { UNITS_PER_CELL } from "../../core/units.ts";
import { type Meeting, meetingOf, type Ray } from "../ray.ts";
import { BOTTOM, type BoxList, LEFT, RIGHT, type SolidCells, TOP, WORDS } from "./solid_cells.ts";

const STRETCH = 2 * UNITS_PER_CELL;

/**
 * Walks the cells along a ray, and returns its earliest meetings among them and `tied`, which are
 * its earliest with bodies. A meeting with a cell has the id 0.
 */
export function meetCells(
  cells: SolidCells,
  ray: Ray,
  mask: number,
  found: BoxList,
  tied: Meeting[],
): Meeting[] {
  const { x, y, dx, dy } = ray, steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / STRETCH);
  for (let step = 0; step < steps && !(tied[0]?.time < step / steps); step++) {
    const fromX = x + dx * step / steps, toX = x + dx * (step + 1) / steps;
    const fromY = y + dy * step / steps, toY = y + dy * (step + 1) / steps;
    // One unit more takes in the boundaries of boxes.
    const left = Math.min(fromX, toX) - 1, right = Math.max(fromX, toX) + 1;
    cells.search(left, Math.min(fromY, toY) - 1, right, Math.max(fromY, toY) + 1, mask, found);
    for (let at = 0, { words, end } = found; at < end; at += WORDS) {
      const x = words[at + LEFT], y = words[at + TOP];
      const width = words[at + RIGHT] - x, height = words[at + BOTTOM] - y;
      const meeting = meetingOf(ray, { x, y, width, height, dx: 0, dy: 0 }, 0);
      if (!meeting || meeting.time > (tied[0]?.time ?? 1)) continue;
      if (meeting.time !== tied[0]?.time) tied = [];
      tied.push({ ...meeting, tile: cells.placeOf(found, at) });
    }
  }
  return tied;
}
