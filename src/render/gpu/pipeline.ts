/** A pipeline for WGSL with one vertex and one fragment function, blending premultiplied colour. */
export function createPipeline(
  device: GPUDevice,
  format: GPUTextureFormat,
  code: string,
  options: { layout?: GPUPipelineLayout; buffers?: GPUVertexBufferLayout[] },
): GPURenderPipeline {
  const module = device.createShaderModule({ code });
  const over: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };
  return device.createRenderPipeline({
    layout: options.layout ?? "auto",
    vertex: { module, buffers: options.buffers ?? [] },
    fragment: { module, targets: [{ format, blend: { color: over, alpha: over } }] },
  });
}

export function createUniforms(device: GPUDevice, size: number): GPUBuffer {
  return device.createBuffer({ size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
}

/** A bind group with `uniforms` at binding 0, and the textures in order after it. */
export function bind(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  uniforms: GPUBuffer,
  textures: readonly GPUTexture[],
): GPUBindGroup {
  const resources = [{ buffer: uniforms }, ...textures.map((texture) => texture.createView())];
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return device.createBindGroup({ layout, entries });
}

/** Asks for a device, taking compatibility mode where that is all there is. */
export async function requestDevice(): Promise<GPUDevice | undefined> {
  const { gpu } = navigator;
  const adapter = await gpu?.requestAdapter() ??
    await gpu?.requestAdapter({ featureLevel: "compatibility" });
  return adapter?.requestDevice();
}
