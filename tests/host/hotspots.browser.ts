import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";

const PAGE = { entry: "tests/host/hotspots_page.ts", gpu: "none" } as const;

async function start({ page, go, click, screen, when, read, frames, until }: Tab, hash = "") {
  await go(hash);
  if (!hash) await click("Play"), await screen("playing");
  await when(hash ? "!!main.page.playing.controls.isOnHotspot" : "run?.tick > 2");
  await frames(2);
  const box = (await page.locator(hash ? "canvas" : "canvas.q-screen").boundingBox())!;
  return {
    /** A place on the page, by parts of the canvas. */
    at: (x: number, y: number) => [box.x + x * box.width, box.y + y * box.height] as const,
    hovers: (name: string) => when(`main.hovered.join() === "${name}"`),
    selects: (index?: number) =>
      until(async () => {
        const isThere = await read(`main.q.currentMenu(run.world)?.selected === ${index}`);
        return await frames(2), isThere;
      }),
    async pressed(...expected: string[]) {
      await when(`main.presses.length >= ${expected.length}`);
      assert.deepEqual(await read("main.presses.splice(0)"), expected);
    },
  };
}

browserTest(
  "a mouse works hotspots and not the margin, and a pad works a menu",
  PAGE,
  async (tab) => {
    const { page, read, when, frames } = tab, { mouse } = page;
    const { at, hovers, selects, pressed } = await start(tab);
    await mouse.move(...at(0.1, 0.95));
    await hovers("cannon");
    await mouse.down();
    await mouse.move(...at(0.1, 0.5));
    await when(`run.world.input.held("cannon")`);
    await mouse.up();
    await when(`!run.world.input.held("cannon")`);
    await hovers("");
    await mouse.click(...at(0.5, 0.95), { button: "right" });
    await mouse.click(...at(0.5, 0.95));
    await mouse.click(...at(0.01, 0.5));
    await pressed("cannon", "pick", "build");
    assert.equal(await read(`run.world.input.point("pick").x`), 7);

    await mouse.click(...at(0.9, 0.95));
    await selects(0);
    await mouse.move(...at(0.5, 0.3));
    await selects(1);
    await mouse.click(...at(0.5, 0.3));
    await pressed("shop", "Bow");

    await read("main.options.fill = false");
    await frames(3);
    await mouse.click(...at(0.01, 0.5));
    await mouse.click(...at(0.5, 0.5), { button: "right" });
    await pressed("sell");

    await read(`void (globalThis.pad = { mapping: "standard", axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) },
    navigator.getGamepads = () => [pad])`);
    // One frame each way, so that a slow machine does not turn a push into a repeat.
    const push = (on: string, off: string) =>
      read(`(async () => {
      for (const change of [() => {}, () => ${on}, () => ${off}]) {
        change();
        await new Promise(requestAnimationFrame);
      }
    })()`);
    const button = (i: number) =>
      push(`pad.buttons[${i}].pressed = true`, `pad.buttons[${i}].pressed = false`);
    await button(3);
    await selects(0);
    await button(12);
    await selects(2);
    await push("pad.axes[1] = 1", "pad.axes[1] = 0");
    await selects(0);
    await button(0);
    await pressed("shop", "Axe");
    await button(3);
    await selects(0);
    await button(1);
    await pressed("shop", "left");
  },
);

browserTest("a finger holds a hotspot beside the stick, and a resting thumb is no tap", {
  ...PAGE,
  context: PHONE,
}, async (tab) => {
  const { page, when } = tab, { at, hovers, pressed, selects } = await start(tab);
  const devtools = await page.context().newCDPSession(page);
  // The events carry their own times, so that the machine's pace does not matter.
  let timestamp = Date.now() / 1000;
  const touch = (type: "Start" | "Move" | "End", after: number, ...points: (readonly number[])[]) =>
    devtools.send("Input.dispatchTouchEvent", {
      type: `touch${type}`,
      timestamp: timestamp += after,
      touchPoints: points.map(([x, y], id) => ({ id, x, y })),
    });
  const button = at(0.1, 0.95), field = at(0.5, 0.5);
  await touch("Start", 0, button);
  await hovers("cannon");
  assert.equal(await page.locator("[data-stick]").count(), 0);
  await touch("Start", 0.1, button, field);
  await touch("Move", 0.1, button, [field[0] + 60, field[1]]);
  await when(`run.world.input.held("cannon") && run.world.input.held("right")`);
  await touch("End", 0.1);
  await hovers("");
  await pressed("cannon", "right", "move");

  for (const seconds of [0.7, 0.1]) {
    await touch("Start", 1, field);
    await touch("End", seconds);
  }
  await touch("Start", 1, at(0.9, 0.95));
  await touch("End", 0.1);
  await pressed("build", "shop");
  await selects(0);
  await touch("Start", 1, at(0.5, 0.3));
  await touch("End", 0.7);
  await pressed("Bow");
});

browserTest("hotspots need no pointer action, and an unknown one is named", PAGE, async (tab) => {
  const { page: { mouse }, read, when, frames } = tab;
  const { at, hovers, pressed } = await start(tab, "#bare");
  await mouse.move(...at(0.1, 0.95));
  await hovers("cannon");
  for (const y of [0.95, 0.5]) {
    await mouse.move(...at(0.1, y));
    await mouse.down();
    await mouse.move(...at(0.4, y));
    await mouse.up();
  }
  await pressed("cannon", "right");
  await read(`main.options.action = "canon", main.page.playing.draw()`);
  await when("main.errors.length > 0");
  await frames(3);
  assert.match(
    await read("main.errors.join()") as string,
    /^Error: Unknown hotspot action "canon"[^"]*$/,
  );
});
