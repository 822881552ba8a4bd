// The database is a dump of one that the first release made in Chromium. Never make it again.
import assert from "node:assert/strict";
import database from "./database-1.json" with { type: "json" };
import choices from "../replays/library-3-choices.export" with { type: "text" };
import { browserTest, type Tab } from "../support/browser/page.ts";

/** Starts with the released database in place, before the arcade has ever been opened. */
function withDatabase(name: string, play: (tab: Tab) => Promise<void>, dump = database) {
  browserTest(`a version 1 database: ${name}`, { gpu: "none" }, async (tab) => {
    const { page, url } = tab;
    await page.route(
      `${url}blank`,
      (route) =>
        route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
    );
    await page.goto(`${url}blank`);
    await page.evaluate(
      ({ name, version, stores: [store], entries }) =>
        new Promise<void>((resolve, reject) => {
          const request = indexedDB.open(name, version);
          request.onupgradeneeded = () => {
            const created = request.result.createObjectStore(store);
            for (const [key, value] of Object.entries(entries)) created.put(value, key);
          };
          request.onsuccess = () => resolve(request.result.close());
          request.onerror = () => reject(request.error);
        }),
      dump,
    );
    await play(tab);
  });
}

/** Loads the page afresh, so that no step depends on the menus that lead back from the last. */
async function visit({ page, go }: Tab, game: string) {
  await page.goto("about:blank");
  await go(`#/${game}`);
}

const button = ({ page }: Tab, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
const item = ({ page }: Tab, name: string) => page.getByRole("listitem", { name, exact: true });
const press = (tab: Tab, name: string, label: string) =>
  item(tab, name).getByRole("button", { name: label, exact: true }).click();
const row = ({ page }: Tab, hasText: RegExp) => page.getByRole("row").filter({ hasText });

const shows = ({ when }: Tab, tick: number, hash: string) =>
  when(`run?.tick === ${tick} && run.hash() === "${hash}"`);

/** Waits for the viewer to open a replay of this length, and checks its end. */
async function watches({ page, when, read }: Tab, length: number, hash: string, score: number) {
  await page.getByRole("slider", { name: "Tick" }).waitFor();
  await when(`run.length === ${length}`);
  assert.deepEqual(await read("[run.seek(run.length).hash(), run.score]"), [hash, score]);
}

withDatabase("Sokoban's level set, note, bests, place and unfinished game", async (tab) => {
  const { page, click, when } = tab;
  await visit(tab, "sokoban");
  await click("Continue");
  await shows(tab, 1, "311dfe82fcfd306e");
  await page.keyboard.press("KeyZ");
  await when("run.tick === 0");

  await visit(tab, "sokoban");
  await click("Levels");
  await button(tab, "Level 1: Bend, solved 5 moves, 3 pushes, unfinished").waitFor();
  await page.getByRole("combobox", { name: "Level set" }).selectOption({
    label: "Built-in levels",
  });
  await button(tab, /^Level 1: .*solved 3 moves, 2 pushes/).waitFor();

  await visit(tab, "sokoban");
  await click("Library");
  await item(tab, "Café set").getByText("Try the bend first").waitFor();
  await press(tab, "Café set", "Open");
  await click(/^Level 1: Bend/);
  await page.keyboard.press("ArrowUp");
  await when("run.tick === 1");
});

withDatabase("SnakeFoP's map, config, notes, choices, replay and ranking", async (tab) => {
  const { click, when, read } = tab;
  await visit(tab, "snakefop");
  await click("Library");
  await item(tab, "quick").waitFor();
  await item(tab, "garden").getByText("庭 <b>walls</b>").waitFor();
  for (const note of ["ой, the wall", "Second note"]) {
    await item(tab, "crash").getByText(note).waitFor();
  }
  await press(tab, "crash", "Watch");
  await watches(tab, 217, "8cde55fab866a25e", 41);

  await visit(tab, "snakefop");
  await click("Ranking");
  await row(tab, /41\s*$/).getByRole("button", { name: /Watch/ }).click();
  await watches(tab, 217, "8cde55fab866a25e", 41);

  await visit(tab, "snakefop");
  await click("Play");
  await when("run.tick > 0");
  assert.deepEqual(
    await read("[run.settings.mapName, run.settings.configName, run.world.field.width]"),
    ["garden", "quick", 10],
  );
});

withDatabase("SkLine's difficulty, config and ranking, and the sound left off", async (tab) => {
  const { page, click, when } = tab;
  await visit(tab, "skline");
  await button(tab, "Turn sound on").waitFor();
  await click("Ranking");
  await row(tab, /imported.*7\.5/).waitFor();
  await row(tab, /Difficulty 3.*16\.2/).getByRole("button", { name: /Watch/ }).click();
  await watches(tab, 1312, "6c71269aea8ae334", 16.2);

  await visit(tab, "skline");
  await click("Play");
  await when("run.settings.difficulty === 3");

  await visit(tab, "skline");
  await page.getByRole("combobox", { name: "Config" }).selectOption({ label: "config" });
  await click(/^(Play|New game)$/);
  await when("run.world.field.width === 24");
});

withDatabase("HitBricks' save, place and level ranking, and two unfinished games", async (tab) => {
  const { click, when } = tab;
  await visit(tab, "qtsnake");
  await click("Continue");
  // Its ticks go on during its own pause.
  await when("run.seed === 5 && run.tick > 81");
  assert.equal(await tab.read("run.seek(81).hash()"), "0fee739aadf96b00");

  await visit(tab, "hitbricks");
  await button(tab, "Play level 2").waitFor();
  await click("Continue");
  await shows(tab, 612, "5be1e1e9f7f8c356");
  await click("Resume");
  await when("run.tick > 620");

  await visit(tab, "hitbricks");
  await click("Library");
  await press(tab, "Before lunch", "Open");
  await shows(tab, 410, "bae9b78fca7caf09");

  await visit(tab, "hitbricks");
  await click("Levels");
  await click(/^Level 1:/);
  await click("Pause");
  await click("Menu");
  await click("Ranking");
  await row(tab, /The wall.*11/).getByRole("button", { name: /Watch/ }).click();
  await watches(tab, 2788, "ef12b10128314084", 11);
});

withDatabase("Export all loses no entry", async (tab) => {
  await visit(tab, "sokoban");
  await tab.click("Library");
  const { text } = await tab.downloaded(() => tab.click("Export all"));
  assert.deepEqual(JSON.parse(text).entries, database.entries);
});

// The second release kept the database's layout, and added these entries.
withDatabase("volumes, keys and progress", async (tab) => {
  const { page, click, when } = tab;
  await visit(tab, "wick");
  await page.getByText("42 gold").first().waitFor();
  await click("Volume");
  const sliders = page.getByRole("slider");
  await sliders.nth(1).waitFor();
  assert.deepEqual(await sliders.evaluateAll((all) => all.map((each) => each.ariaValueNow)), [
    "4",
    "0",
  ]);

  await visit(tab, "sokoban");
  await click(/^Play/);
  await when("run.tick === 0");
  await page.keyboard.press("KeyL");
  await when("run.tick === 1");
}, { ...database, entries: JSON.parse(choices).entries });
