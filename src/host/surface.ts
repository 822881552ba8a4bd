import type { Atlas } from "../render/art/atlas.ts";
import { requestDevice } from "../render/gpu/pipeline.ts";
import { GpuRenderer } from "../render/gpu/gpu_renderer.ts";
import type { GpuPasses } from "../render/gpu/passes.ts";
import type { Scene } from "../render/scene.ts";

/** Which renderer draws a canvas. The canvas says so too, in `data-renderer`. */
export type RendererKind = "webgpu" | "canvas2d";

/** A canvas with the renderer that draws on it. */
export interface Surface {
  readonly kind: RendererKind;
  render(scene: Scene): void;
  destroy(): void;
}

export interface SurfaceListener {
  /** The picture was lost, and can now be drawn again. */
  redraw(): void;
  fail(error: Error): void;
}

/** WebGPU where there is an adapter, unless `wanted` insists on one kind. */
export async function openSurface(
  canvas: HTMLCanvasElement,
  atlas: Atlas,
  wanted: RendererKind | undefined,
  listener: SurfaceListener,
  hasPasses: boolean,
): Promise<Surface> {
  // The device comes first: a canvas that has given a WebGPU context cannot give a 2D one.
  const device = wanted === "canvas2d" ? undefined : await requestDevice().catch(() => undefined);
  const context = device && canvas.getContext("webgpu");
  if (device && context) {
    const passes = hasPasses ? await import("../render/gpu/passes.ts") : undefined;
    return openGpuSurface(context, device, atlas, listener, passes?.GpuPasses);
  }
  device?.destroy();
  if (wanted === "webgpu") throw new Error("This browser has no WebGPU adapter");
  const flat = canvas.getContext("2d", { alpha: false });
  if (!flat) throw new Error("This canvas is already in use by another kind of renderer");
  // Fetched only here, so that a page with WebGPU does not pay for it.
  const { CanvasRenderer } = await import("../render/canvas/canvas_renderer.ts");
  const renderer = new CanvasRenderer(flat, atlas);
  return {
    kind: "canvas2d",
    render: (scene) => renderer.render(scene),
    destroy: () => renderer.destroy(),
  };
}

function openGpuSurface(
  context: GPUCanvasContext,
  firstDevice: GPUDevice,
  atlas: Atlas,
  listener: SurfaceListener,
  Passes: typeof GpuPasses | undefined,
): Surface {
  const format = navigator.gpu.getPreferredCanvasFormat();
  let current: { device: GPUDevice; renderer: GpuRenderer } | undefined;
  const life = new AbortController(), { signal } = life;

  function adopt(device: GPUDevice): void {
    context.configure({ device, format, alphaMode: "opaque" });
    current = { device, renderer: new GpuRenderer(device, format, atlas, Passes) };
    // After a mistake in a shader, later errors say only that its pipeline is invalid.
    let first: Error | undefined;
    // Safari has the event, but no `onuncapturederror`.
    device.addEventListener(
      "uncapturederror",
      (event) =>
        listener.fail(
          first ??= new Error(`WebGPU: ${(event as GPUUncapturedErrorEvent).error.message}`),
        ),
      { signal },
    );
    device.lost.then(recover).catch(listener.fail);
  }

  /** Everything on the GPU is a copy, so a new renderer fills itself from the next scene. */
  async function recover(): Promise<void> {
    current = undefined;
    if (signal.aborted) return;
    const device = await requestDevice();
    if (signal.aborted) return device?.destroy();
    if (!device) throw new Error("The GPU was lost and has not come back: reload the page");
    adopt(device);
    listener.redraw();
  }

  adopt(firstDevice);
  return {
    kind: "webgpu",
    render: (scene) => current?.renderer.render(scene, context.getCurrentTexture().createView()),
    destroy(): void {
      life.abort();
      context.unconfigure();
      current?.renderer.destroy();
      current?.device.destroy();
    },
  };
}
