import assert from "node:assert/strict";
import { defineGame, simulate } from "../../mod.ts";
import { gpuTest } from "../support/render/gpu.ts";
import { find } from "../support/render/pixels.ts";

gpuTest("a pass may ask for a field that is larger than any texture", async () => {
  for (const side of [200, 4000]) {
    const run = simulate(defineGame({
      name: "wide",
      field: { width: side, height: 8 },
      systems: [],
      camera: () => ({ x: side - 4, y: 0, width: 4, height: 4 }),
      draw: (_, pen) => pen.rect({ x: side - 3, y: 1, width: 2, height: 1 }, 0xff0000),
      passes: () => [{
        wgsl: "fn shade(at: vec2f) -> vec4f { return scene(at); }",
        source: { x: 0, y: 0, width: side, height: 8 },
      }],
    }));
    assert.deepEqual(find(await run.pixels({ scale: 64 }), 0xff0000).box, [64, 64, 191, 127]);
  }
});
