import assert from "node:assert/strict";
import { browserTest, type Tab } from "../support/browser/page.ts";

const FLAT = { gpu: "none" } as const;

async function playsOn({ read, when }: Tab, ticks: number) {
  await when(`run.tick > ${await read("run.tick") as number + ticks}`);
}

browserTest(
  "when a game cannot be written, the page says why for as long as that lasts, plays on, and keeps the last autosave",
  FLAT,
  async (tab) => {
    const { page, go, click, when, read, notice } = tab;
    await go("#/hitbricks");
    await click("Play");
    await when("run.tick > 5");
    await click("Pause");
    const hash = await read("run.hash()");
    await read(`void (run.write = () => { throw new Error("Ball.speed is NaN"); })`);
    await click("Resume");
    await notice("This game is not being saved: Ball.speed is NaN");
    await playsOn(tab, 10);
    await click("Pause");
    await page.getByRole("button", { name: "Resume" }).waitFor();
    assert.equal(await page.getByText("not being saved").count(), 1);

    await page.reload();
    await click("Continue");
    await page.getByRole("button", { name: "Resume" }).waitFor();
    assert.equal(await read("run.hash()"), hash);
  },
);

browserTest(
  "when storage refuses an autosave, the page says so and plays on",
  FLAT,
  async (tab) => {
    await tab.page.addInitScript(`{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key.startsWith("current/")) throw new DOMException("full", "QuotaExceededError");
      return put.call(this, value, key);
    };
  }`);
    await tab.go("#/hitbricks");
    await tab.click("Play");
    await tab.notice(/not saving/);
    await playsOn(tab, 10);
    const { text } = await tab.downloaded(() => tab.click("Export all"));
    const kept = Object.entries<{ text: string }>(JSON.parse(text).entries).filter(([key]) =>
      key.startsWith("current/hitbricks/")
    );
    assert.equal(kept.length, 1);
    assert.match(kept[0][1].text, /^quadrille-replay/);
  },
);

browserTest("a reload straight after a move loses no move", { gpu: "none" }, async (tab) => {
  await tab.go("#/sokoban");
  await tab.screen("title");
  await tab.keys("Enter");
  for (const [key, ticks] of [["ArrowUp", 1], ["ArrowDown", 2]] as const) {
    await tab.screen("playing");
    await tab.keys(key);
    await tab.when(`run.tick === ${ticks}`);
    await tab.page.reload();
    await tab.screen("title");
    await tab.page.getByRole("button", { name: /^Continue/ }).click();
    await tab.screen("playing");
    assert.equal(await tab.read("run.tick"), ticks);
  }
  assert.deepEqual(await tab.read("Object.keys(localStorage)"), []);
});
