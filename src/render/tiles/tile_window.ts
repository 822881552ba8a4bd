// A tile layer is drawn through a window of blocks that covers the view. When the view scrolls, the
// blocks that come in take the places of those that have left, and the others stay as they are.
// Where tiles can overlap, the quads must be in the layer's order, so then all are laid out again.
import type { Field } from "../../core/field.ts";
import { modulo, toUnits } from "../../core/units.ts";
import type { Box, LayerQuads } from "./layer_quads.ts";
import type { TileLayerLook } from "./looks.ts";
import { CHUNK, CHUNK_BITS, type ChunkView, TILE_FLIP, type TileReader } from "./tile.ts";
import type { TileArt } from "./tile_art.ts";

/** A block is a quarter of a chunk, so that little is drawn beyond the view. */
const BLOCK = 16;
/** Stands for a cell outside the layer, since a grid may have a picture for 0. */
const OUTSIDE = -1;

/** The window's place along the columns, or along the rows. */
class Axis {
  /** The first block in the window, and how many it has. */
  first = 0;
  count = 0;
  /** The columns or rows that may be drawn. */
  start = 0;
  end = 0;
  /** On a looping axis, the blocks to a lap. Otherwise 0. */
  #lap = 0;

  /** `from`, `to` and `span` are in tiles. `span` is 0 unless the axis loops. */
  cover(from: number, to: number, start: number, length: number, span: number): void {
    this.start = span ? Math.max(0, start) : start;
    this.end = Math.min(start + length, span ? Math.ceil(span - 1e-9) : Infinity);
    const lap = this.#lap = Math.ceil(span / BLOCK);
    const blockAt = (place: number): number =>
      span
        ? Math.floor(place / span) * lap + Math.floor(modulo(place, span) / BLOCK)
        : Math.floor(place / BLOCK);
    const lowest = span ? 0 : blockAt(start), all = lap || blockAt(this.end - 1) + 1 - lowest;
    const low = blockAt(from), high = blockAt(to) + 1;
    // A count that would do wherever the view stood keeps the window's shape while it scrolls.
    const wanted = Math.min(all, Math.max(high - low, Math.ceil((to - from) / BLOCK) + 1));
    if (wanted > this.count || wanted * 2 <= this.count || all < this.count) this.count = wanted;
    const first = Math.min(low, Math.max(this.first, high - this.count));
    this.first = span && this.count < all
      ? first
      : Math.max(lowest, Math.min(first, lowest + all - this.count));
  }

  /** The first column or row of a block. With `ascending`, those past a joined edge come first. */
  startOf(index: number, ascending: boolean): number {
    const lap = this.#lap;
    if (!lap) return (this.first + index) * BLOCK;
    const first = modulo(this.first, lap), past = ascending ? first + this.count - lap : 0;
    return (index < past ? index : (first + index - Math.max(0, past)) % lap) * BLOCK;
  }
}

/** What one block of the window shows. */
interface Slot {
  column: number;
  row: number;
  chunk: ChunkView | undefined;
  version: number;
}

/** Keeps the quads of the part of a tile layer that is in view. */
export class TileWindow {
  readonly #across = new Axis();
  readonly #down = new Axis();
  #slots: Slot[] = [];
  /** By id: the tile that it was last given. */
  #tiles = new Int32Array(0);
  /** All that the quads depend on, but for the tiles and the style. */
  #laidOutFor: unknown[] = [];

  constructor(private readonly quads: LayerQuads, private readonly field: Field) {}

