import assert from "node:assert/strict";
import { browserTest } from "../support/browser/page.ts";

browserTest(
  "Wick opens from its poster, plays by keys and mouse, keeps gold, and takes a second player",
  {
    gpu: "none",
  },
  async ({ page, go, screen, click, when, read, until }) => {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await go();
    const poster = page.locator(".q-preview img");
    await poster.scrollIntoViewIfNeeded();
    await until(() => poster.evaluate((image: HTMLImageElement) => image.naturalWidth > 0));
    const hasMaps = () => fetched.some((url) => url.includes(".tmx"));
    assert.ok(!hasMaps());

    await page.getByRole("link", { name: "Play Wick" }).click();
    await screen("title");
    assert.ok(hasMaps());
    await click("Play");
    await screen("playing");
    await page.keyboard.down("KeyW");
    await when("run.world.field.width === 76");
    await page.mouse.move(700, 200);
    await page.mouse.down();
    await when(`run.world.input.held("dash") && run.world.input.point("aim").x > 40`);
    await page.mouse.up();
    await page.keyboard.up("KeyW");

    // The demo player earns some gold. A real defeat would take minutes, so the run is cut short.
    await read("run.autoplay(1800).tick");
    await read(`void run.observe({ beforeTick: () => run.world.end("lost") })`);
    await screen("results");
    const gold = (await page.getByRole("dialog").innerText()).match(/Gold\s+(\d+)/)![1];
    assert.ok(Number(gold) > 0);
    await page.reload();
    await page.getByText(`${gold} gold`).waitFor();
    await page.getByRole("slider", { name: "Players" }).press("ArrowRight");
    await click("Play");
    await screen("playing");
    assert.equal(await read("run.settings.gold"), Number(gold));
    assert.equal(await read("run.settings.players"), 2);
    for (const key of ["KeyA", "ArrowDown", "Enter"]) await page.keyboard.down(key);
    await when(`["left1", "down2", "dash2"].every((action) => run.world.input.held(action))`);
    assert.ok(
      await read(`!["left2", "down1", "dash1"].some((name) => run.world.input.held(name))`),
    );
  },
);
