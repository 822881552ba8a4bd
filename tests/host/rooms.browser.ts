import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";
import { find } from "../support/render/pixels.ts";

const entry = "tests/host/rooms_page.ts";

async function startMenus({ go, read, when, frames, pixels, page }: Tab) {
  await go();
  await read(`void (globalThis.m = await main.mount(
    main.menuGame(main.ACCENT), main.addCanvas("c"), { keys: document }))`);
  const ratio = await page.evaluate(() => devicePixelRatio);
  return {
    seen: () => read(`m.run.world.get(main.Seen)`),
    selects: (index?: number) => when(`main.currentMenu(m.run.world)?.selected === ${index}`),
    /** The bottom of the selected row's outline, and its middle across, in CSS pixels. */
    async selection() {
      await frames(2);
      const [left, , right, bottom] = find(await pixels("#c"), 0xff00ff).box!;
      return { left: left / ratio, x: (left + right) / 2 / ratio, bottom: bottom / ratio };
    },
  };
}

browserTest(
  "keys and the mouse work a menu, and fire nothing",
  { entry, gpu: "none" },
  async (tab) => {
    const { page: { mouse, keyboard }, keys, frames, read } = tab;
    const { seen, selects, selection } = await startMenus(tab);
    await keys("KeyG");
    await selects(0);
    await keys("ArrowUp");
    await selects(2);
    const { left, x, bottom } = await selection();
    await keys("ArrowDown");
    await selects(0);
    for (const outside of [[x, bottom + 2], [left - 2, bottom - 5]] as const) {
      await mouse.click(
        outside[0],
        outside[1],
      );
    }
    await frames(4);
    await selects(0);
    await mouse.move(left + 1, bottom - 1);
    await selects(2);
    await mouse.click(left + 1, bottom - 1, { delay: 40 });
    await selects(undefined);

    await keys("KeyG");
    await selects(0);
    await keyboard.down("Space");
    await selects(undefined);
    await frames(5);
    await keyboard.up("Space");
    assert.deepEqual(await seen(), { shots: 0, chosen: ["Stone skin", "Swift boots"] });

    // A button that was firing as the menu opened chooses nothing when it is let go.
    await mouse.down();
    await keys("KeyG");
    await selects(0);
    await frames(2);
    await mouse.up();
    await frames(4);
    assert.equal(await read(`main.currentMenu(m.run.world)?.title`), "Level up!");
  },
);

browserTest("a finger turns a long menu's pages, and chooses", {
  entry,
  gpu: "none",
  context: PHONE,
}, async (tab) => {
  const { page: { touchscreen }, keys, read, when } = tab;
  const { seen, selects, selection } = await startMenus(tab);
  await keys("KeyH");
  await selects(0);
  const first = await selection();
  await touchscreen.tap(first.x, first.bottom + 20);
  await touchscreen.tap(PHONE.viewport.width - 60, PHONE.viewport.height - 60);
  await when(`main.currentMenu(m.run.world).selected > 5`);
  const index = await read(`main.currentMenu(m.run.world).selected`);
  const { x, bottom } = await selection();
  await touchscreen.tap(x, bottom - 40);
  await selects(undefined);
  assert.deepEqual(await seen(), { shots: 0, chosen: [`Ware ${index}`] });
});

browserTest("both renderers follow a run from room to room, and back", { entry }, async (tab) => {
  const { go, read, pixels, frames } = tab;
  await go();
  for (const renderer of ["webgpu", "canvas2d"]) {
    await read(`void (globalThis.m = await main.mount(
      main.roomGame, main.addCanvas("${renderer}", "width: 320px; height: 240px"),
      { paused: true, seed: 1, renderer: "${renderer}" }))`);
    const after = async (code: string) => {
      await read(`void (${code}, m.draw())`);
      await frames(2);
      return (await pixels(`#${renderer}`)).data;
    };
    const hall = await after(`globalThis.first = m.run.world.snapshot()`);
    const dark = await after(
      `main.Rooms.go(m.run.world, "cave", { at: { x: 8.5, y: 2 } }), m.run.step(4)`,
    );
    const cave = await after(`m.run.step(4)`);
    const middle = (120 * 320 + 160) * 4;
    assert.deepEqual([...dark.slice(middle, middle + 3)], [0, 0, 0]);
    assert.notDeepEqual(cave, hall);
    // Adopting the run again makes a new stage, which knows nothing of the hall.
    assert.deepEqual(await after(`m.adopt(m.run)`), cave);
    assert.deepEqual(await after(`m.run.world.restore(first)`), hall);
    await read(`m.destroy()`);
  }
});
