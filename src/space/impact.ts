/** A box in whole units, and how far it has yet to travel. */
export interface MovingBox {
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
  dx: number;
  dy: number;
}

/** The lengths of the axes that are loops, or 0. */
export interface Spans {
  readonly spanX: number;
  readonly spanY: number;
}

/**
 * Times of impact are `gap / speed` of whole numbers. Below this speed, equal fractions divide to
 * equal floats and unequal ones to unequal floats, so times compare exactly.
 */
export const MAX_RELATIVE_SPEED = 2 ** 26;

/** The moment that one box begins to press into another. */
export interface Impact {
  /** From 0 up to, but not including, 1. It is exactly `gap / speed`. */
  readonly time: number;
  readonly gap: number;
  readonly speed: number;
  /** Points out of the box that is hit. Where corner meets corner, both parts are set. */
  normalX: number;
  normalY: number;
  /** Whether the boxes overlapped already. */
  readonly inside: boolean;
}

/**
 * With one box shrunk to a point at 0, the other covers `left < x < right`, `top < y < bottom`, and
 * the point moves by (dx, dy).
 */
function impactOfPoint(
  left: number,
  right: number,
  top: number,
  bottom: number,
  dx: number,
  dy: number,
  revision: number,
): Impact | undefined {
  const overX = left < 0 && right > 0, overY = top < 0 && bottom > 0;
  if (overX && overY) {
    // Already inside: the shallowest side is the surface, and only going deeper is a contact.
    const depth = Math.min(-top, bottom, -left, right);
    const normalY = depth === -top ? -1 : depth === bottom ? 1 : 0;
    const normalX = normalY ? 0 : depth === -left ? -1 : 1;
    // Midway between two sides, either way leads out. Revision 1 took the top or the left.
    if (revision > 1 && (normalY ? -top === bottom : -left === right)) return undefined;
    if (dx * normalX + dy * normalY >= 0) return undefined;
    return { time: 0, gap: 0, speed: 1, normalX, normalY, inside: true };
  }
  if ((dx === 0 && !overX) || (dy === 0 && !overY)) return undefined;
  const gapX = dx > 0 ? left : -right, speedX = Math.abs(dx);
  const gapY = dy > 0 ? top : -bottom, speedY = Math.abs(dy);
  const enterX = dx ? gapX / speedX : -Infinity,
    leaveX = dx ? (gapX + right - left) / speedX : Infinity;
  const enterY = dy ? gapY / speedY : -Infinity,
    leaveY = dy ? (gapY + bottom - top) / speedY : Infinity;
  const time = Math.max(enterX, enterY);
  if (time < 0 || time >= 1 || time >= Math.min(leaveX, leaveY)) return undefined;
  return {
    time,
    gap: enterX === time ? gapX : gapY,
    speed: enterX === time ? speedX : speedY,
    normalX: enterX === time ? -Math.sign(dx) : 0,
    normalY: enterY === time ? -Math.sign(dy) : 0,
    inside: false,
  };
}

/** Visits `b` as `a` sees it when shrunk to a point at 0, on each lap that its path could touch. */
export function eachLap(
  a: MovingBox,
  b: MovingBox,
  { spanX, spanY }: Spans,
  visit: (left: number, right: number, top: number, bottom: number, dx: number, dy: number) => void,
): void {
  const dx = a.dx - b.dx, dy = a.dy - b.dy;
  const left = b.x - a.x - a.width, right = b.x + b.width - a.x;
  const top = b.y - a.y - a.height, bottom = b.y + b.height - a.y;
  const firstX = spanX && Math.ceil((Math.min(0, dx) - right) / spanX);
  const lastX = spanX && Math.floor((Math.max(0, dx) - left) / spanX);
  const firstY = spanY && Math.ceil((Math.min(0, dy) - bottom) / spanY);
  const lastY = spanY && Math.floor((Math.max(0, dy) - top) / spanY);
  for (let lapY = firstY; lapY <= lastY; lapY++) {
    for (let lapX = firstX; lapX <= lastX; lapX++) {
      const x = lapX * spanX, y = lapY * spanY;
      visit(left + x, right + x, top + y, bottom + y, dx, dy);
    }
  }
}

/** Whether a point that goes from 0 by `step` never gets between `low` and `high`. */
function staysApart(low: number, high: number, step: number): boolean {
  return low >= Math.max(0, step) || high <= Math.min(0, step);
}

/** Visits the impacts of `a` on `b`. On a loop, `b` may be met once on each lap. */
export function eachImpact(
  a: MovingBox,
  b: MovingBox,
  spans: Spans,
  revision: number,
  visit: (impact: Impact) => void,
): void {
  const dx = a.dx - b.dx, dy = a.dy - b.dy;
  if (dx === 0 && dy === 0) return;
  if (!spans.spanX && staysApart(b.x - a.x - a.width, b.x + b.width - a.x, dx)) return;
  if (!spans.spanY && staysApart(b.y - a.y - a.height, b.y + b.height - a.y, dy)) return;
  eachLap(a, b, spans, (left, right, top, bottom, dx, dy) => {
    const impact = impactOfPoint(left, right, top, bottom, dx, dy, revision);
    if (impact) visit(impact);
  });
}

/** How much of `distance` is covered by the time of an impact, rounded toward the start. */
export function covered(distance: number, { gap, speed }: Pick<Impact, "gap" | "speed">): number {
  return Math.trunc(distance * gap / speed) + 0;
}
