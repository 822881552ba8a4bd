import assert from "node:assert/strict";
import { browserTest } from "../support/browser/page.ts";
import type { compare } from "./tiles_page.ts";

browserTest(
  "Canvas 2D draws tile layers as the model does, through scrolls, changes and seeks",
  { entry: "tests/render/tiles_page.ts", gpu: "none" },
  async ({ go, read }) => {
    await go();
    for (let seed = 0; seed < 4; seed++) {
      const frames = await read(`main.compare(${seed}, 10)`) as Awaited<ReturnType<typeof compare>>;
      assert.deepEqual(frames.map(({ wrong }) => wrong), frames.map(() => 0), `seed ${seed}`);
      assert.ok(frames.some(({ lit }) => lit > 1000));
    }
  },
);
