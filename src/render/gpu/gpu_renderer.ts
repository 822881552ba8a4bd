import type { Atlas } from "../art/atlas.ts";
import { AtlasTexture } from "./atlas_texture.ts";
import type { CopyListSource } from "./instances.ts";
import type { GpuPasses } from "./passes.ts";
import { createPipeline } from "./pipeline.ts";
import { GpuQuads } from "./quad_textures.ts";
import type { Projection } from "../projection.ts";
import { QuadTable } from "../quad_table.ts";
import shader from "./quads.wgsl" with { type: "text" };
import { chainProjections, clipFor, type Scene } from "../scene.ts";
import { channels } from "../style.ts";

/**
 * Two triangles of a quad's four corners, and then those of its three copies. A corner's low bit is
 * right, and its next bit down.
 */
const CORNERS = Uint16Array.from(
  [0, 4, 8, 12].flatMap((copy) => [0, 1, 2, 2, 1, 3].map((corner) => copy + corner)),
);

/** Draws scenes as instanced quads, to any texture view of one format. It lasts as long as its device. */
export class GpuRenderer {
  readonly #pipeline: GPURenderPipeline;
  readonly #atlas: AtlasTexture;
  readonly #corners: GPUBuffer;
  readonly #passes: GpuPasses | undefined;
  readonly #mirrors = new Map<QuadTable, GpuQuads>();

  /** `Passes` is needed only for scenes with passes, which most games do not have. */
  constructor(
    private readonly device: GPUDevice,
    format: GPUTextureFormat,
    atlas: Atlas,
    Passes?: typeof GpuPasses,
    private readonly copyList?: CopyListSource,
  ) {
    this.#pipeline = createPipeline(device, format, shader, {
      buffers: [{
        arrayStride: 4,
        stepMode: "instance",
        attributes: [{ shaderLocation: 0, offset: 0, format: "uint32" }],
      }],
    });
    this.#atlas = new AtlasTexture(device, atlas);
    this.#corners = device.createBuffer({
      size: CORNERS.byteLength,
      usage: GPUBufferUsage.INDEX | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(this.#corners, 0, CORNERS);
    this.#passes = Passes && new Passes(device, format);
  }

  render(scene: Scene, target: GPUTextureView): void {
    const { field, passes, hud } = scene;
    const chain = chainProjections(
      field.projection,
      passes,
      this.device.limits.maxTextureDimension2D,
    );
    const [r, g, b] = channels(scene.background).map((channel) => channel / 255);
    const commands = this.device.createCommandEncoder();
    this.#atlas.upload();

    chain.forEach((projection, step) => {
      const texture = step < passes.length
        ? this.#passes!.sourceTexture(step, projection)
        : undefined;
      const { width, height } = texture ?? scene;
      const encoder = commands.beginRenderPass({
        colorAttachments: [{
          view: texture?.createView() ?? target,
          clearValue: { r, g, b, a: 1 },
          loadOp: "clear",
          storeOp: "store",
        }],
      });
      const size = [width, height];
      if (step === 0) this.#drawQuads(encoder, field.tables, projection, size, scene.progress);
      else this.#passes!.draw(encoder, step - 1, passes[step - 1], chain[step - 1], projection);
      if (!texture) this.#drawQuads(encoder, hud.tables, hud.projection, size, 1);
      encoder.end();
    });
    this.device.queue.submit([commands.finish()]);

    for (const [table, mirror] of this.#mirrors) {
      if (field.tables.includes(table) || hud.tables.includes(table)) continue;
      mirror.destroy();
      this.#mirrors.delete(table);
    }
  }

  #drawQuads(
    encoder: GPURenderPassEncoder,
    tables: readonly QuadTable[],
    projection: Projection,
    canvas: readonly number[],
    progress: number,
  ): void {
    for (const table of tables) {
      if (table.order.length === 0) continue;
      if (this.#mirrors.get(table)?.atlas !== this.#atlas.texture) {
        this.#mirrors.get(table)?.destroy();
        const layout = this.#pipeline.getBindGroupLayout(0);
        const { device, copyList } = this;
        this.#mirrors.set(
          table,
          new GpuQuads(device, layout, this.#atlas.texture!, table, copyList),
        );
      }
      this.#mirrors.get(table)!.upload(projection, canvas, progress);
    }
    encoder.setPipeline(this.#pipeline);
    encoder.setIndexBuffer(this.#corners, "uint16");
    QuadTable.interleave(tables, (table, start, end) => {
      const { x, y, width, height } = clipFor(table, projection);
      if (width === 0 || height === 0) return;
      encoder.setScissorRect(x, y, width, height);
      this.#mirrors.get(table)!.draw(encoder, start, end);
    });
  }
}
