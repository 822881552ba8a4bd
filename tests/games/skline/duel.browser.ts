import assert from "node:assert/strict";
import { replay } from "@quadrille/core";
import duel from "../../../games/skline/duel/game.ts";
import { screenOf } from "../../../games/skline/duel/screen.ts";
import { browserTest, PHONE } from "../../support/browser/page.ts";

browserTest("a duel is steered by keys and by each panel's pad, and its results name the winner", {
  gpu: "none",
  context: { ...PHONE, deviceScaleFactor: 1 },
}, async ({ page, go, screen, keys, read, when, until, click }) => {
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
});
