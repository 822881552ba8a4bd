/** The largest canvas that WebGPU's compatibility mode promises. */
const MAX_SIDE = 4096;

/**
 * Gives the canvas one pixel for each device pixel that it covers, and says whether that changed it.
 * It is asked on every frame, because no event reports each way that the pixel ratio can change.
 */
export function watchCanvasSize(canvas: HTMLCanvasElement, signal: AbortSignal): () => boolean {
  let { clientWidth: width, clientHeight: height } = canvas;
  const observer = new ResizeObserver(([{ contentRect }]) => ({ width, height } = contentRect));
  observer.observe(canvas);

  // Without containment, a canvas with no CSS size would grow each time that its buffer did.
  const style = canvas.getAttribute("style");
  canvas.style.contain = "size";
  canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
  canvas.style.aspectRatio ||= getComputedStyle(canvas).aspectRatio.replace(/^auto /, "");
  canvas.style.imageRendering = "pixelated";
  canvas.style.touchAction = "none";
  const { width: bufferWidth, height: bufferHeight } = canvas;
  signal.addEventListener("abort", () => {
    observer.disconnect();
    Object.assign(canvas, { width: bufferWidth, height: bufferHeight });
    canvas.style.cssText = style ?? "";
  });

  return () => {
    if (width === 0 || height === 0) return false;
    const ratio = Math.min(devicePixelRatio, MAX_SIDE / width, MAX_SIDE / height);
    const across = Math.max(1, Math.round(width * ratio)),
      down = Math.max(1, Math.round(height * ratio));
    if (canvas.width === across && canvas.height === down) return false;
    canvas.width = across;
    canvas.height = down;
    return true;
  };
}
