import { Sprite } from "../../components/sprite.ts";
import { withRoom } from "../../src/core/arrays.ts";
import { fieldOf } from "../../src/core/component.ts";
import type { Rect } from "../../src/core/geometry.ts";
import { PAGE } from "../../src/core/pages.ts";
import type { RawColumns } from "../../src/core/registry.ts";
import type { Store } from "../../src/core/store.ts";
import { toCells } from "../../src/core/units.ts";
import type { Atlas } from "../../src/render/art/atlas.ts";
import { FLAG, opacityOf, pageOf, type QuadTable, turnOf } from "../../src/render/quad_table.ts";
import { WrittenFields } from "./written_fields.ts";

type Schema = typeof Sprite.definition.schema;

/** Some of a sprite's fields, as `markFields` takes them. */
export function fieldBits(...names: readonly (keyof Schema)[]): number {
  return names.reduce((bits, name) => bits | 1 << fieldOf(Sprite.definition, name).index, 0);
}

const PICTURE = fieldBits("name", "frame");
const COLOR = fieldBits("tint", "alpha");
const FLAGS = fieldBits("rotation", "flipX", "flipY", "cell");
const LAYER = fieldBits("layer");
const SHAPE = ~(PICTURE | COLOR | FLAGS | LAYER) | fieldBits("rotation");

/** Past this share of a page, finding which fields changed is cheaper than copying them all. */
const DENSE = 1 / 3;

/** Keeps quads' styles up to date with the sprites' columns. The table notes which words differ. */
export class SpriteStyles {
  readonly #written: WrittenFields;
  /** Up to a page of ids at a time, which stay in the processor's cache from part to part. */
  readonly #batch = new Uint32Array(PAGE);
  #counts = new Uint32Array(0);

  constructor(
    private readonly sprites: Store,
    private readonly atlas: Atlas,
    private readonly quads: QuadTable,
  ) {
    this.#written = new WrittenFields(sprites);
  }

  /** Copies some `fields`, or else any that were written, for those of the ids that are `shown`. */
  copy(ids: Uint32Array, shown: Float64Array, fields?: number): void {
    const batch = this.#batch, written = this.#written;
    const counts = this.#counts = withRoom(this.#counts, pageOf(shown.length) + 1).fill(0);
    const least = PAGE * DENSE;
    let sparse = ids.length;
    if (fields === undefined && ids.length > least) {
      for (let i = 0; i < ids.length; i++) counts[pageOf(ids[i])]++;
      for (let page = 0; page * PAGE < this.sprites.has.length; page++) {
        if (!(counts[page] > least)) continue;
        sparse -= counts[page];
        this.#copyPage(page, shown);
      }
    }
    let count = 0;
    for (let i = 0; sparse > 0 && i < ids.length; i++) {
      const id = ids[i];
      if (shown[id] === 0 || counts[pageOf(id)] > least) continue;
      written.forget(pageOf(id));
      batch[count++] = id;
      if (count < PAGE) continue;
      this.#copyBatch(count, fields ?? ~0);
      count = 0;
    }
    this.#copyBatch(count, fields ?? ~0);
  }

  #copyPage(page: number, shown: Float64Array): void {
    const batch = this.#batch, fields = this.#written.since(page);
    let count = 0;
    for (let id = page * PAGE, end = id + PAGE; fields && id < end; id++) {
      if (shown[id] !== 0) batch[count++] = id;
    }
    this.#copyBatch(count, fields);
    this.#written.note(page, fields);
  }

  #copyBatch(count: number, fields: number): void {
    if (count === 0) return;
    const columns = this.sprites.columns as unknown as RawColumns<Schema>;
    const job = { ids: this.#batch, count, columns, quads: this.quads };
    if (fields & PICTURE) copyFrames(job, this.atlas);
    if (fields & COLOR) copyColors(job);
    if (fields & FLAGS) copyFlags(job);
    if (fields & LAYER) copyLayers(job);
    if (fields & SHAPE) copyShapes(job);
  }
}

interface Job {
  readonly ids: Uint32Array;
  readonly count: number;
  readonly columns: RawColumns<Schema>;
  readonly quads: QuadTable;
}

function copyFrames({ ids, count, columns: { name, frame }, quads }: Job, atlas: Atlas): void {
  let lastName: string | undefined, frames: readonly Rect[] = [];
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (name[id] !== lastName) frames = atlas.framesOf(lastName = name[id]);
    quads.setFrame(id, frames[frames.length > 1 ? frame[id] % frames.length : 0]);
  }
}

function copyColors({ ids, count, columns: { tint, alpha }, quads }: Job): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    quads.setColor(id, tint[id] & 0xffffff, opacityOf(alpha[id]));
  }
}

function copyFlags({ ids, count, columns: { rotation, flipX, flipY, cell }, quads }: Job): void {
  for (let i = 0; i < count; i++) {
    const id = ids[i], angle = rotation[id];
    const flips = (flipX[id] && FLAG.flipX) | (flipY[id] && FLAG.flipY);
    quads.setFlags(id, (angle === 0 ? 0 : turnOf(angle)) | flips | (cell[id] && FLAG.cell));
  }
}

function copyLayers({ ids, count, columns: { layer }, quads }: Job): void {
  for (let i = 0; i < count; i++) {
    quads.setLayer(ids[i], layer[ids[i]]);
  }
}

function copyShapes({ ids, count, columns, quads }: Job): void {
  const { widthUnits, heightUnits, offsetXUnits, offsetYUnits, rotation, originX, originY } =
    columns;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (rotation[id] === 0 || (originX[id] === 0.5 && originY[id] === 0.5)) {
      quads.setShape(id, widthUnits[id], heightUnits[id], offsetXUnits[id], offsetYUnits[id]);
    } else {
      quads.setTurnedShape(id, {
        width: toCells(widthUnits[id]),
        height: toCells(heightUnits[id]),
        offsetX: toCells(offsetXUnits[id]),
        offsetY: toCells(offsetYUnits[id]),
        originX: originX[id],
        originY: originY[id],
        rotation: rotation[id],
      });
    }
  }
}
