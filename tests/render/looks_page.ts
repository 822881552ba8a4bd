import type { Atlas } from "../../src/render/art/atlas.ts";
import { CanvasRenderer } from "../../src/render/canvas/canvas_renderer.ts";
import { GpuRenderer } from "../../src/render/gpu/gpu_renderer.ts";
import { readTexture } from "../../src/render/gpu/readback.ts";
import { type Draw, faultsOf, looks } from "./looks.ts";

export const onGpu = (device: GPUDevice) => (atlas: Atlas): Draw => {
  const format = "rgba8unorm", renderer = new GpuRenderer(device, format, atlas);
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  return (scene) => {
    const texture = device.createTexture({ format, usage, size: [scene.width, scene.height] });
    renderer.render(scene, texture.createView());
    return readTexture(device, texture);
  };
};

function onCanvas(atlas: Atlas): Draw {
  const context = document.createElement("canvas").getContext("2d", { alpha: false })!;
  const renderer = new CanvasRenderer(context, atlas);
  return (scene) => {
    const { width, height } = scene;
    renderer.render(scene);
    const { buffer } = context.getImageData(0, 0, width, height).data;
    return { width, height, data: new Uint8Array(buffer) };
  };
}

async function faults(open: (atlas: Atlas) => Draw) {
  const found: Record<string, string[]> = {};
  for (const name in looks) found[name] = await faultsOf(name, open);
  return found;
}

export const canvasFaults = () => faults(onCanvas);

export async function compatibilityFaults() {
  const adapter = await navigator.gpu.requestAdapter({ featureLevel: "compatibility" });
  const device = await adapter!.requestDevice();
  return { side: device.limits.maxTextureDimension2D, found: await faults(onGpu(device)) };
}
