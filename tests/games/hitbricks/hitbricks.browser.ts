import assert from "node:assert/strict";
import { browserTest } from "../../support/browser/page.ts";

const [PADDLE_END, HEART] = [0x41a6f6, 0xff5468];

browserTest(
  "HitBricks is played by keys and mouse, on WebGPU, to a lost life",
  {},
  async ({ page, go, screen, keys, when, colored, until }) => {
    await go("#/hitbricks?seed=1");
    await screen("title");
    await keys("Enter");
    await when("run.tick > 5");
    assert.equal(await page.locator("canvas.q-screen").getAttribute("data-renderer"), "webgpu");
    const [start, hearts] = [(await colored(PADDLE_END)).box!, (await colored(HEART)).count];

    await page.mouse.move(800, 400);
    await until(async () => (await colored(PADDLE_END)).box![0] > start[2]);
    await keys("Space");
    await page.keyboard.down("ArrowLeft");
    await until(async () => (await colored(PADDLE_END)).box![2] < start[0]);
    await until(async () => (await colored(HEART)).count === hearts * 2 / 3);
    await when("run.score > 0 && run.status === 'playing'");
  },
);

browserTest(
  "HitBricks' Space serves, opens the pause menu and closes it",
  { gpu: "none" },
  async ({ go, screen, keys, when, read }) => {
    await go("#/hitbricks?seed=1");
    await screen("title");
    await keys("Enter");
    await screen("playing");
    const waiting = await read("run.text()");
    await keys("Space");
    await when(`run.text() !== ${JSON.stringify(waiting)}`);
    await keys("Space");
    await screen("paused");
    await keys("Space");
    await screen("playing");
  },
);
