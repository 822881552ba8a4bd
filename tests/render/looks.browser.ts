import assert from "node:assert/strict";
import { browserTest } from "../support/browser/page.ts";
import { looks } from "./looks.ts";

const none = Object.fromEntries(Object.keys(looks).map((name) => [name, []]));

browserTest(
  "Canvas 2D and WebGPU's compatibility mode draw effects, panels, depths and large art alike",
  { entry: "tests/render/looks_page.ts" },
  async ({ go, read }) => {
    await go();
    assert.deepEqual(await read("main.canvasFaults()"), none);
    assert.deepEqual(await read("main.compatibilityFaults()"), { side: 4096, found: none });
  },
);
