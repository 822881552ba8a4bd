import assert from "node:assert/strict";
import { gpuTest } from "../support/render/gpu.ts";
import { faultsOf, looks } from "./looks.ts";
import { onGpu } from "./looks_page.ts";

for (const name in looks) {
  gpuTest(name, async () => {
    const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
    try {
      assert.deepEqual(await faultsOf(name, onGpu(device)), []);
    } finally {
      device.destroy();
    }
  });
}
