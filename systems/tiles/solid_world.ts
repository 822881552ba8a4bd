// What each built-in system asks of a world's solid tiles. It is all here, and not in those systems,
// so that a game with no tiles does not carry it.
import { ALL_LAYERS, Body } from "../../components/body.ts";
import type { Entity } from "../../src/core/entity.ts";
import { publish, publishLazily } from "../../src/core/events.ts";
import type { Direction, Point, Rect } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import { onLoop, toCells, toUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { meetCells } from "../../src/space/cells/cell_ray.ts";
import {
  BoxList,
  firstSolid,
  ONE_WAY,
  SolidCells,
  type TilePlace,
  TOP,
  WORDS,
} from "../../src/space/cells/solid_cells.ts";
import { SweptCells } from "../../src/space/cells/swept_cells.ts";
import type { Meeting, Ray } from "../../src/space/ray.ts";
import { TileBlocked, TileContact } from "./solid_events.ts";
import { RuledLayer } from "./solid_layer.ts";

const CONTACT_WORDS = 8;

/** One world's solid tiles. Lengths are in units, but for cells of the field. */
export class Solids {
  /** Searches them, and allocates nothing. */
  readonly cells: SolidCells;
  readonly #world: World;
  readonly #swept: SweptCells;
  readonly #found = new BoxList();
  #texts: readonly string[] = [];
  #layers: RuledLayer[] = [];
  #contacts: number[] = [];

  constructor(world: World) {
    this.#world = world;
    this.cells = new SolidCells(world.field);
    this.#swept = new SweptCells(this.cells);
  }

  /** Catches up with the stored rules, and with the layers that they name. */
  follow(texts: readonly string[]): this {
    if (texts !== this.#texts) {
      const known = new Map(this.#layers.map((layer) => [layer.text, layer]));
      this.cells.layers = this.#layers = texts.map((text) =>
        known.get(text) ?? new RuledLayer(text)
      );
      this.#texts = texts;
    }
    for (let i = 0; i < this.#layers.length; i++) this.#layers[i].follow(this.#world);
    return this;
  }

  beginSweep(): SweptCells {
    this.#swept.reset();
    this.#contacts = [];
    return this.#swept;
  }

  noteContact(
    id: number,
    cell: number,
    normalX: number,
    normalY: number,
    x: number,
    y: number,
  ): void {
    this.#contacts.push(this.#world[STATE].registry.entityOf(id), normalX, normalY, x, y);
    this.#swept.describe(cell, this.#contacts);
  }

  endSweep(): void {
    const words = this.#contacts, { layers, spanX, spanY } = this.cells;
    if (words.length === 0) return;
    const eventAt = (at: number) => ({
      entity: words[at] as Entity,
      layer: layers[words[at + 5]].name,
      column: words[at + 6],
      row: words[at + 7],
      normalX: words[at + 1],
      normalY: words[at + 2],
      x: toCells(onLoop(words[at + 3], spanX)),
      y: toCells(onLoop(words[at + 4], spanY)),
    });
    publishLazily(
      this.#world,
      TileContact.definition,
      () =>
        Array.from({ length: words.length / CONTACT_WORDS }, (_, i) => eventAt(i * CONTACT_WORDS)),
    );
  }

  /** A ray's earliest meetings, among tiles and its earliest with bodies. */
  meet(ray: Ray, mask: number, withBodies: Meeting[]): Meeting[] {
    return meetCells(this.cells, ray, mask, this.#found, withBodies);
  }

  /** Whether a tile is under the feet of a body. One part-way through a one-way tile is not on it. */
  supports(x: number, width: number, feet: number, mask: number): boolean {
    const found = this.#found, left = toUnits(x);
    this.cells.search(left, feet, left + toUnits(width), feet + 1, mask, found);
    for (let at = 0; at < found.end; at += WORDS) {
      if (!found.words[at + ONE_WAY] || found.words[at + TOP] === feet) return true;
    }
    return false;
  }

  /** The first tile that is solid on every side and shares some area with a box. */
  firstIn(
    x: number,
    y: number,
    width: number,
    height: number,
    mask: number,
  ): TilePlace | undefined {
    const { cells } = this, found = this.#found;
    // More than a lap holds nothing new.
    const right = (x = onLoop(x, cells.spanX)) + Math.min(width, cells.spanX || width);
    const bottom = (y = onLoop(y, cells.spanY)) + Math.min(height, cells.spanY || height);
    cells.search(x, y, right, bottom, mask, found, true);
    const at = firstSolid(found);
    return at < 0 ? undefined : cells.placeOf(found, at);
  }

  /** Visits the sides of each box in an area that is solid on every side, on each lap. */
  eachSolidBox(
    left: number,
    top: number,
    right: number,
    bottom: number,
    mask: number,
    visit: (left: number, top: number, right: number, bottom: number) => void,
  ): void {
    this.cells.search(left, top, right, bottom, mask, this.#found);
    for (let at = 0, { words, end } = this.#found; at < end; at += WORDS) {
      if (!words[at + ONE_WAY]) visit(words[at], words[at + 1], words[at + 2], words[at + 3]);
    }
  }

  /** Up to `most` of the boxes in an area, in cells, for the inspector to outline. */
  boxesIn({ x, y, width, height }: Rect, most: number): Rect[] {
    const found = this.#found;
    this.cells.search(toUnits(x), toUnits(y), toUnits(x + width), toUnits(y + height), -1, found);
    return Array.from({ length: Math.min(most, found.end / WORDS) }, (_, i) => {
      const [x, y, right, bottom] = found.words.subarray(i * WORDS, (i + 1) * WORDS).map(toCells);
      return { x, y, width: right - x, height: bottom - y };
    });
  }

  /** The tile that keeps a step out of a cell of the field. A one-way top stops only a step down. */
  barring({ x, y }: Point, direction?: Direction, mask = ALL_LAYERS): TilePlace | undefined {
    const found = this.#found, left = toUnits(x), top = toUnits(y);
    this.cells.search(left, top, left + UNITS_PER_CELL, top + UNITS_PER_CELL, mask, found);
    for (let at = 0; at < found.end; at += WORDS) {
      const lands = direction === "down" && found.words[at + TOP] >= top;
      if (lands || !found.words[at + ONE_WAY]) return this.cells.placeOf(found, at);
    }
    return undefined;
  }

  /** Whether a tile keeps `mover` out of a cell during the step of `entity`. It reports one that does. */
  blocks(entity: Entity, direction: Direction, mover: Entity, cell: Point): boolean {
    const world = this.#world;
    const mask = world.has(mover, Body) ? world.get(mover, Body).mask : ALL_LAYERS;
    const tile = this.barring(cell, direction, mask);
    if (tile) publish(world, TileBlocked.definition, { entity, direction, ...tile });
    return tile !== undefined;
  }
}
