/** Units to a cell. With 7200, a tenth, a twentieth, a third and a sixtieth of a cell are exact. */
export const UNITS_PER_CELL = 7200;

/** The nearest whole number of units. Halves round away from zero, so mirrored speeds match. */
export function toUnits(cells: number): number {
  const units = Math.round(Math.abs(cells) * UNITS_PER_CELL);
  return cells < 0 ? 0 - units : units;
}

export function toCells(units: number): number {
  return units / UNITS_PER_CELL;
}

/** The cell that a coordinate in units rounds down to. */
export function cellOfUnits(units: number): number {
  return Math.floor(units / UNITS_PER_CELL);
}

/** The remainder in [0, size), for negative values too. */
export function modulo(value: number, size: number): number {
  if (value >= 0 && value < size) return value;
  // Nearly all that wraps has gone less than a lap too far, and a remainder is slow.
  const once = value < 0 ? value + size : value - size;
  return once >= 0 && once < size ? once : ((value % size) + size) % size;
}

/** A place on an axis that loops every `span`. With a span of 0 it does not loop. */
export function onLoop(place: number, span: number): number {
  return span ? modulo(place, span) : place;
}
