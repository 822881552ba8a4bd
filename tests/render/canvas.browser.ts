import assert from "node:assert/strict";
import { browserTest } from "../support/browser/page.ts";
import type { compare } from "./canvas_page.ts";

browserTest(
  "Canvas 2D draws only what is in view and has changed, and gets the same picture",
  { entry: "tests/render/canvas_page.ts", gpu: "none" },
  async ({ go, read }) => {
    await go();
    for (let seed = 0; seed < 12; seed++) {
      const frames = await read(`main.compare(${seed}, 50)`) as Awaited<ReturnType<typeof compare>>;
      const total = (name: "mended" | "whole") => frames.reduce((sum, each) => sum + each[name], 0);
      assert.deepEqual(frames.map(({ wrong }) => wrong), frames.map(() => 0), `seed ${seed}`);
      assert.ok(total("mended") < total("whole") * 0.75, `seed ${seed}`);
      // The kept picture, and the HUD's digits.
      assert.ok(frames.every(({ again }) => again <= 3), `seed ${seed}`);
    }
  },
);
