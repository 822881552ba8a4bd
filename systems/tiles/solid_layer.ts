import { STATE } from "../../src/core/state.ts";
import type { Store } from "../../src/core/store.ts";
import { toUnits } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { Shape, SolidLayer } from "../../src/space/cells/solid_cells.ts";
import type { Layer } from "./layer.ts";
import { readRule, Shapes } from "./solid_rules.ts";
import { tileStore } from "./tile_store.ts";

const NO_ROWS: readonly string[] = [];

/** A stored rule, joined to the tile layer or the grid that it names. */
export class RuledLayer implements SolidLayer {
  readonly name: string;
  readonly bits: number;
  readonly x: number;
  readonly y: number;
  readonly overhang: number;
  tileWidth = 1;
  tileHeight = 1;
  firstColumn = 0;
  firstRow = 0;
  endColumn = 0;
  endRow = 0;
  readonly #shapes: Shapes;
  /** For a grid: the shape of each letter, by its code. */
  readonly #byCode: (Shape | undefined)[] | undefined;
  #grid: Store | undefined;
  #rows = NO_ROWS;
  #tiles: Layer | undefined;

  constructor(readonly text: string) {
    const rule = readRule(text), { letters } = rule;
    this.name = rule.name;
    this.bits = rule.layer | 0;
    this.x = toUnits(rule.offsetX);
    this.y = toUnits(rule.offsetY);
    this.#shapes = new Shapes(rule);
    this.overhang = this.#shapes.overhang;
    this.#byCode = letters ? [] : undefined;
    for (let i = 0; letters && i < letters.length; i++) {
      this.#byCode![letters.charCodeAt(i)] = this.#shapes.of(i);
    }
  }

  /** Catches up with writes and restores. A layer that is gone is empty. */
  follow(world: World): void {
    if (this.#byCode) return this.#followGrid(world);
    const tiles = this.#tiles = tileStore(world).layers.get(this.name);
    this.endColumn = (this.firstColumn = tiles?.x ?? 0) + (tiles?.width ?? 0);
    this.endRow = (this.firstRow = tiles?.y ?? 0) + (tiles?.height ?? 0);
    this.tileWidth = tiles?.tileWidth ?? 1;
    this.tileHeight = tiles?.tileHeight ?? 1;
  }

  /** A grid is found by its name, since a resumed game may not have used it yet. */
  #followGrid(world: World): void {
    const { registry } = world[STATE];
    this.#grid ??= registry.stores.find(({ definition }) => definition.name === this.name);
    if (this.#grid) registry.checkRead?.(this.#grid);
    const rows = this.#rows = this.#grid?.columns.rows?.[0] as readonly string[] ?? NO_ROWS;
    this.endColumn = rows[0]?.length ?? 0;
    this.endRow = rows.length;
  }

  /** What it is read from, and how often that has changed. While both stay, so do its shapes. */
  get source(): unknown {
    return this.#tiles ?? this.#rows;
  }

  get version(): number {
    return this.#tiles?.version ?? 0;
  }

  shapeAt(column: number, row: number): Shape | undefined {
    if (this.#byCode) return this.#byCode[this.#rows[row].charCodeAt(column)];
    const tile = this.#tiles!.withFlips(column, row);
    return tile === 0 ? undefined : this.#shapes.of(tile);
  }
}
