import { lowerBound } from "../../core/arrays.ts";
import type { Field } from "../../core/field.ts";
import { PAGE } from "../../core/pages.ts";
import { MAX_ENTITIES } from "../../core/population.ts";
import { FLAG, opacityOf, QuadTable } from "../quad_table.ts";
import type { LayerStyle } from "./looks.ts";
import { TILE_FLIP } from "./tile.ts";
import type { Picture } from "./tile_art.ts";

/** Up to this many ids are put in or taken out one by one. */
const FEW = 8;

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
  /** The ids that have come or gone in this frame, or undefined once they are too many to merge. */
  #toggled: number[] | undefined = [];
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
    this.#toggled = undefined;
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
    if (!this.#pictures[id]) this.#toggle(id);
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
    this.#toggle(id);
  }

  #toggle(id: number): void {
    if (this.#toggled && this.#toggled.push(id) > FEW) this.#toggled = undefined;
  }

  #listIds(): Uint32Array {
    const pictures = this.#pictures, toggled = this.#toggled, old = this.table.ids;
    const ids = new Uint32Array(toggled ? old.length + toggled.length : pictures.length);
    let count = toggled ? old.length : 0;
    if (toggled) ids.set(old);
    else for (let id = 0; id < pictures.length; id++) if (pictures[id]) ids[count++] = id;
    for (const id of toggled ?? []) {
      const place = lowerBound(ids, id, 0, count);
      if (place < count && ids[place] === id) ids.copyWithin(place, place + 1, count--);
      else ids.copyWithin(place + 1, place, count++)[place] = id;
    }
    this.#toggled = [];
    return ids.subarray(0, count);
  }

  /** Ends a frame's changes. `artVersion` says whether animated tiles have moved on. */
  finish(artVersion: number): QuadTable {
    const { table } = this, pictures = this.#pictures;
    if (this.#toggled?.length !== 0) table.useIds(this.#listIds());
    if (artVersion === this.#artVersion) return table;
    this.#artVersion = artVersion;
    for (let id = 0; id < pictures.length; id++) {
      const picture = pictures[id];
      if (picture?.frames) table.setFrame(id, picture.frame);
    }
    return table;
  }
}
