import assert from "node:assert/strict";
import { browserTest } from "../support/browser/page.ts";

/** A game that flashes on its first tick, and notes what each frame is drawn with. */
const SET_UP = `void (globalThis.start = (options) => {
  globalThis.seen = { feedback: 0, ends: 0, progress: [] };
  const game = {
    ...main.game,
    systems: [...main.game.systems, (world) => world.input.pressed("down") && world.end("won")],
    draw: (world, pen, frame) => seen.progress.push(frame.progress),
    feedback(world, effects) {
      if (seen.feedback++ === 0) effects.flash(0xffffff);
    },
  };
  const canvas = globalThis.canvas = main.addCanvas("c" + document.querySelectorAll("canvas").length);
  globalThis.lit = () => canvas.getContext("2d").getImageData(200, 20, 1, 1).data[0];
  return main.mount(game, canvas, { keys: document, onEnd: () => seen.ends++, ...options });
})`;

browserTest("a mount that is stepped by hand keeps its input, gliding and effects", {
  entry: "tests/host/host_page.ts",
  gpu: "none",
}, async ({ go, read, when, page }) => {
  await go();
  await read(SET_UP);
  await read(`void (globalThis.a = await start({ paused: true }))`);
  const [dark, flashed, fading, after] = await read(
    `[0, 1, 10, 20].map((ticks) => (a.run.step(ticks), a.draw(), lit()))`,
  ) as number[];
  assert.ok(flashed > fading && fading > dark, `${[dark, flashed, fading]}`);
  assert.equal(after, dark);

  await read(`void (a.destroy(), globalThis.b = await start({ driver: {} }))`);
  await page.keyboard.down("ArrowUp");
  await read(`void (b.run.world.rate = 1, b.run.send(...b.takeInput()).step(), b.draw())`);
  assert.equal(await read(`b.run.world.input.held("up")`), true);
  await when(`seen.progress.some((part) => part > 0 && part < 1)`);
  await when(`lit() === ${dark} && seen.progress.at(-1) === 1`);
  assert.equal(await read(`b.run.tick`), 1);

  // A correction of the past is not heard twice, and loses no key that is waiting.
  await page.keyboard.press("ArrowLeft");
  await read(`void (b.driver = { advance({ run, silently }) {
    b.driver = {};
    silently(() => run.seek(0).step().send("down").step());
  } })`);
  await when(`b.run.status === "won"`);
  assert.deepEqual(
    await read(`[seen.feedback, seen.ends, b.takeInput().map((event) => event.action)]`),
    [1, 1, ["left", "left"]],
  );
});
