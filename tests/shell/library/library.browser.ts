import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import snakefop from "../../../games/snake/snakefop/game.ts";
import sokoban from "../../../games/sokoban/game.ts";
import { linkTo } from "../../../src/shell/files/link.ts";
import { browserTest, PHONE, type Tab } from "../../support/browser/page.ts";
import { folder } from "../../support/tools/project.ts";
import { SNAKE_CONFIG } from "../../support/files/samples.ts";

const REPLAY = simulate(sokoban).turns(...new Array(20).fill(["up", "down"]).flat()).record();
const rooms = (count: number) =>
  Array.from({ length: count }, (_, i) => `; The long room number ${i + 1}\n#####\n#@$.#\n#####\n`)
    .join("\n");
const focused = ({ page }: Tab) => page.locator(":focus");

/** The controls in a panel that are under 44 px. */
const smallTargets = ({ page }: Tab) =>
  page.getByRole("dialog").locator("button, select, input").evaluateAll((all) =>
    all.filter((each) => {
      const { width, height } = each.getBoundingClientRect();
      return Math.min(width, height) < 43.9;
    }).map((each) => each.ariaLabel ?? each.textContent)
  );

browserTest(
  "Import, Paste and a dropped folder each reach the right game",
  { gpu: "none" },
  async (tab) => {
    const { page, go, click, screen, notice } = tab;
    await go("#/sokoban");
    await click("Library");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click("Import")]);
    await using dir = await folder({ "quick.config": SNAKE_CONFIG });
    await chooser.setFiles(dir.file("quick.config"));
    await notice("Imported quick.config.");
    assert.match(page.url(), /#\/snakefop$/);

    await click("Paste");
    await page.getByLabel("Paste the text here").fill(rooms(1));
    await click("Import");
    await screen("levels");
    assert.match(page.url(), /#\/sokoban$/);

    for (const name of ["nothing", "sets/deep"]) {
      await Deno.mkdir(dir.file(name), { recursive: true });
    }
    await Deno.writeTextFile(dir.file("sets/deep/a.xsb"), rooms(2));
    await Deno.writeTextFile(dir.file("sets/.hidden"), "\0");
    const devtools = await page.context().newCDPSession(page);
    const data = {
      items: [],
      files: [dir.file("sets"), dir.file("nothing")],
      dragOperationsMask: 1,
    };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
    }
    await notice(/^nothing\/ is empty\s+Imported a\.xsb\.$/);
  },
);

browserTest(
  "a link is used once, Space plays after Copy link, and the library keeps its place",
  {
    gpu: "none",
    context: { permissions: ["clipboard-write"] },
  },
  async ({ page, url, click, screen, keys, notice, dropAll, when, read }) => {
    await page.goto(await linkTo(url, "sokoban", REPLAY));
    await screen("watching");
    assert.equal(page.url(), `${url}#/sokoban`);
    await keys("ArrowLeft", "Home");
    await click("Copy link");
    await notice("The link is copied.");
    assert.equal(await read("run.tick"), 0);
    await keys("Space");
    await when("run.tick > 0");
    await page.reload();
    await screen("title");

    await dropAll(Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`walk ${i}`, REPLAY])));
    await page.getByLabel("Search").fill("walk");
    await click("Next page");
    await click("Watch");
    await screen("watching");
    await keys("Escape");
    await page.getByText("Page 2 of 2").waitFor();
    assert.equal(await page.getByLabel("Search").inputValue(), "walk");
  },
);

browserTest(
  "Find level goes to the level, and the set list keeps the focus",
  { gpu: "none" },
  async (tab) => {
    const { page, go, screen, drop, keys, until } = tab;
    await go("#/sokoban");
    await screen("title");
    await drop("rooms.xsb", rooms(60));
    for (const [query, number] of [["47", 47], ["NUMBER 23", 23]] as const) {
      await page.getByLabel("Find level").fill(query);
      await keys("Enter");
      await focused(tab).getByText(`Level ${number}:`).waitFor();
    }
    await page.getByLabel("Level set").focus();
    for (
      const [key, title] of [["ArrowUp", /^Level 1: First/], [
        "ArrowDown",
        /^Level 1: The long/,
      ]] as const
    ) {
      await keys(key);
      await page.getByRole("button", { name: title }).waitFor();
      await until(async () => await focused(tab).getAttribute("aria-label") === "Level set");
    }
  },
);

