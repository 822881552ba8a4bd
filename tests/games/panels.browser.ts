import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";
import { SNAKE_MAP } from "../support/files/samples.ts";

const SIDEWAYS = { width: 760, height: 390 };
const SIZES = [SIDEWAYS, { width: 640, height: 320 }, PHONE.viewport, { width: 1280, height: 800 }];

/** What is cut off or covered, with the panel scrolled to its start: its frame, or these buttons. */
const outOfView = ({ page }: Tab, names: string[]) =>
  page.evaluate((names) => {
    const panel = [...document.querySelectorAll(".q-panel")].at(-1)!;
    panel.scrollTop = 0;
    const frame = panel.getBoundingClientRect();
    const stage = document.querySelector(".q-stage")!.getBoundingClientRect();
    const hidden = names.filter((name) => {
      const button = [...panel.querySelectorAll("button")].find(({ textContent }) =>
        textContent!.startsWith(name)
      );
      if (!button) return true;
      const { x, width, top, bottom } = button.getBoundingClientRect();
      return [top + 1, bottom - 1].some((y) =>
        !button.contains(document.elementFromPoint(x + width / 2, y))
      );
    });
    const fits = frame.top - 3 >= stage.top && frame.bottom + 3 <= stage.bottom;
    return fits ? hidden : ["the frame", ...hidden];
  }, names);

browserTest("at every size, the games' panels keep their frame and their main buttons in view", {
  gpu: "none",
  context: { ...PHONE, deviceScaleFactor: 1, viewport: SIDEWAYS, reducedMotion: "reduce" },
}, async (tab) => {
  const { page, go, screen, keys, read, dropAll } = tab, faults: string[] = [];
  const press = (name: string) =>
    page.getByRole("button", { name, exact: true }).last().dispatchEvent("click");
  async function check(name: string, buttons: string[], sizes = SIZES) {
    await screen(name);
    await page.locator(".q-panel").waitFor();
    for (const size of sizes) {
      await page.setViewportSize(size);
      for (const what of await outOfView(tab, buttons)) {
        faults.push(`${new URL(page.url()).hash} ${name} at ${size.width}: ${what}`);
      }
    }
  }
  async function open(game: string) {
    const last = await page.$(".q-shell");
    await go(`#/${game}`);
    await last?.waitForElementState("hidden");
    await check("title", ["Play", "Exit"]);
  }

  for (const game of ["skline-duel", "qtsnake", "wick", "skline"]) await open(game);
  await press("How to play");
  await check("help", ["Back"]);
  await press("Keys");
  await check("keys", ["Back"]);

  await open("hitbricks?seed=3");
  await press("Play");
  await press("Pause");
  await check("paused", ["Resume", "Menu"]);
  await press("Watch replay");
  await screen("watching");
  await page.setViewportSize(SIDEWAYS);
  assert.ok((await page.locator(".q-viewer").boundingBox())!.height < 56, "the viewer is one row");
  await page.getByRole("button", { name: "Close" }).click();
  await press("Resume");
  await read(
    `(() => { for (let i = 0; i < 200 && run.status === "playing"; i++) run.send("start").step(60); })()`,
  );
  await check("results", ["Play again", "Menu"]);

  await open("sokoban");
  await press("Levels");
  await check("levels", ["Back"]);
  await press("New level");
  await check("editor", ["Save", "Close"]);

  await open("snakefop");
  await press("New config");
  await check("editor", ["Save", "Close"]);
  await press("Close");
  await press("New map");
  await check("editor", ["Zoom", "Save", "Close"], SIZES.filter(({ height }) => height > 320));
  await press("Close");
  await screen("title");
  const maps = [1, 2, 3, 4, 5, 6].map((i) => [`${i}.map`, SNAKE_MAP.replace("2 7", `${i} 8`)]);
  await dropAll(Object.fromEntries(maps));
  await page.locator(".q-item").nth(5).waitFor();
  await check("library", ["Export all", "Back"]);
  assert.deepEqual(faults, []);

  // The arrows go through all that is still to scroll before they reach the row at the foot.
  await page.setViewportSize(SIDEWAYS);
  await page.locator(".q-item button").first().focus();
  await keys(...new Array(5).fill("ArrowDown"));
  assert.equal(await page.locator(".q-item").last().locator(":focus").count(), 1);
});

browserTest("a panel shows when it has more below, and the levels open at their heading", {
  gpu: "none",
  context: { ...PHONE, deviceScaleFactor: 1, viewport: SIDEWAYS, reducedMotion: "reduce" },
}, async ({ page, go, screen, click, frames }) => {
  const panel = page.locator(".q-panel");
  async function hasArrow() {
    await frames(4);
    return await page.locator(".q-veil").evaluate((veil) =>
      getComputedStyle(veil, "::after").content !== "none"
    );
  }
  await go("#/sokoban");
  await screen("title");
  assert.equal(await hasArrow(), false);
  await click("Levels");
  await screen("levels");
  assert.equal(await hasArrow(), true);
  assert.equal(await panel.evaluate(({ scrollTop }) => scrollTop), 0);
  await page.setViewportSize({ width: 1280, height: 800 });
  assert.equal(await hasArrow(), false);
  await page.setViewportSize(SIDEWAYS);
  assert.equal(await hasArrow(), true);
  await panel.evaluate((self) => self.scrollBy(0, self.scrollHeight));
  assert.equal(await hasArrow(), false);
});
