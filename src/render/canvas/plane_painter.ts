import { withRoom } from "../../core/arrays.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import type { Projection } from "../projection.ts";
import { FLAG, type QuadTable, SMOOTH_FRAME } from "../quad_table.ts";
import { clipFor } from "../scene.ts";
import { channels } from "../style.ts";
import { Damage } from "./damage.ts";
import { clip, type Context, type Pictures } from "./pictures.ts";
import { type BoxTest, PLACED, PlacedQuads } from "./placed_quads.ts";

/** Quads sort by one number: their layer, then their table, then their id or place in its order. */
const TABLE_STEP = 2 ** 32;

/**
 * Draws one plane's quads, frame after frame, and only those in view. Over a background it keeps
 * the last picture, scrolls that with the camera, and draws again only where something differs.
 */
export class PlanePainter {
  #placed: PlacedQuads[] = [];
  #damage = new Damage(0, 0);
  #kept: Context | undefined;
  /** All that the kept picture depends on, but for the quads and the camera's place. */
  #keptFor = "";
  #corner: Point = { x: 0, y: 0 };
  #clips: Rect[] = [];
  #keys = new Float64Array(64);
  /** The flags that the context's smoothing and blending are set for. */
  #effects = 0;

  constructor(private readonly pictures: Pictures) {}

