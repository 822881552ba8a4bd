// What the sweep's options share. Lengths are in units.
import { Body } from "../../components/body.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import type { Arena } from "../../src/space/arena.ts";
import type { Mover } from "../../src/space/mover.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";
import { sweepGroup } from "../../src/space/sweep.ts";
import { scratchIds } from "../collision/box_index.ts";

/** A step along an axis, taken the shorter way round if that is a loop. */
export function shorterWay(step: number, span: number): number {
  return span ? step - Math.sign(step) * Math.round(Math.abs(step) / span) * span : step;
}

/** A body's number among the first `count` movers, or 0. */
export function numberOf(movers: MoverTable, id: number, count = movers.count): number {
  for (let low = 1, high = count; low <= high;) {
    const middle = low + high >> 1;
    if (movers.id[middle] === id) return middle;
    if (movers.id[middle] < id) low = middle + 1;
    else high = middle - 1;
  }
  return 0;
}

/** Brings the index up to date with a mover. The sweep then stores the same place as its position. */
export function reindex({ id, place, size }: MoverTable, number: number, { bodies }: Arena): void {
  const k = 2 * number;
  bodies.set(id[number], place[k], place[k + 1], size[k], size[k + 1]);
}

/** Slides one mover by a step while all else stands still. What is blocked of it is 0 in `vx`, `vy`. */
export function slideAlone(
  world: World,
  movers: MoverTable,
  arena: Arena,
  number: number,
  dx: number,
  dy: number,
): Mover {
  const { layer } = world[STATE].registry.columns(Body);
  const mover: Mover = { ...movers.toMover(number), response: "slide", dx, dy, vx: dx, vy: dy };
  const stillLayer = (id: number): number => id === mover.id ? 0 : layer[id];
  sweepGroup([mover], { ...arena, stillLayer }, scratchIds(world));
  movers.place[2 * number] = mover.x;
  movers.place[2 * number + 1] = mover.y;
  reindex(movers, number, arena);
  return mover;
}