browserTest("the library, the picker and the editor on a phone", {
  gpu: "none",
  context: PHONE,
}, async (tab) => {
  const { page, go, screen, dropAll, click, keys, notice } = tab;
  await go("#/sokoban");
  await screen("title");
  await dropAll({ a: REPLAY, b: REPLAY, c: REPLAY });
  await notice(/Imported/);
  assert.deepEqual(await smallTargets(tab), []);
  const tops = () =>
    page.locator(".q-item").evaluateAll((all) =>
      all.map((each) => each.getBoundingClientRect().top)
    );
  const before = await tops(),
    box = (await page.getByRole("button", { name: "Delete" }).first().boundingBox())!;
  await page.touchscreen.tap(box.x + 9, box.y + 9);
  await page.getByRole("button", { name: "Undo" }).waitFor();
  assert.deepEqual(await tops(), before);
  await page.touchscreen.tap(box.x + 9, box.y + 9);
  await page.reload();
  await click("Library");
  await page.locator(".q-item").first().waitFor();
  assert.equal(await page.locator(".q-item").count(), 2);

  await click("Back");
  await click("Play");
  await keys("ArrowRight", "ArrowRight", "ArrowRight");
  await screen("results");
  await click(/^Next/);
  await screen("playing");
  await keys("ArrowUp");
  await tab.when("run.tick === 1");
  await keys("Escape");
  await click("Menu");
  await click("Levels");
  const tiles = page.locator(".q-level");
  assert.match(await tiles.first().innerText(), /Moves: 3\s+Pushes: 2/);
  assert.match(await tiles.nth(1).innerText(), /unfinished/);
  const cut = await page.locator(".q-name").evaluateAll((all) =>
    all.filter((each) => each.scrollWidth > each.clientWidth).length
  );
  assert.deepEqual([cut, await smallTargets(tab)], [0, []]);

  await click("New level");
  await page.locator(".q-grid").waitFor();
  const hidden = await page.locator(
    ".q-editor :is(.q-palette, .q-sides, .q-commands) button, .q-grid",
  ).evaluateAll((all) =>
    all.filter((each) => {
      const { left, width, bottom } = each.getBoundingClientRect();
      return !each.contains(document.elementFromPoint(left + width / 2, bottom - 2));
    }).map((each) => each.textContent)
  );
  assert.deepEqual([hidden, await smallTargets(tab)], [[], []]);
});

browserTest("a double click on Save makes one map, and the lobby tells of failing storage", {
  gpu: "none",
}, async (tab) => {
  const { page, go, click, screen, notice } = tab;
  await page.addInitScript(
    `IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); }`,
  );
  await go("#/snakefop");
  await click("New map");
  await page.getByLabel("Name").fill("Mine");
  await page.getByRole("button", { name: "Save", exact: true }).dblclick();
  await notice(/"Mine" is not saved/);
  await screen("title");
  assert.equal(await page.getByRole("option", { name: /Mine/ }).count(), 1);
  await page.evaluate("location.hash = '/'");
  await page.locator(".q-lobby").getByText(/not saving/).waitFor();
});

browserTest(
  "a library of 500 is grouped by kind, previews only what is in view, and lists a damaged item",
  {
    gpu: "none",
  },
  async ({ page, go, screen, click }) => {
    const run = simulate(snakefop, { seed: 1 }).autoplay(150),
      texts = { replay: run.record(), config: SNAKE_CONFIG };
    const entries = Object.fromEntries(Array.from({ length: 500 }, (_, i) => {
      const kind = i % 5 === 1 ? "config" : "replay",
        text = i === 0 ? texts.replay.slice(0, 99) : texts[kind];
      return [`item/snakefop/id${i}`, {
        id: `id${i}`,
        kind,
        name: `item ${i}`,
        text,
        time: 1e12 - i,
        notes: [],
      }];
    }));
    await go("#/snakefop");
    await screen("title");
    await page.evaluate((entries) =>
      new Promise((resolve) => {
        const request = indexedDB.open("quadrille");
        request.onsuccess = () => {
          const transaction = request.result.transaction("entries", "readwrite");
          for (const key in entries) transaction.objectStore("entries").put(entries[key], key);
          transaction.oncomplete = resolve;
        };
      }), entries);
    await click("Library");
    const rows = page.locator(".q-item"), headings = page.locator(".q-kind > h3");
    await rows.first().getByText("item 0 is cut short").waitFor();
    await rows.nth(1).getByText(`Score ${run.score}`).waitFor();
    const isDrawn = await rows.nth(1).locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, i) => red === 0x5f && data[i + 1] === 0xe0);
    });
    assert.ok(isDrawn, "the snake's green is in the picture");
    assert.deepEqual([await headings.allInnerTexts(), await rows.count()], [["Replay (400)"], 8]);
    assert.equal(await rows.last().locator("canvas").count(), 0);
    await rows.last().scrollIntoViewIfNeeded();
    await rows.last().locator("canvas").waitFor();

    await click("Config (100)");
    await page.locator("h3:focus", { hasText: "Config (100)" }).waitFor();
    await page.getByRole("listitem", { name: "item 1", exact: true }).locator("canvas").waitFor();
  },
);