  /** Without a `background`, it draws over what the context holds. */
  paint(
    context: Context,
    tables: readonly QuadTable[],
    projection: Projection,
    progress: number,
    background?: number,
  ): void {
    const { width, height } = context.canvas, { origin, offset, scale } = projection;
    if (width === 0 || height === 0) return;
    if (
      tables.length !== this.#placed.length ||
      tables.some((table, i) => table !== this.#placed[i].table)
    ) {
      const known = new Map(this.#placed.map((placed) => [placed.table, placed]));
      this.#placed = tables.map((table) => known.get(table) ?? new PlacedQuads(table));
      this.#keptFor = "";
    }
    if (this.#damage.width !== width || this.#damage.height !== height) {
      this.#damage = new Damage(width, height);
    }
    const damage = this.#damage, before = this.#corner, clipsBefore = this.#clips;
    const corner = this.#corner = {
      x: offset.x - Math.round(origin.x * scale),
      y: offset.y - Math.round(origin.y * scale),
    };
    this.#clips = tables.map((table) => clipFor(table, projection));
    for (const placed of this.#placed) placed.update(projection, corner, progress, damage);
    const shows: BoxTest = damage.shows.bind(damage);
    if (background === undefined) return this.#draw(context, this.#find(shows));

    const kept = this.#keep(width, height), keptFor = [width, height, scale, background].join();
    const usable = keptFor === this.#keptFor;
    this.#keptFor = "";
    if (usable) this.#scroll(kept, corner.x - before.x, corner.y - before.y, clipsBefore);
    damage.resolve();
    const { runs } = damage;
    const touched = usable && runs.length > 0 ? this.#find(damage.touches.bind(damage)) : 0;
    // Patching costs a copy for each run, so it does not pay where little else is in view.
    const cost = touched + runs.length, patches = usable && this.#count(shows, cost) >= cost;
    if (patches && runs.length === 0) context.drawImage(kept.canvas, 0, 0);
    else {
      context.fillStyle = `rgb(${channels(background)})`;
      context.fillRect(0, 0, width, height);
      this.#draw(context, patches ? touched : this.#find(shows));
      // A clip of many parts is slow, so the quads are drawn whole, and the right parts copied.
      for (
        const { x, y, width: across, height: down } of patches
          ? runs
          : [{ x: 0, y: 0, width, height }]
      ) {
        kept.drawImage(context.canvas, x, y, across, down, x, y, across, down);
      }
      if (patches) context.drawImage(kept.canvas, 0, 0);
    }
    this.#keptFor = keptFor;
  }

  #keep(width: number, height: number): Context {
    this.#kept ??= this.pictures.createContext({ alpha: false });
    const { canvas } = this.#kept;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    return this.#kept;
  }

  /** Moves the kept picture, and damages what that uncovers, and what has passed a clip's edge. */
  #scroll(kept: Context, x: number, y: number, clipsBefore: readonly Rect[]): void {
    const damage = this.#damage, { width, height } = damage, whole = { x: 0, y: 0, width, height };
    if (x || y) kept.drawImage(kept.canvas, x, y);
    [whole, ...this.#clips].forEach((now, i) => {
      const was = i ? clipsBefore[i - 1] : whole;
      const across = (a: number, b: number): void =>
        damage.add(Math.min(a, b), 0, Math.max(a, b), height);
      const down = (a: number, b: number): void =>
        damage.add(0, Math.min(a, b), width, Math.max(a, b));
      across(now.x, was.x + x);
      across(now.x + now.width, was.x + was.width + x);
      down(now.y, was.y + y);
      down(now.y + now.height, was.y + was.height + y);
    });
  }

  /** Lists the keys of the quads that pass `test`, and returns how many there are. */
  #find(test: BoxTest): number {
    let count = 0;
    this.#placed.forEach((placed, table, { length }) =>
      placed.find(test, (id) => {
        this.#keys = withRoom(this.#keys, count + 1);
        const quads = placed.table, place = quads.sorter ? quads.placeInOrder(id) : id;
        this.#keys[count++] = (quads.layers[id] * length + table) * TABLE_STEP + place;
        return true;
      })
    );
    return count;
  }

  /** How many quads pass `test`. It stops counting at about `limit`. */
  #count(test: BoxTest, limit: number): number {
    let count = 0;
    for (const placed of this.#placed) if (count < limit) placed.find(test, () => ++count < limit);
    return count;
  }

  #draw(context: Context, count: number): void {
    const keys = this.#keys.subarray(0, count).sort();
    for (let i = 0; i < count;) {
      const group = Math.floor(keys[i] / TABLE_STEP), table = group % this.#placed.length;
      const { words, table: quads } = this.#placed[table], order = quads.sorter && quads.order;
      context.save();
      clip(context, this.#clips[table]);
      this.#effects = 0;
      for (; i < count && keys[i] < (group + 1) * TABLE_STEP; i++) {
        const place = keys[i] - group * TABLE_STEP;
        this.#drawQuad(context, words, (order ? order[place] : place) * PLACED.words);
      }
      context.restore();
    }
  }

  #drawQuad(context: Context, words: Int32Array, at: number): void {
    const color = words[at + PLACED.color], frameAt = words[at + PLACED.frameAt];
    const all = words[at + PLACED.flags] | (frameAt & SMOOTH_FRAME ? FLAG.smooth : 0);
    const flags = all & (0xffff | FLAG.flipX | FLAG.flipY),
      effects = all & (FLAG.add | FLAG.smooth);
    const picture = this.pictures.get(
      frameAt,
      words[at + PLACED.frameSize],
      color & 0xffffff,
      words[at + PLACED.flash],
    );
    if (effects !== this.#effects) {
      this.#effects = effects;
      context.imageSmoothingEnabled = (effects & FLAG.smooth) !== 0;
      context.globalCompositeOperation = effects & FLAG.add ? "lighter" : "source-over";
    }
    context.globalAlpha = (color >>> 24) / 255;
    for (let down = at + PLACED.y; down < at + PLACED.y + 4; down += 2) {
      for (let across = at + PLACED.x; across < at + PLACED.x + 4; across += 2) {
        const x = words[across] + this.#corner.x, width = words[across + 1];
        const y = words[down] + this.#corner.y, height = words[down + 1];
        if (width === 0 || height === 0) continue;
        if (flags === 0) {
          context.drawImage(picture, x, y, width, height);
          continue;
        }
        context.translate(x + width / 2, y + height / 2);
        context.rotate((flags & 0xffff) / 0x10000 * 2 * Math.PI);
        context.scale(flags & FLAG.flipX ? -1 : 1, flags & FLAG.flipY ? -1 : 1);
        context.drawImage(picture, -width / 2, -height / 2, width, height);
        context.resetTransform();
      }
    }
  }
}
