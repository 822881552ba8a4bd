// With Mesa, Deno may abort as it exits if several test files have each requested an adapter.
if (!Deno.mainModule.endsWith("/render.test.ts")) {
  throw new Error("Put GPU tests in tests/render/, and import them from render.test.ts");
}

const hasAdapter = await navigator.gpu?.requestAdapter() != null;

/** A test that is reported as skipped where there is no WebGPU adapter. */
export function gpuTest(name: string, fn: () => Promise<void>) {
  Deno.test({ name: `GPU: ${name}`, ignore: !hasAdapter, fn });
}
