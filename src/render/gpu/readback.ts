import type { Atlas } from "../art/atlas.ts";
import { CopyList } from "./copy_list.ts";
import { requestDevice } from "./pipeline.ts";
import { GpuRenderer } from "./gpu_renderer.ts";
import { GpuPasses } from "./passes.ts";
import type { Scene } from "../scene.ts";
import type { Bitmap } from "../art/sheet.ts";

/** Rows of a texture are copied to a buffer in multiples of this many bytes. */
const ROW_ALIGNMENT = 256;

/** The pixels of an `rgba8unorm` or `bgra8unorm` texture. */
export async function readTexture(device: GPUDevice, texture: GPUTexture): Promise<Bitmap> {
  const { width, height } = texture;
  const bytesPerRow = Math.ceil(width * 4 / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const commands = device.createCommandEncoder();
  commands.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([commands.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);

  const padded = new Uint8Array(buffer.getMappedRange()), data = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    data.set(padded.subarray(row * bytesPerRow, row * bytesPerRow + width * 4), row * width * 4);
  }
  buffer.unmap();
  buffer.destroy();
  if (texture.format === "bgra8unorm") {
    for (let i = 0; i < data.length; i += 4) [data[i], data[i + 2]] = [data[i + 2], data[i]];
  }
  return { width, height, data };
}

/** Draws one scene on a device of its own, with no canvas. */
export async function renderToBitmap(scene: Scene, atlas: Atlas): Promise<Bitmap> {
  const device = await requestDevice();
  if (!device) {
    throw new Error(
      "Drawing needs a WebGPU adapter, and none was found. Without a GPU, install Mesa's Vulkan drivers.",
    );
  }
  try {
    const limit = device.limits.maxTextureDimension2D;
    if (scene.width > limit || scene.height > limit) {
      throw new RangeError(
        `A picture is at most ${limit} pixels a side, not ${scene.width} by ${scene.height}`,
      );
    }
    device.pushErrorScope("validation");
    const format = "rgba8unorm",
      usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ format, usage, size: [scene.width, scene.height] });
    new GpuRenderer(device, format, atlas, GpuPasses, () => CopyList).render(
      scene,
      texture.createView(),
    );
    const error = await device.popErrorScope();
    if (error) throw new Error(`WebGPU refused the frame: ${error.message}`);
    return await readTexture(device, texture);
  } finally {
    device.destroy();
  }
}
