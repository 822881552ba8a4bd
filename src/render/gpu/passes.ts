import { bind, createPipeline, createUniforms } from "./pipeline.ts";
import { MAX_PARAMS, type Pass } from "../pass.ts";
import prelude from "./pass.wgsl" with { type: "text" };
import type { Projection } from "../projection.ts";

const HEADER_FLOATS = 12;

/** The texture that one pass of the chain reads, and that pass's inputs. */
interface Slot {
  readonly texture: GPUTexture;
  readonly uniforms: GPUBuffer;
  readonly bindGroup: GPUBindGroup;
}

/** The pipelines and in-between textures of a chain of passes. */
export class GpuPasses {
  readonly #layout: GPUBindGroupLayout;
  readonly #pipelines = new Map<string, GPURenderPipeline>();
  readonly #slots: Slot[] = [];

  constructor(private readonly device: GPUDevice, private readonly format: GPUTextureFormat) {
    // Spelled out, since an automatic layout drops the bindings that a pass does not use.
    const visibility = GPUShaderStage.FRAGMENT;
    this.#layout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility, buffer: {} }, { binding: 1, visibility, texture: {} }],
    });
  }

  /** The texture that pass number `index` will read, sized for `source`. */
  sourceTexture(index: number, source: Projection): GPUTexture {
    const { device, format } = this, { width, height } = source.viewport;
    const old = this.#slots[index];
    if (old?.texture.width === width && old.texture.height === height) return old.texture;
    old?.texture.destroy();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const texture = device.createTexture({ format, usage, size: [width, height] });
    const uniforms = old?.uniforms ?? createUniforms(device, (HEADER_FLOATS + MAX_PARAMS) * 4);
    this.#slots[index] = {
      texture,
      uniforms,
      bindGroup: bind(device, this.#layout, uniforms, [texture]),
    };
    return texture;
  }

  draw(
    encoder: GPURenderPassEncoder,
    index: number,
    pass: Pass,
    source: Projection,
    output: Projection,
  ): void {
    const { params = [] } = pass, { uniforms, bindGroup } = this.#slots[index];
    if (params.length > MAX_PARAMS) {
      throw new RangeError(`A pass takes at most ${MAX_PARAMS} params, not ${params.length}`);
    }
    const floats = new Float32Array(HEADER_FLOATS + MAX_PARAMS);
    floats.set(
      [output, source].flatMap(({ origin, offset }) => [origin.x, origin.y, offset.x, offset.y]),
    );
    floats.set([output.scale, source.scale], 8);
    floats.set(params, HEADER_FLOATS);
    this.device.queue.writeBuffer(uniforms, 0, floats);
    const { x, y, width, height } = output.viewport;
    encoder.setPipeline(this.#pipeline(pass.wgsl));
    encoder.setBindGroup(0, bindGroup);
    encoder.setScissorRect(x, y, width, height);
    encoder.draw(3);
  }

  #pipeline(wgsl: string): GPURenderPipeline {
    const { device, format } = this;
    if (!this.#pipelines.has(wgsl)) {
      const layout = device.createPipelineLayout({ bindGroupLayouts: [this.#layout] });
      this.#pipelines.set(wgsl, createPipeline(device, format, `${wgsl}\n${prelude}`, { layout }));
    }
    return this.#pipelines.get(wgsl)!;
  }
}