  /** With `restyled`, every quad is put again. */
  update(
    reader: TileReader,
    art: TileArt,
    { order = "right-down" }: TileLayerLook,
    view: Box,
    restyled: boolean,
  ): void {
    const across = this.#across, down = this.#down, { field } = this;
    const { tileWidth, tileHeight } = reader, side = Math.max(art.side, tileWidth, tileHeight);
    // A tile reaches right and up, and its sides swap with the diagonal flip.
    const right = side - tileWidth + art.offset, up = side - tileHeight + art.offset;
    across.cover(
      (view.left - right) / tileWidth,
      (view.right + art.offset) / tileWidth,
      reader.x,
      reader.width,
      field.joinedX ? field.width / tileWidth : 0,
    );
    down.cover(
      (view.top - art.offset) / tileHeight,
      (view.bottom + up) / tileHeight,
      reader.y,
      reader.height,
      field.joinedY ? field.height / tileHeight : 0,
    );
    const overlaps = right + up > 0, blocks = across.count * down.count;
    const layout = [
      ...[art, order, tileWidth, tileHeight],
      ...[across.count, across.start, across.end, down.count, down.start, down.end],
    ];
    if (layout.some((each, i) => each !== this.#laidOutFor[i])) {
      this.quads.resize(blocks * BLOCK * BLOCK);
      this.#tiles = new Int32Array(blocks * BLOCK * BLOCK);
      this.#slots = [];
      this.#laidOutFor = layout;
    } else if (restyled) this.#slots = [];

    const rowLength = across.count * BLOCK;
    const leftward = overlaps && order.startsWith("left"),
      upward = overlaps && order.endsWith("up");
    for (let j = 0; j < down.count; j++) {
      for (let i = 0; i < across.count; i++) {
        const place = overlaps ? j * across.count + i : modulo(across.first + i, across.count) +
          modulo(down.first + j, down.count) * across.count;
        const column = across.startOf(i, overlaps), row = down.startOf(j, overlaps);
        const old = this.#slots[place];
        const chunk = reader.chunk(column >> CHUNK_BITS, row >> CHUNK_BITS);
        const version = chunk?.version ?? 0, stays = old?.column === column && old.row === row;
        if (stays && old.chunk === chunk && old.version === version) continue;
        const slot = { column, row, chunk, version };
        if (overlaps) {
          const x = leftward ? rowLength - 1 - i * BLOCK : i * BLOCK;
          const y = upward ? (down.count - j) * BLOCK - 1 : j * BLOCK;
          const stepY = upward ? -rowLength : rowLength;
          this.#fill(reader, art, slot, stays, y * rowLength + x, leftward ? -1 : 1, stepY);
        } else this.#fill(reader, art, slot, stays, place * BLOCK * BLOCK, 1, BLOCK);
        this.#slots[place] = slot;
      }
    }
  }

  /** `first` is the id of the block's top left tile, and the steps lead to its neighbours' ids. */
  #fill(
    { tileWidth, tileHeight }: TileReader,
    art: TileArt,
    slot: Slot,
    onlyChanges: boolean,
    first: number,
    stepX: number,
    stepY: number,
  ): void {
    const { quads } = this, shown = this.#tiles, across = this.#across, down = this.#down;
    const tiles = slot.chunk?.tiles;
    for (let v = 0; v < BLOCK; v++) {
      const row = slot.row + v, rowInside = row >= down.start && row < down.end;
      const rowAt = (row & CHUNK - 1) << CHUNK_BITS, bottom = toUnits((row + 1) * tileHeight);
      for (let u = 0, id = first + v * stepY; u < BLOCK; u++, id += stepX) {
        const column = slot.column + u;
        const inside = tiles && rowInside && column >= across.start && column < across.end;
        const tile = inside ? tiles[rowAt | column & CHUNK - 1] : OUTSIDE;
        if (onlyChanges && shown[id] === tile) continue;
        shown[id] = tile;
        const picture = tile === OUTSIDE ? null : art.picture(tile);
        if (!picture) {
          quads.hide(id);
          continue;
        }
        const { width = tileWidth, height = tileHeight, offsetX = 0, offsetY = 0 } = picture.look;
        const swapped = tile & TILE_FLIP.diagonal;
        // Each edge is rounded by itself, so that neighbours share theirs.
        const left = toUnits(column * tileWidth);
        const right = toUnits((column + (swapped ? height : width) / tileWidth) * tileWidth);
        const top = toUnits((row + 1 - (swapped ? width : height) / tileHeight) * tileHeight);
        const x = left + toUnits(offsetX), y = top + toUnits(offsetY);
        quads.put(id, picture, tile, x, y, right - left, bottom - top);
      }
    }
  }
}
