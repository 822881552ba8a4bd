// Importing this opens the GPU driver, so only files with GPU tests do.
const hasAdapter = await navigator.gpu?.requestAdapter() != null;

/** A test that is reported as skipped where there is no WebGPU adapter. */
export function gpuTest(name: string, fn: () => Promise<void>) {
  Deno.test({ name: `GPU: ${name}`, ignore: !hasAdapter, fn });
}
