// Exact tests of circles. A shape is a core, which is its box or else a point, and a radius around
// that. Lengths here are in half units, in which every centre and radius is a whole number.
import { modulo } from "../../core/units.ts";
import { eachLap, type MovingBox, type Spans } from "../impact.ts";
import type { Meeting, Ray } from "../ray.ts";

/** Below this, the sum of two squares is exact in a float. */
const EXACT = 2 ** 26;

/** The sign of the length of (x, y) less `radius`. None of them is negative. */
export function compareLength(x: number, y: number, radius: number): number {
  if (x > radius || y > radius) return 1;
  if (radius < EXACT) return Math.sign(x * x + y * y - radius * radius);
  return Math.sign(Number(BigInt(x) ** 2n + BigInt(y) ** 2n - BigInt(radius) ** 2n));
}

/** The gap on one axis between cores whose centres are `apart`, by the shorter way round a loop. */
export function gapOf(apart: number, cores: number, span: number): number {
  const ahead = span ? modulo(apart, 2 * span) : Math.abs(apart);
  return Math.max(0, (span ? Math.min(ahead, 2 * span - ahead) : ahead) - cores);
}

/** A circle is the largest that fits its box. */
function radiusOf({ width, height }: MovingBox, round: boolean): number {
  return round ? Math.min(width, height) : 0;
}

/** At least one of the two is round. */
export function roundOverlap(
  a: MovingBox,
  aRound: boolean,
  b: MovingBox,
  bRound: boolean,
  { spanX, spanY }: Spans,
): boolean {
  const coresX = (aRound ? 0 : a.width) + (bRound ? 0 : b.width);
  const coresY = (aRound ? 0 : a.height) + (bRound ? 0 : b.height);
  return compareLength(
    gapOf(2 * (b.x - a.x) + b.width - a.width, coresX, spanX),
    gapOf(2 * (b.y - a.y) + b.height - a.height, coresY, spanY),
    radiusOf(a, aRound) + radiusOf(b, bRound),
  ) < 0;
}

/** Whether the line from 0 to (dx, dy) comes nearer than `radius` to (x, y). */
function passesPoint(
  ...numbers: [x: number, y: number, dx: number, dy: number, radius: number]
): boolean {
  const [x, y, dx, dy, radius] = numbers.map(BigInt);
  const along = x * dx + y * dy, length = dx * dx + dy * dy, limit = radius * radius;
  if (along <= 0n) return x * x + y * y < limit;
  if (along >= length) return (x - dx) ** 2n + (y - dy) ** 2n < limit;
  return (x * dy - y * dx) ** 2n < limit * length;
}

/** Whether that line enters the box that reaches `halfX` and `halfY` from (x, y). */
function passesBox(
  x: number,
  y: number,
  dx: number,
  dy: number,
  halfX: number,
  halfY: number,
): boolean {
  if (!halfX || !halfY) return false;
  if (Math.abs(2 * x - dx) >= 2 * halfX + Math.abs(dx)) return false;
  if (Math.abs(2 * y - dy) >= 2 * halfY + Math.abs(dy)) return false;
  const aside = BigInt(x) * BigInt(dy) - BigInt(y) * BigInt(dx);
  const reach = BigInt(halfX) * BigInt(Math.abs(dy)) + BigInt(halfY) * BigInt(Math.abs(dx));
  return (!dx && !dy) || (aside < reach && -aside < reach);
}

/** Whether `a` overlaps `b` anywhere on its path. At least one of the two is round. */
export function roundCrossing(
  a: MovingBox,
  aRound: boolean,
  b: MovingBox,
  bRound: boolean,
  spans: Spans,
): boolean {
  const halfX = (aRound ? 0 : a.width) + (bRound ? 0 : b.width);
  const halfY = (aRound ? 0 : a.height) + (bRound ? 0 : b.height);
  const radius = radiusOf(a, aRound) + radiusOf(b, bRound);
  let crosses = false;
  // With `a` shrunk to a point, `b` is a box with round corners: two boxes and four circles.
  eachLap(a, b, spans, (left, right, top, bottom, stepX, stepY) => {
    const x = left + right, y = top + bottom, dx = 2 * stepX, dy = 2 * stepY;
    crosses ||= passesBox(x, y, dx, dy, halfX + radius, halfY) ||
      passesBox(x, y, dx, dy, halfX, halfY + radius) ||
      [x - halfX, x + halfX].some((x) =>
        [y - halfY, y + halfY].some((y) => passesPoint(x, y, dx, dy, radius))
      );
  });
  return crosses;
}

function commonDivisor(a: number, b: number): number {
  return b ? commonDivisor(b, a % b) : Math.abs(a);
}

/** Where a ray meets the circle in `box`. Whether it does is exact; only the time is rounded. */
export function meetCircle(ray: Ray, box: MovingBox, id: number): Meeting | undefined {
  const toX = 2 * (box.x - ray.x) + box.width, toY = 2 * (box.y - ray.y) + box.height;
  const radius = radiusOf(box, true), steps = 2 * commonDivisor(ray.dx, ray.dy);
  if (steps === 0) return undefined;
  // In the line's smallest whole step, a time that is a plain fraction comes out exact.
  const stepX = 2 * ray.dx / steps, stepY = 2 * ray.dy / steps;
  const [x, y, dx, dy, r, end] = [toX, toY, stepX, stepY, radius, steps].map(BigInt);
  const length = dx * dx + dy * dy, along = x * dx + y * dy, outside = x * x + y * y - r * r;
  const square = along * along - length * outside, short = along - length * end;
  if (outside < 0n || along <= 0n || square < 0n) return undefined;
  if (short > 0n && short * short > square) return undefined;
  const speed = Number(length * end);
  const gap = outside ? Math.max(0, Math.min(speed, Number(along) - Math.sqrt(Number(square)))) : 0;
  const taken = gap / Number(length);
  return {
    id,
    time: gap / speed,
    gap,
    speed,
    normalX: (stepX * taken - toX) / radius + 0,
    normalY: (stepY * taken - toY) / radius + 0,
    grazes: square === 0n,
    round: true,
  };
}
