import type { Field } from "../../core/field.ts";
import { PAGE } from "../../core/pages.ts";
import { MAX_ENTITIES } from "../../core/population.ts";
import { FLAG, opacityOf, QuadTable } from "../quad_table.ts";
import type { LayerStyle } from "./looks.ts";
import { TILE_FLIP } from "./tile.ts";
import type { Picture } from "./tile_art.ts";

/** A part of a layer, by its edges in cells. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** One layer's quads, in the order of their ids. They stay from frame to frame. */
export class LayerQuads {
  table: QuadTable;
  /** By id: what it shows, if it is drawn. */
  #pictures: (Picture | undefined)[] = [];
  #idsChanged = false;
  #artVersion = 0;
  /** The layer's offset and parallax, in units. It is part of each position. */
  #shiftX = 0;
  #shiftY = 0;
  #tint = 0xffffff;
  #alpha = 1;
  #layer = 0;

  /** With a `field`, quads cross its joined edges as sprites do. */
  constructor(private readonly field?: Field) {
    this.table = new QuadTable(field);
  }

  /** Makes room for ids below `count`, and draws no others. */
  resize(count: number): void {
    if (count > MAX_ENTITIES) {
      throw new RangeError(
        `A layer can have at most ${MAX_ENTITIES} tiles in view, not ${count}: give the game a camera that shows fewer`,
      );
    }
    const room = this.table.x.length;
    if (count > room || count < room / 8 - PAGE) {
      const length = Math.ceil(Math.min(MAX_ENTITIES, count * 1.25 + 1) / PAGE) * PAGE;
      this.table = new QuadTable(this.field);
      this.table.usePositions(new Int32Array(length), new Int32Array(length));
    }
    this.#pictures = new Array(count).fill(undefined);
    this.#idsChanged = true;
  }

  /** Returns whether the quads must be put again to show it. */
  restyle({ tint = 0xffffff, alpha = 1, layer = 0 }: LayerStyle): boolean {
    if (tint === this.#tint && alpha === this.#alpha && layer === this.#layer) return false;
    [this.#tint, this.#alpha, this.#layer] = [tint, alpha, layer];
    return true;
  }

  /** In units. */
  shiftTo(x: number, y: number): void {
    const { table } = this, { ids } = table, stepX = x - this.#shiftX, stepY = y - this.#shiftY;
    if (stepX === 0 && stepY === 0) return;
    [this.#shiftX, this.#shiftY] = [x, y];
    for (let i = 0; i < ids.length; i++) {
      table.x[ids[i]] += stepX;
      table.y[ids[i]] += stepY;
      table.snap(ids[i]);
    }
  }

  /** The place and size are in units. `tile` gives the flips. */
  put(
    id: number,
    picture: Picture,
    tile: number,
    x: number,
    y: number,
    width: number,
    height: number,
    alpha = 1,
    turn = 0,
  ): void {
    const { table } = this;
    if (!this.#pictures[id]) this.#idsChanged = true;
    this.#pictures[id] = picture;
    x += this.#shiftX;
    y += this.#shiftY;
    if (table.x[id] !== x || table.y[id] !== y) {
      table.x[id] = x;
      table.y[id] = y;
      table.snap(id);
    }
    table.setShape(id, width, height, 0, 0);
    table.setFrame(id, picture.frame);
    table.setColor(id, this.#tint & 0xffffff, opacityOf(this.#alpha * alpha));
    table.setFlags(
      id,
      turn | (tile & TILE_FLIP.x ? FLAG.flipX : 0) | (tile & TILE_FLIP.y ? FLAG.flipY : 0),
    );
    table.setLayer(id, this.#layer);
  }

  hide(id: number): void {
    if (!this.#pictures[id]) return;
    this.#pictures[id] = undefined;
    this.#idsChanged = true;
  }

  /** Ends a frame's changes. `artVersion` says whether animated tiles have moved on. */
  finish(artVersion: number): QuadTable {
    const { table } = this, pictures = this.#pictures;
    if (this.#idsChanged) {
      const ids = new Uint32Array(pictures.length);
      let count = 0;
      for (let id = 0; id < pictures.length; id++) if (pictures[id]) ids[count++] = id;
      table.useIds(ids.subarray(0, count));
      this.#idsChanged = false;
    }
    if (artVersion === this.#artVersion) return table;
    this.#artVersion = artVersion;
    for (let id = 0; id < pictures.length; id++) {
      const picture = pictures[id];
      if (picture?.frames) table.setFrame(id, picture.frame);
    }
    return table;
  }
}
