import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";

const PAGE = { entry: "tests/host/input_page.ts", gpu: "none" } as const;

const pointsAt = ({ when }: Tab, action: string, x: number, y: number) =>
  when(`(({ x, y } = {}) => Math.hypot(x - ${x}, y - ${y}) < 0.1)(
    run?.world.input.point("${action}"))`);

/** Waits for as many presses as are expected, and forgets them. */
async function pressed({ when, read }: Tab, ...expected: string[]) {
  await when(`main.presses.length >= ${expected.length}`);
  assert.deepEqual(await read("main.presses.splice(0)"), expected);
}

async function fingers({ page }: Tab) {
  const devtools = await page.context().newCDPSession(page);
  return (type: "Start" | "Move" | "End", ...points: [id: number, x: number, y: number][]) =>
    devtools.send("Input.dispatchTouchEvent", {
      type: `touch${type}`,
      touchPoints: points.map(([id, x, y]) => ({ id, x, y })),
    });
}

browserTest(
  "mouse and fingers find their cells on a padded, turned canvas under a moving camera",
  { ...PAGE, context: { hasTouch: true } },
  async (tab) => {
    const { page, go, read, when } = tab, { mouse } = page;
    /** Where a cell of the screen is on the page. The canvas's x runs down, and its y to the left. */
    const at = (x: number, y: number) => [340 - y * 32, 40 + x * 32] as [number, number];
    await go("#bare");
    await when("run?.tick > 2");
    await read(`addEventListener("contextmenu", (e) => globalThis.menu = !e.defaultPrevented)`);

    await mouse.move(...at(2, 3));
    await mouse.down();
    await pointsAt(tab, "aim", 2, 3);
    await read("Object.assign(main.camera, { x: 20, zoom: 2 })");
    await pointsAt(tab, "aim", 21, 1.5);
    await pointsAt(tab, "pull", 21, 1.5);
    await pointsAt(tab, "cursor", 2, 3);
    await read(`document.querySelector("canvas").style.top = "-64px"`);
    await pointsAt(tab, "cursor", 4, 3);
    await read(`document.querySelector("canvas").style.top = "0"`);
    await read("Object.assign(main.camera, { x: 0, zoom: 1 })");

    await mouse.click(...at(2, 3), { button: "right" });
    await mouse.down({ button: "middle" });
    await when(`run.world.input.held("pan") && run.world.input.held("pull")`);
    await mouse.up();
    await when(`run.world.input.held("pan") && !run.world.input.held("pull")`);
    await mouse.up({ button: "middle" });
    await mouse.wheel(0, -100);
    await pressed(tab, "pull", "order", "pan", "pick", "zoom");
    assert.equal(await read("globalThis.menu"), false);

    const touch = await fingers(tab);
    await touch("Start", [1, ...at(2, 5)]);
    await touch("Start", [1, ...at(2, 5)], [2, ...at(8, 5)]);
    await touch("End", [2, ...at(8, 5)]);
    await pressed(tab, "pull", "pick");
    await pointsAt(tab, "pick", 8, 5);
    await pointsAt(tab, "pull", 2, 5);
    await pointsAt(tab, "aim", 2, 5);
    await touch("Move", [1, ...at(5, 5)]);
    await touch("End");
    await pressed(tab, "right");

    await read(
      `void (globalThis.unbind = main.q.bindStick(main.page.playing, document.querySelector("canvas")))`,
    );
    await touch("Start", [1, 100, 100]);
    await touch("Move", [1, 100, 200]);
    await pressed(tab, "down");
    await read("unbind()");
    await when(`!run.world.input.held("down") && !document.querySelector("[data-stick]")`);
  },
);

browserTest("two thumbs move and aim, and a tap still counts", {
  ...PAGE,
  context: PHONE,
}, async (tab) => {
  const { page, go, click, screen, when } = tab, touch = await fingers(tab);
  const vector = (call: string) => `Object.values(main.q.${call} ?? {}).join()`;
  await go();
  await click("Play");
  await screen("playing");
  await touch("Start", [1, 90, 450]);
  await touch("Start", [1, 90, 450], [2, 300, 480]);
  await touch("Move", [1, 150, 450], [2, 300, 480]);
  await pressed(tab, "right", "move");
  await touch("Move", [1, 150, 450], [2, 300, 440]);
  await when(`${vector("moveVector(run.world.input)")} === "1,0"`);
  await when(`${vector("aimVector(run.world.input, { x: 0, y: 0 })")} === "0,-1"`);
  const ring = (await page.locator("[data-stick=right]").boundingBox())!;
  assert.deepEqual([ring.x + ring.width / 2, ring.y + ring.height / 2], [300, 480]);
  await touch("End");
  await when(`${vector("moveVector(run.world.input)")} === "0,0"`);
  await pressed(tab, "aimStick");
  await page.touchscreen.tap(200, 300);
  await pressed(tab, "pick");

  await page.mouse.move(100, 300);
  await pointsAt(tab, "aimStick", 0, 0);
});

browserTest("keys are changed by keyboard alone, and outlast a reload", PAGE, async (tab) => {
  const { page, go, click, keys, screen } = tab;
  const says = (text: RegExp) => page.getByRole("status").getByText(text).waitFor();
  const focused = (name: string) => page.locator(`[aria-label="${name}"]:focus`).waitFor();
  await go();
  await page.getByRole("button", { name: "Keys" }).focus();
  await keys("Enter");
  await focused("up: change ↑");
  await keys("ArrowRight", "Enter");
  await says(/Press a key for "up"/);
  await keys("Escape");
  await says(/Choose a key/);
  await keys("Space");
  await says(/Press a key/);
  await keys("ControlLeft");
  await says(/cannot use/);
  await keys("Space");
  await says(/Space is now "up", and "fire" has W/);
  await focused("up: change Space");
  await keys("ArrowRight", "Enter");
  await says(/Press a key/);
  await keys("KeyM");
  await focused("up: change M");
  await page.getByRole("button", { name: "Turn sound off" }).waitFor();
  await keys("ArrowLeft", "ArrowLeft", "Delete");
  await says(/↑ is no longer/);
  await keys("Escape");
  await screen("title");

  await page.reload();
  await page.locator("footer").getByText("Space / M").waitFor();
  await click("Play");
  await screen("playing");
  await keys("ArrowUp", "Space", "KeyW");
  await pressed(tab, "up", "fire");
  await keys("Escape");
  await click("Keys");
  await click("Reset");
  await page.locator("footer").getByText("↑ / W").waitFor();
  await click("Undo");
  await page.locator("footer").getByText("Space / M").waitFor();
});
