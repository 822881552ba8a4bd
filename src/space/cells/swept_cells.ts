// Hands solid cells to both solvers as still boxes, so that they follow every rule that bodies do.
import { UNITS_PER_CELL } from "../../core/units.ts";
import { ALL_SIDES, BLOCKS, INSIDE, type Links } from "../crowd/links.ts";
import type { Paths } from "../crowd/paths.ts";
import { eachImpact, type Impact } from "../impact.ts";
import { type Mover, SIDE } from "../mover.ts";
import type { MoverTable } from "../mover_table.ts";
import { Burial } from "./burial.ts";
import {
  BOTTOM,
  BoxList,
  COLUMN,
  LAYER,
  LEFT,
  ONE_WAY,
  RIGHT,
  ROW,
  type SolidCells,
  TOP,
  WORDS,
} from "./solid_cells.ts";

/** Cells are given ids from here up as they are met, all below `AT_LIMIT`. */
const FIRST_ID = -(2 ** 30);
/** A path is looked along in stretches of this length, so nothing far past a hit is read. */
const STRETCH = 3 * UNITS_PER_CELL;
/** The laps of a loop are already laid out by the search. */
const NO_LOOPS = { spanX: 0, spanY: 0 };
/** The normal of each side of a box, from `LEFT` on. */
const NORMALS = [SIDE.left, SIDE.up, SIDE.right, SIDE.down];

/** Takes an impact on the cell with an id, and returns the earliest that counts. */
type Offer = (id: number, impact: Impact) => Impact | undefined;

/** The solid cells during one sweep. */
export class SweptCells {
  readonly #cells: SolidCells;
  readonly #burial: Burial;
  readonly #found = new BoxList();
  /** The layer, column and row of each cell that has an id. */
  readonly #named: number[] = [];
  /** The last cell to get an id among those with the same hash, and for each the one before. */
  readonly #lastByHash = new Map<number, number>();
  readonly #before: number[] = [];
  readonly #box = { x: 0, y: 0, width: 0, height: 0, dx: 0, dy: 0 };
  /** What {@link #onImpact} needs, which is kept here so that no box costs a closure. */
  #offer!: Offer;
  #at = 0;
  #sides = 0;
  #earliest = 0;

  constructor(cells: SolidCells) {
    this.#cells = cells;
    this.#burial = new Burial(cells);
  }

