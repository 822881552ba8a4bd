// Engines disagree in the last digits of Math.sin and its kin. These use only operations that
// IEEE 754 defines exactly, so they give the same bits everywhere.

const QUARTER_TURN = Math.PI / 2;

/** Sums the Taylor series of sine (`power` 1) or cosine (0), for |angle| up to an eighth turn. */
function series(angle: number, power: 0 | 1): number {
  let sum = 1;
  for (let n = 16 + power; n > 1; n -= 2) sum = 1 - (sum * angle * angle) / (n * (n - 1));
  return power ? sum * angle : sum;
}

function sinAfterQuarters(radians: number, extraQuarters: number): number {
  const quarters = Math.round(radians / QUARTER_TURN);
  const quadrant = (quarters + extraQuarters) & 3;
  const value = series(radians - quarters * QUARTER_TURN, quadrant & 1 ? 0 : 1);
  return quadrant & 2 ? 0 - value : value;
}

/** The sine of an angle in radians, the same in every JavaScript engine. */
export function sin(radians: number): number {
  return sinAfterQuarters(radians, 0);
}

/** The cosine of an angle in radians, the same in every JavaScript engine. */
export function cos(radians: number): number {
  return sinAfterQuarters(radians, 1);
}

/** The length of a vector, the same in every JavaScript engine. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The angle of a vector in (-π, π], the same in every JavaScript engine. Zero gives 0. */
export function atan2(y: number, x: number): number {
  const wide = Math.abs(x), tall = Math.abs(y);
  if (wide === 0 && tall === 0) return 0;
  let slope = Math.min(wide, tall) / Math.max(wide, tall);
  // Halving the angle twice makes the series converge in a dozen terms.
  slope /= 1 + length(1, slope);
  slope /= 1 + length(1, slope);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - slope * slope * sum;
  let angle = 4 * slope * sum;
  if (tall > wide) angle = QUARTER_TURN - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}
