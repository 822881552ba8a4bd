import assert from "node:assert/strict";
import { replay } from "@quadrille/core";
import duel from "../../../games/skline/duel/game.ts";
import { screenOf } from "../../../games/skline/duel/screen.ts";
import { browserTest, PHONE } from "../../support/browser/page.ts";

const KEY = [85, 45, 78];

browserTest("a duel is steered by keys and by each panel's pad, and its results name the winner", {
  gpu: "none",
  context: { ...PHONE, deviceScaleFactor: 1 },
}, async ({ page, go, screen, keys, read, when, until, click, pixels }) => {
  /** How much of the screen has the dim pink of player 2's keys. */
  async function padPixels() {
    const { data } = await pixels();
    const isKey = (at: number) => KEY.every((channel, i) => Math.abs(data[at + i] - channel) <= 2);
    return data.filter((_, at) => at % 4 === 0 && isKey(at)).length;
  }
  await go("#/skline-duel?seed=3");
  await screen("title");
  await click("Play");
  await screen("playing");
  await read(`(globalThis.heard = [], void run.observe({ afterTick() {
    for (const { action, type } of run.world.input.events) if (type === "press") heard.push(action);
  } }))`);
  await keys("KeyS", "ArrowUp");
  await when("heard.length === 2");

  // A notice can move the canvas, so each try measures it again.
  await until(async () => {
    const box = (await page.locator("canvas.q-screen").boundingBox())!;
    const frame = { aspect: box.width / box.height, settings: { players: 2 } };
    const { camera, panels: [, panel] } = screenOf(frame as never);
    const scale = box.width / camera.width;
    const top = box.y + (box.height - camera.height * scale) / 2;
    const leftKey = { x: panel.x + panel.width / 6, y: panel.y + panel.height - panel.width / 2 };
    await page.touchscreen.tap(box.x + leftKey.x * scale, top + leftKey.y * scale);
    return read(`heard.includes("left2")`);
  }, "a tap on player 2's pad");
  assert.deepEqual(await read("heard.slice(0, 2)"), ["down1", "up2"]);

  await read(`(() => { while (run.status === "playing") run.send("up1").step(10); })()`);
  await screen("results");
  assert.match(await page.getByRole("dialog").innerText(), /Match over[^]*Winner\s+P2[^]*P2\s+3/);
  const [recording, hash] = await read("[run.record(), run.hash()]") as string[];
  assert.equal(replay(duel, recording).hash(), hash);

  await click("Watch replay");
  await click("Pause replay");
  await read("void run.seek(0)");
  await until(async () => await padPixels() < 100, "the replay to show no pad");
  await click(/^Take over/);
  await until(async () => await padPixels() > 1000, "the pad to return");
});
