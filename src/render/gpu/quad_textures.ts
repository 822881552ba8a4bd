import { PAGE } from "../../core/pages.ts";
import { UNITS_PER_CELL } from "../../core/units.ts";
import { bind, createUniforms } from "./pipeline.ts";
import type { Projection } from "../projection.ts";
import { eachRun, type QuadTable, STALE, WORDS } from "../quad_table.ts";
import { type CopyListSource, Instances } from "./instances.ts";

const VIEW_WORDS = 10;
/** Sending this many fresh words between stale ones costs less than another call does. */
const GAP_WORDS = 4096;

/** The GPU's copy of one quad table. It stays between frames, and only stale pages are sent. */
export class GpuQuads {
  readonly #view: GPUBuffer;
  readonly #viewInts = new Int32Array(VIEW_WORDS);
  readonly #viewFloats = new Float32Array(this.#viewInts.buffer);
  /** Shapes, paints and frames, then x and y, then the previous x and y: the shader's binding order. */
  #textures: GPUTexture[] = [];
  /** For the textures as they stand, and for them swapped. */
  #bindGroups: GPUBindGroup[] = [];
  readonly #instances: Instances;
  #instanceBuffer: GPUBuffer | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly layout: GPUBindGroupLayout,
    readonly atlas: GPUTexture,
    private readonly table: QuadTable,
    copyList: CopyListSource | undefined,
  ) {
    this.#view = createUniforms(device, VIEW_WORDS * 4);
    this.#instances = new Instances(table, copyList);
  }

  /** `canvas` is the size of the whole target, in pixels. */
  upload(projection: Projection, canvas: readonly number[], progress: number): void {
    const { table } = this, { origin, offset, scale } = projection;
    if (this.#textures[0]?.height !== table.pageCount) this.#allocate();
    this.#instances.update(progress < 1);
    this.#swapIfDue();
    const [shapes, paints, frames, x, y, previousX, previousY] = this.#textures;
    this.#send(STALE.shape, shapes, table.shapes, WORDS);
    this.#send(STALE.paint, paints, table.paints, WORDS);
    this.#send(STALE.frame, frames, table.frames, 1);
    this.#send(STALE.position, x, table.x, 1);
    this.#send(STALE.position, y, table.y, 1);
    this.#send(STALE.previous, previousX, table.previousX, 1);
    this.#send(STALE.previous, previousY, table.previousY, 1);
    table.stale.fill(0);
    this.#sendInstances();

    this.#viewInts.set([
      origin.x * UNITS_PER_CELL,
      origin.y * UNITS_PER_CELL,
      table.spanX,
      table.spanY,
    ]);
    this.#viewFloats.set([offset.x, offset.y, ...canvas, scale / UNITS_PER_CELL, 1 - progress], 4);
    this.device.queue.writeBuffer(this.#view, 0, this.#viewInts);
  }

  draw(pass: GPURenderPassEncoder, start: number, end: number): void {
    const first = this.#instances.placeOf(start);
    pass.setBindGroup(0, this.#bindGroups[0]);
    pass.setVertexBuffer(0, this.#instanceBuffer!, first * 4);
    pass.drawIndexed(this.#instances.withAllCopies ? 24 : 6, this.#instances.placeOf(end) - first);
  }

  destroy(): void {
    for (const resource of [this.#view, this.#instanceBuffer, ...this.#textures]) {
      resource?.destroy();
    }
  }

  #allocate(): void {
    const { device, table } = this, most = device.limits.maxTextureDimension2D * PAGE;
    if (table.x.length > most) throw new RangeError(`This GPU draws at most ${most} sprites`);
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const create = (format: GPUTextureFormat): GPUTexture =>
      device.createTexture({ format, usage, size: [PAGE, table.pageCount] });
    for (const texture of this.#textures) texture.destroy();
    this.#textures = [
      create("rgba32sint"),
      create("rgba32sint"),
      ...Array.from({ length: 5 }, () => create("r32sint")),
    ];
    this.#bindGroups = [[0, 1, 2, 3, 4, 5, 6], [0, 1, 2, 5, 6, 3, 4]].map((order) =>
      bind(device, this.layout, this.#view, [this.atlas, ...order.map((i) => this.#textures[i])])
    );
    table.stale.fill(~STALE.swap, 0, table.pageCount);
  }

  /**
   * The shader draws each quad between its previous and its current position, so the GPU holds both.
   * When a tick begins, the current positions become the previous ones. The GPU has those already,
   * so the two pairs of textures trade roles, and only the new positions are uploaded: half the
   * traffic. The swap is of whole textures, though. A page that moved in the last tick now has
   * positions two ticks old in its "current" textures, so it is uploaded whether or not it moved
   * again. A page that stood still has the same values in both pairs, and needs nothing.
   */
  #swapIfDue(): void {
    const { stale } = this.table;
    if (!stale.some((flags) => flags & STALE.swap)) return;
    this.#textures.push(...this.#textures.splice(3, 2));
    this.#bindGroups.reverse();
    stale.forEach((flags, page) => {
      if (flags & (STALE.swap | STALE.previous)) stale[page] |= STALE.position;
    });
  }

  #send(flag: number, texture: GPUTexture, data: Int32Array, wordsPerQuad: number): void {
    const pageWords = PAGE * wordsPerQuad;
    eachRun(this.table.stale, flag, GAP_WORDS / pageWords, (page, end) => {
      this.device.queue.writeTexture(
        { texture, origin: [0, page] },
        data.subarray(page * pageWords, end * pageWords),
        { bytesPerRow: pageWords * 4 },
        [texture.width, end - page],
      );
    });
  }

  #sendInstances(): void {
    const { list, count, freshUpTo } = this.#instances;
    let from = freshUpTo;
    if (count * 4 > (this.#instanceBuffer?.size ?? 0)) {
      this.#instanceBuffer?.destroy();
      const usage = GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST;
      this.#instanceBuffer = this.device.createBuffer({ size: count * 8, usage });
      from = 0;
    }
    if (from < count) {
      this.device.queue.writeBuffer(this.#instanceBuffer!, from * 4, list, from, count - from);
    }
  }
}