  /** Forgets the ids of the last sweep. */
  reset(): void {
    if (this.#before.length === 0) return;
    this.#named.length = this.#before.length = 0;
    this.#lastByHash.clear();
  }

  /** Appends the layer, the column and the row of the cell with an id. */
  describe(id: number, into: number[]): void {
    const named = this.#named, at = 3 * (id - FIRST_ID);
    into.push(named[at], named[at + 1], named[at + 2]);
  }

  /** Offers a mover's impacts on cells, up to the time of the earliest so far. */
  eachImpact(mover: Mover, earliest: Impact | undefined, offer: Offer): void {
    const { x, y, width, height, dx, dy, mask } = mover, found = this.#found, box = this.#box;
    const stretch = Math.max(STRETCH, Math.min(width, height));
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / stretch);
    this.#offer = offer;
    this.#earliest = earliest?.time ?? 1;
    for (let step = 0; step < steps && step / steps <= this.#earliest; step++) {
      const fromX = dx * step / steps, toX = dx * (step + 1) / steps;
      const fromY = dy * step / steps, toY = dy * (step + 1) / steps;
      const left = x + Math.floor(Math.min(fromX, toX)), top = y + Math.floor(Math.min(fromY, toY));
      const right = x + width + Math.ceil(Math.max(fromX, toX));
      const bottom = y + height + Math.ceil(Math.max(fromY, toY));
      this.#cells.search(left, top, right, bottom, mask, found);
      if (step === 0) this.#burial.examine(x, y, width, height, mask, found);
      for (let at = 0, { words, end } = found; at < end; at += WORDS) {
        this.#sides = this.#sidesAt(this.#at = at, mover.response === "pass");
        if (this.#sides === 0) continue;
        box.width = words[at + RIGHT] - (box.x = words[at + LEFT]);
        box.height = words[at + BOTTOM] - (box.y = words[at + TOP]);
        eachImpact(mover, box, NO_LOOPS, 2, this.#onImpact);
      }
    }
  }

  readonly #onImpact = (impact: Impact): void => {
    if (impact.inside || impact.time > this.#earliest) return;
    if (!(this.#sides & (impact.normalX < 0 ? SIDE.left : SIDE.right))) impact.normalX = 0;
    if (!(this.#sides & (impact.normalY < 0 ? SIDE.up : SIDE.down))) impact.normalY = 0;
    if (!impact.normalX && !impact.normalY) return;
    this.#earliest = this.#offer(this.#id(this.#at), impact)?.time ?? 1;
  };

  /** Links a mover of a crowd, at the instant `now`, to the cells within its bounds. */
  link(
    links: Links,
    movers: MoverTable,
    paths: Paths,
    number: number,
    now: number,
    left: number,
    top: number,
    width: number,
    height: number,
  ): void {
    const found = this.#found, mask = movers.mask[number];
    this.#cells.search(left, top, left + width, top + height, mask, found);
    if (found.end === 0) return;
    const { place, size } = movers, k = 2 * number, x = place[k], y = place[k + 1];
    const passes = movers.response[number] === "pass";
    const goneX = paths.units(k, now), goneY = paths.units(k + 1, now);
    this.#burial.examine(x + goneX, y + goneY, size[k], size[k + 1], mask, found);
    for (let at = 0, { words, end } = found; at < end; at += WORDS) {
      const sides = this.#sidesAt(at, passes);
      if (sides === 0) continue;
      const link = links.add(
        number,
        0,
        words[at + LEFT] - x - size[k],
        words[at + RIGHT] - x,
        words[at + TOP] - y - size[k + 1],
        words[at + BOTTOM] - y,
      );
      links.describe(link, this.#id(at), passes ? sides : sides | BLOCKS);
      links.describe(link + 1, 0, 0);
    }
  }

  /**
   * What the mover heeds of a box that was found. A box that it is buried in is moved to right
   * behind it, so that going deeper is a contact.
   */
  #sidesAt(at: number, passes: boolean): number {
    const { words } = this.#found, burial = this.#burial;
    if (words[at + ONE_WAY]) return SIDE.up;
    if (passes) return ALL_SIDES;
    if (!burial.buried) return ALL_SIDES | INSIDE;
    if (!burial.overlaps(words, at)) return burial.sidesOf(words, at);
    const { wayOut, body } = burial;
    if (wayOut < 0) return 0;
    words[at + wayOut] = body[wayOut ^ 2];
    words[at + (wayOut ^ 2)] = body[wayOut ^ 2] + (wayOut < RIGHT ? STRETCH : -STRETCH);
    return NORMALS[wayOut] | INSIDE;
  }

  /** One id for a cell, whichever of its boxes is met, and on whichever lap. */
  #id(at: number): number {
    const { words } = this.#found, named = this.#named, before = this.#before;
    const layer = words[at + LAYER] | 0, column = words[at + COLUMN] | 0, row = words[at + ROW] | 0;
    const hash = column + (row << 14) + (layer << 26) & 0x3fff_ffff;
    const last = this.#lastByHash.get(hash) ?? -1;
    for (let i = last; i >= 0; i = before[i]) {
      const same = named[3 * i] === layer && named[3 * i + 1] === column;
      if (same && named[3 * i + 2] === row) return FIRST_ID + i;
    }
    this.#lastByHash.set(hash, before.length);
    named.push(layer, column, row);
    return FIRST_ID + before.push(last) - 1;
  }
}
