import assert from "node:assert/strict";
import { gpuTest } from "../support/render/gpu.ts";
import { find } from "../support/render/pixels.ts";
import { arrange } from "../support/games/skline.ts";

gpuTest("short sight magnifies the head for 30 ticks, under an unchanged HUD", async () => {
  const { run, take } = arrange({ speed: 1 });
  const headPixels = async () => find(await run.pixels({ scale: 8 }), 0x0baaef).count;
  const green = async () => find(await run.pixels({ scale: 8 }), 0x10eb00);
  const before = await headPixels(), unlit = await green();
  take("myopia").step(29);
  assert.equal(await headPixels(), before * 9);
  const lit = await green();
  assert.ok(
    lit.count > 3 * unlit.count && lit.box![1] >= 20 * 8,
    "its tile, under the field, is lit",
  );
  run.step();
  assert.equal(await headPixels(), before);
});
