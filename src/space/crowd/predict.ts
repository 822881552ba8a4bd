// When the two ends of a link will meet, and which contact of an instant comes first.
import { SIDE } from "../mover.ts";
import { ALL_SIDES, BLOCKS, INSIDE, type Links, opposite } from "./links.ts";
import { INSTANTS, type Paths } from "./paths.ts";

/**
 * A key in the queue is `instant * RANKS + rank`. A contact's rank is the speed at which the surface
 * gives way: pushes come first, then what is still, then slow leaders before fast ones. So each body
 * of a row is given its final speed at once, and the row costs one contact for each link.
 */
export const RANKS = 2 ** 27;
const STILL_RANK = 2 ** 25;
/** Corners come after all faces, since most are gone by then. */
const CORNER_RANK = 2 ** 26;

export const NEVER = INSTANTS * RANKS;

export function isCorner(normal: number): boolean {
  return (normal & SIDE.bothX) !== 0 && (normal & SIDE.bothY) !== 0;
}

/** The parts of a normal that a mover heeds. */
export function heeded(normal: number, heeds: number, squeezed: number): number {
  return normal & INSIDE & ~heeds ? 0 : normal & heeds & ~squeezed & ALL_SIDES;
}

/** The side of a box that is nearest to a point inside it, if the point is going deeper. */
function deeper(
  left: number,
  right: number,
  top: number,
  bottom: number,
  dx: number,
  dy: number,
): number {
  const depth = Math.min(-top, bottom, -left, right);
  // Midway between two sides, either way leads out.
  if (depth === -top) return depth !== bottom && dy > 0 ? SIDE.up : 0;
  if (depth === bottom) return dy < 0 ? SIDE.down : 0;
  if (depth === -left) return depth !== right && dx > 0 ? SIDE.left : 0;
  return dx < 0 ? SIDE.right : 0;
}

/** Sets `due` and `normal` of an even link and of its twin. */
export function predict(links: Links, paths: Paths, link: number): void {
  const { base, speed, since } = paths;
  const a = links.other(link + 1), b = links.other(link);
  const dx = speed[2 * a] - speed[2 * b], dy = speed[2 * a + 1] - speed[2 * b + 1];
  links.setDue(link, NEVER);
  links.setDue(link + 1, NEVER);
  if (dx === 0 && dy === 0) return;

  const now = Math.max(since[a], since[b]);
  const x = base[2 * b] - base[2 * a] - dx * now;
  const left = links.low(link) * INSTANTS + x, right = links.high(link) * INSTANTS + x;
  if (left >= 0 ? dx <= 0 : right <= 0 && dx >= 0) return;
  const y = base[2 * b + 1] - base[2 * a + 1] - dy * now;
  const top = links.low(link + 1) * INSTANTS + y, bottom = links.high(link + 1) * INSTANTS + y;
  if (top >= 0 ? dy <= 0 : bottom <= 0 && dy >= 0) return;

  const enterX = left >= 0 ? left / dx : right <= 0 ? right / dx : -1;
  const enterY = top >= 0 ? top / dy : bottom <= 0 ? bottom / dy : -1;
  const enter = Math.max(enterX, enterY);
  if (enter < 0) {
    const side = deeper(left, right, top, bottom, dx, dy);
    if (side !== 0) assign(links, paths, link, side | INSIDE, now);
    return;
  }
  // The contact is dealt with at the last instant before the two overlap.
  const wait = Math.floor(enter);
  if (now + wait >= INSTANTS) return;
  if (dx !== 0 && (dx > 0 ? right : left) / dx <= enter) return;
  if (dy !== 0 && (dy > 0 ? bottom : top) / dy <= enter) return;
  const normal = (enterX < wait ? 0 : dx > 0 ? SIDE.left : SIDE.right) |
    (enterY < wait ? 0 : dy > 0 ? SIDE.up : SIDE.down);
  assign(links, paths, link, normal, now + wait);
}

/** Gives a contact to each end that heeds it, or if they block each other, to the faster alone. */
function assign(links: Links, paths: Paths, link: number, normal: number, instant: number): void {
  const { heeds } = links, { speed, squeezed, pushWay } = paths;
  const a = links.other(link + 1), b = links.other(link), back = opposite(normal);
  const forA = heeded(normal, heeds[link], squeezed[a]);
  const forB = heeded(back, heeds[link + 1], squeezed[b]);
  links.normal[link] = forA | normal & INSIDE;
  links.normal[link + 1] = forB | normal & INSIDE;
  const start = instant * RANKS;
  if (isCorner(normal)) {
    if (forA !== 0) links.setDue(link, start + CORNER_RANK + (isCorner(forA) ? 1 : 0));
    if (forB !== 0) links.setDue(link + 1, start + CORNER_RANK + (isCorner(forB) ? 1 : 0));
    return;
  }
  const axis = normal & SIDE.bothX ? 0 : 1, way = normal & (SIDE.left | SIDE.up) ? 1 : -1;
  const towardB = speed[2 * a + axis] * way, towardA = speed[2 * b + axis] * -way;
  if (forA === 0 || forB === 0 || !(heeds[link] & heeds[link + 1] & BLOCKS)) {
    if (forA !== 0) links.setDue(link, start + (STILL_RANK - towardA));
    if (forB !== 0) links.setDue(link + 1, start + (STILL_RANK - towardB));
    return;
  }
  const pace = pushWay[2 * a + axis] === way
    ? -towardB
    : pushWay[2 * b + axis] === -way
    ? -towardA
    : Math.max(0, -Math.min(towardA, towardB));
  const byA = towardB > towardA || towardB === towardA && a < b;
  links.setDue(byA ? link : link + 1, start + (STILL_RANK + pace));
}
