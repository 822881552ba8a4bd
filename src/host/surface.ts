import type { Atlas } from "../render/art/atlas.ts";
import type { CopyList } from "../render/gpu/copy_list.ts";
import { requestDevice } from "../render/gpu/pipeline.ts";
import { GpuRenderer } from "../render/gpu/gpu_renderer.ts";
import type { QuadTable } from "../render/quad_table.ts";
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
  warn(warning: Error): void;
}

/** A GPU that is lost more often than this is given up. */
const MAX_LOSSES = 3;

/** By this long after the GPU has drawn a frame, the browser has shown it. */
const SHOW_MS = 500;

/** Up to this many quads cost next to nothing, even when each is drawn with all its copies. */
const FEW_QUADS = 256;

let fetchingCopyList: Promise<unknown> | undefined, fetchedCopyList: typeof CopyList | undefined;

/** The list only saves the GPU work, so the picture is the same if it comes late, or never. */
function copyList({ order }: QuadTable): typeof CopyList | undefined {
  if (order.length > FEW_QUADS) {
    fetchingCopyList ??= import("../render/gpu/copy_list.ts").then(
      (part) => fetchedCopyList = part.CopyList,
      () => {},
    );
  }
  return fetchedCopyList;
}

/** WebGPU for as long as it works, and otherwise Canvas 2D, unless `wanted` insists on one kind. */
export async function openSurface(
  canvas: HTMLCanvasElement,
  atlas: Atlas,
  wanted: RendererKind | undefined,
  listener: SurfaceListener,
  hasPasses: boolean,
): Promise<Surface> {
  const life = new AbortController(), { signal } = life;
  let device: GPUDevice | undefined, context: GPUCanvasContext | null | undefined, losses = 0;
  let draw: ((scene: Scene) => void) | undefined;
  const surface = {
    kind: "webgpu" as RendererKind,
    render: (scene: Scene) => draw?.(scene),
    destroy: () => (life.abort(), release()),
  };

  /** Destroying a device frees all that was made on it. */
  function release(): void {
    const own = device, destroy = (): void => own?.destroy();
    context?.unconfigure();
    // Firefox gives the whole tab no more frames if a device goes while its last is on its way there.
    if (draw && own) {
      own.queue.onSubmittedWorkDone().then(() => setTimeout(destroy, SHOW_MS), destroy);
    } else destroy();
    draw = device = undefined;
  }

  /** Everything on the GPU is a copy, so a new renderer fills itself from the next scene. */
  async function useGpu(): Promise<void> {
    const own = device = losses++ > MAX_LOSSES ? undefined : await requestDevice();
    if (!own) throw new Error("This browser has no WebGPU adapter");
    const passes = hasPasses ? await import("../render/gpu/passes.ts") : undefined;
    const format = navigator.gpu.getPreferredCanvasFormat();
    let first: Error | undefined;
    // Safari has the event, but no `onuncapturederror`.
    own.addEventListener("uncapturederror", (event) => {
      const { error } = event as GPUUncapturedErrorEvent;
      // The driver's own errors are taken as a loss. After a mistake in a pass, later errors say
      // only that its pipeline is invalid.
      if (!(error instanceof GPUValidationError)) own.destroy();
      else if (draw && own === device) listener.fail(first ??= errorOf(error));
    }, { signal });
    own.pushErrorScope("validation");
    const renderer = new GpuRenderer(own, format, atlas, passes?.GpuPasses, copyList);
    const refusal = await own.popErrorScope();
    // If the surface was destroyed meanwhile, `useCanvas` catches this and only frees the device.
    if (refusal || signal.aborted) throw refusal && errorOf(refusal);
    // The context comes last: a canvas that has given a WebGPU context cannot give a 2D one.
    context = canvas.getContext("webgpu");
    if (!context) throw new Error("This canvas is already in use by another kind of renderer");
    context.configure({ device: own, format, alphaMode: "opaque" });
    draw = (scene) => renderer.render(scene, context!.getCurrentTexture().createView());
    own.lost.then(async () => {
      draw = undefined;
      if (signal.aborted) return;
      await useGpu().catch(useCanvas);
      listener.redraw();
    }).catch(listener.fail);
  }

  async function useCanvas(cause?: unknown): Promise<void> {
    // By now the canvas of a destroyed surface may be another's.
    if (signal.aborted) return device?.destroy();
    release();
    if (wanted === "webgpu") throw cause;
    // Fetched only here, so that a page with WebGPU does not pay for it.
    const { openCanvas2d } = await import("./canvas2d_surface.ts");
    draw = openCanvas2d(canvas, atlas, listener, signal, context && { cause });
    surface.kind = "canvas2d";
  }

  await (wanted === "canvas2d" ? useCanvas() : useGpu().catch(useCanvas));
  return surface;
}

const errorOf = ({ message }: GPUError): Error => new Error(`WebGPU: ${message}`);
