import assert from "node:assert/strict";
import { gpuTest } from "../support/gpu.ts";
import { find } from "../support/pixels.ts";
import { arrange } from "../support/skline.ts";

gpuTest("short sight magnifies the head for 30 ticks, under an unchanged HUD", async () => {
  const { run, take } = arrange({ speed: 1 });
  const headPixels = async () => find(await run.pixels({ scale: 8 }), 0x0baaef).count;
  const before = await headPixels();
  take("myopia").step(29);
  assert.equal(await headPixels(), before * 9);
  assert.ok(
    find(await run.pixels({ scale: 8 }), 0x10eb00).box![1] >= 17 * 8,
    "its timer is under the field",
  );
  run.step();
  assert.equal(await headPixels(), before);
});
