// The rectangle of the field that a distance field covers, with its costs in one flat array.
import type { Field } from "../../src/core/field.ts";
import type { Point } from "../../src/core/geometry.ts";
import { onLoop } from "../../src/core/units.ts";
import { CHUNK, CHUNK_BITS } from "../../src/render/tiles/tile.ts";
import { type CostMap, MAX_SEARCH, WALL } from "./cost_map.ts";

/** An area's columns, or its rows. They are numbered from 0, and may run across a joined edge. */
export class Axis {
  /** The field's number for the first. */
  readonly start: number;
  readonly length: number;
  /** The field's size if this axis loops, or else 0. */
  readonly loop: number;
  /** For each, the one before and the one after, or -1 if no step leads here from there. */
  readonly before: Int32Array;
  readonly after: Int32Array;

  /** It covers `low` to `high`, as far as the field does. */
  constructor(field: Field, across: boolean, low: number, high: number) {
    const { open } = field, size = across ? field.width : field.height;
    const loop = this.loop = (across ? field.joinedX : field.joinedY) ? size : 0;
    if (!loop || high - low >= size - 1) {
      [low, high] = loop ? [0, size - 1] : [Math.max(low, 0), Math.min(high, size - 1)];
    }
    this.start = onLoop(low, loop) | 0;
    this.length = Math.max(0, high - low + 1) | 0;
    this.before = new Int32Array(this.length);
    this.after = new Int32Array(this.length);
    const [backward, forward] = across ? [open.left, open.right] : [open.top, open.bottom];
    for (let i = 0; i < this.length; i++) {
      const place = this.placeOf(i);
      this.before[i] = place > 0 || forward ? this.indexOf(place - 1) : -1;
      this.after[i] = place < size - 1 || backward ? this.indexOf(place + 1) : -1;
    }
  }

  /** The number here for the field's column or row, or -1 if that is not covered. */
  indexOf(place: number): number {
    const index = onLoop(place - this.start, this.loop);
    return index >= 0 && index < this.length ? index | 0 : -1;
  }

  placeOf(index: number): number {
    return onLoop(this.start + index, this.loop);
  }
}

export class Area {
  readonly columns: Axis;
  readonly rows: Axis;
  readonly costs: Uint8Array;

  /** It covers all that is up to `reach` cells from the goals, and `blocked` become walls. */
  constructor(map: CostMap, goals: readonly Point[], reach: number, blocked: readonly Point[]) {
    const [columns, rows] = (["x", "y"] as const).map((key) => {
      const low = goals.reduce((least, goal) => Math.min(least, goal[key]), goals[0]?.[key] ?? 0);
      const high = goals.reduce((most, goal) => Math.max(most, goal[key]), low);
      return new Axis(map.world.field, key === "x", low - reach, high + reach);
    });
    const width = columns.length, height = rows.length;
    if (width * height > MAX_SEARCH) {
      throw new RangeError(
        `A distance field covers at most ${MAX_SEARCH} cells, not ${width} by ${height}: ` +
          "give it a smaller maxDistance, or goals that are closer together",
      );
    }
    [this.columns, this.rows] = [columns, rows];
    const costs = this.costs = new Uint8Array(width * height);
    const { width: fieldWidth } = map.world.field;
    for (let v = 0; v < height; v++) {
      for (let u = 0, y = rows.placeOf(v); u < width;) {
        const x = columns.placeOf(u), chunk = map.chunk(x >> CHUNK_BITS, y >> CHUNK_BITS);
        const end = Math.min(width, u + CHUNK - x % CHUNK, u + fieldWidth - x);
        for (let i = y % CHUNK * CHUNK + x % CHUNK; u < end;) costs[v * width + u++] = chunk[i++];
      }
    }
    for (const { x, y } of blocked) {
      const index = this.indexOf(x, y);
      if (index >= 0) costs[index] = WALL;
    }
  }

  /** The index of a cell of the field, or -1 if it is not covered. */
  indexOf(x: number, y: number): number {
    const column = this.columns.indexOf(x), row = this.rows.indexOf(y);
    return (column | row) < 0 ? -1 : row * this.columns.length + column;
  }

  /** What is not covered counts as a wall. */
  costAt(x: number, y: number): number {
    const index = this.indexOf(x, y);
    return index < 0 ? WALL : this.costs[index];
  }
}
