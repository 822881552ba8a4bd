// A software GPU shares the cores with the page, so these keep its work out of the timings.

/** Returns a function that waits until the GPU has done all that any contender asked of it, and times that. */
export function watchQueues(): () => Promise<number> {
  const queues = new Set<GPUQueue>(), { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (this: GPUQueue, buffers): undefined {
    queues.add(this);
    submit.call(this, buffers);
  };
  const contexts = new Set<WebGLRenderingContext>(), { clear } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.clear = function (this: WebGLRenderingContext, mask): void {
    contexts.add(this);
    clear.call(this, mask);
  };
  return async () => {
    const start = performance.now();
    // Reading a pixel is the one way to wait for WebGL.
    for (const gl of contexts) {
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    contexts.clear();
    await Promise.all([...queues].map((queue) => queue.onSubmittedWorkDone()));
    const waited = performance.now() - start;
    await new Promise(requestAnimationFrame);
    return waited;
  };
}

/** Cuts every draw to one quad, while all is still uploaded, until the result is called. */
export function cutDraws(): () => void {
  const encoder = GPURenderPassEncoder.prototype, { draw, drawIndexed } = encoder;
  const gl = WebGLRenderingContext.prototype, { drawElements } = gl;
  encoder.draw = function (this: GPURenderPassEncoder): undefined {
    draw.call(this, 6, 1);
  };
  encoder.drawIndexed = function (this: GPURenderPassEncoder): undefined {
    drawIndexed.call(this, 6, 1);
  };
  gl.drawElements = function (this: WebGLRenderingContext, mode, _count, type, offset): void {
    drawElements.call(this, mode, 6, type, offset);
  };
  return () => {
    Object.assign(encoder, { draw, drawIndexed });
    Object.assign(gl, { drawElements });
  };
}
