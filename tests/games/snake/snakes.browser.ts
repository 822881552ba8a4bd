import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { browserTest, type Tab } from "../../support/browser/page.ts";
import {
  SKLINE_CONFIG,
  SKLINE_RANKING,
  SNAKE_CONFIG,
  SNAKE_MAP,
  SNAKE_RECORD,
} from "../../support/files/samples.ts";

const FLAT = { gpu: "none" } as const;
const inItem = ({ page }: Pick<Tab, "page">, name: string, button: string) =>
  page.getByRole("listitem", { name, exact: true }).getByRole("button", {
    name: button,
    exact: true,
  }).click();

browserTest(
  "draw a map, save it, reload, play, die, save the replay, note it and watch it",
  {},
  async (tab) => {
    const { page, go, screen, keys, click, read, when, downloaded } = tab;
    await go("#/snakefop");
    await click("New map");
    const grid = page.getByRole("application"), box = (await grid.boundingBox())!;
    const paint = (x: number, y: number) =>
      grid.click({ position: { x: (x + 0.5) * box.width / 15, y: (y + 0.5) * box.height / 15 } });
    await paint(7, 7);
    await page.getByText("is where the snake starts").waitFor();
    assert.equal(await page.getByRole("button", { name: "Save", exact: true }).isDisabled(), true);
    await keys("KeyZ", "ArrowRight", "ArrowRight", "ArrowRight", "Space");
    await paint(1, 0);
    await click("The top wall is solid");
    await click("Less height");
    await click("More height");
    await page.getByLabel("Command").fill("o 3 4");
    await keys("Enter");
    await click("Test");
    await when("run.settings.mapName === 'test' && run.tick > 0");
    await keys("KeyP", "KeyB");
    await page.getByRole("textbox", { name: "Name" }).fill("庭 <b>");
    await click("Save");
    await screen("title");

    await page.reload();
    await click("Play");
    await screen("results");
    assert.deepEqual(await read("[run.settings.mapName, run.settings.map.open, run.status]"), [
      "庭 <b>",
      ["top"],
      "lost",
    ]);
    const hash = await read("run.hash()");
    await click("Save replay");
    await page.getByRole("textbox", { name: "Name" }).fill("crash");
    await keys("Enter");
    await click("Menu");
    await click("Library");
    const map = await downloaded(() => inItem(tab, "庭 <b>", "Export"));
    assert.match(map.name, /^\w+\.map$/);
    assert.deepEqual(map.text.trim().split(/\s+/).join(" "), "15 15 0 1 1 1 3 1 2 3 4 8 11");
    await inItem(tab, "crash", "Add note");
    await page.getByLabel("Note", { exact: true }).fill("ой <i>");
    await click("Stick it on");
    await page.getByText("ой <i>").waitFor();
    await inItem(tab, "crash", "Watch");
    await when("run.tick === run.length && run.length > 0");
    assert.equal(await read("run.hash()"), hash);
  },
);

browserTest(
  "qtSnake's commands are enabled exactly as its table says, by button and by key",
  FLAT,
  async ({ page, go, screen, keys, click, until, read, when, downloaded }) => {
    const NAMES = ["Start", "Pause", "Continue", "Restart", "Save", "Load"];
    const TABLE = {
      notStarted: "Start Load",
      playing: "Pause",
      paused: "Continue Restart Save",
      over: "Restart",
    };
    const KEYS: Record<string, string> = {
      Start: "Enter",
      Pause: "KeyP",
      Continue: "Space",
      Restart: "KeyR",
      Save: "Control+KeyS",
      Load: "KeyL",
    };
    const press = async (name: string) => {
      if (NAMES.indexOf(name) < 3) return click(name);
      await click("More commands");
      await page.getByRole("menuitem", { name }).click();
    };
    // Opening the menu would pause a moving game, so then only the toolbar is read.
    async function enabled() {
      const moving = await page.getByRole("button", { name: "Pause", exact: true }).count();
      if (!moving) await click("More commands");
      if (!moving) await page.getByRole("menu").waitFor();
      const names = await page.locator(".q-own-buttons button:enabled:not([aria-disabled=true])")
        .evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.childNodes[1].textContent));
      if (!moving) await keys("Escape");
      if (!moving) await page.getByRole("menu").waitFor({ state: "detached" });
      return NAMES.filter((name) => names.includes(name)).join(" ");
    }
    let files = 0;
    page.on("download", () => files++).on("filechooser", () => files++);
    async function expectState(state: keyof typeof TABLE) {
      if (state === "playing") await page.getByRole("button", { name: "Pause" }).waitFor();
      await until(async () => await enabled() === TABLE[state], state);
      const before = [await read("run.seed"), files];
      // Enter and Space would press the focused button of the game-over box.
      await keys(
        ...NAMES.filter((name) => !TABLE[state].includes(name)).map((name) => KEYS[name]).filter((
          key,
        ) => state !== "over" || !/Enter|Space/.test(key)),
      );
      // A key that did get through has had its tick by then.
      if (state !== "over") await when(`run.tick > ${await read("run.tick")} + 1`);
      assert.deepEqual(
        [await enabled(), await read("run.seed"), files],
        [TABLE[state], ...before],
        state,
      );
    }

    await go("#/qtsnake");
    await click("Play");
    for (const use of [press, (name: string) => keys(KEYS[name])]) {
      await expectState("notStarted");
      const box = (await page.locator("canvas.q-screen").boundingBox())!;
      await page.mouse.click(box.x + box.width * 0.3, box.y + box.height * 0.2);
      await when("run.text().includes('#')");
      await use("Start");
      await expectState("playing");
      await use("Pause");
      await expectState("paused");
      const { text } = await downloaded(() => use("Save")), board = await read("run.text()");
      await use("Restart");
      await expectState("notStarted");
      assert.equal(await read("run.text().includes('#')"), false);
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), use("Load")]);
      await chooser.setFiles({ name: "a.save", mimeType: "text/plain", buffer: Buffer.from(text) });
      await expectState("paused");
      assert.equal(await read("run.text()"), board);
      await use("Continue");
      await screen("results");
      await expectState("over");
      await use("Restart");
    }
  },
);

browserTest(
  "qtSnake's menu works by keys, pauses a moving game, and a cancelled Load leaves the board clear",
  FLAT,
  async ({ page, go, screen, click, keys, when, read, notice }) => {
    const focused = (name: string) =>
      page.locator("[role=menuitem]:focus", { hasText: name }).waitFor();
    await go("#/qtsnake");
    await click("Play");
    assert.equal(await page.getByRole("toolbar").count(), 0, "there is no row of buttons");
    await page.getByRole("button", { name: "More commands" }).press("Enter");
    await focused("Load");
    await keys("End", "ArrowDown");
    await focused("Restart");
    await keys("ArrowUp", "ArrowUp", "Enter");
    await notice(/qtSnake is by/);
    await page.locator("[aria-haspopup=menu][aria-expanded=false]:focus").waitFor();

    await page.locator(".q-cabinet").focus();
    await click("Start");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await click("More commands");
    await page.getByRole("button", { name: "Continue" }).waitFor();
    await keys("ArrowDown", "KeyR");
    await page.getByRole("button", { name: "Start" }).waitFor();
    await click("More commands");
    await page.mouse.click(300, 200);
    await when(`run.tick > ${await read("run.tick")} + 1`);
    assert.equal(await read("run.text().includes('#')"), false, "the click only closed the menu");

    await click("More commands");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("menuitem", { name: "Load" }).click(),
    ]);
    // A real file dialog takes the window's focus.
    await page.evaluate("dispatchEvent(new Event('blur'))");
    await chooser.element().evaluate((input) => input.dispatchEvent(new Event("cancel")));
    await screen("playing");
  },
);

browserTest(
  "the originals' files are dropped together, and each goes to its game",
  FLAT,
  async (tab) => {
    const { page, go, screen, click, drop, dropAll, notice, read, downloaded } = tab;
    await go();
    // It could pass for a Sokoban board with no player.
    await drop("wall.txt", "hitbricks wall\n#####\n#####\n#####\n");
    await page.waitForURL(/#\/hitbricks/);
    await screen("levels");
    await click("All games");
    await page.getByRole("link", { name: "Play SkLine", exact: true }).waitFor();
    await drop("a.rec", SNAKE_RECORD);
    await notice(/a\.rec needs quick\.config/);
    await dropAll({
      "a.REC": `\ufeff${SNAKE_RECORD.replaceAll("\n", "\r\n")}`,
      "last.txt": "quick\ngarden",
      "garden.map": SNAKE_MAP,
      "quick.config": SNAKE_CONFIG,
      "slow.config": SNAKE_CONFIG.replace("5", "50"),
      "config.json": SKLINE_CONFIG,
      "ranking.json": SKLINE_RANKING,
    });
    await screen("watching");
    await notice(/slow\.config, line 1/);
    assert.equal(await read("run.length"), 3);
    await click("Close");
    assert.equal(
      await page.getByLabel("Map", { exact: true }).locator(":checked").innerText(),
      "garden",
    );
    await click("Library");
    await inItem(tab, "a", "Export");
    assert.deepEqual(await downloaded(() => click("SnakeFoP files")), {
      name: "a.rec",
      text: SNAKE_RECORD,
    });

    await go("#/skline");
    await click("Ranking");
    await page.getByText("2025-01-02 03:04 imported").waitFor();
    await click("Back");
    await click("Play");
    assert.equal(await read("run.world.field.width"), 24);
  },
);

browserTest(
  "the library renames, undoes a delete, asks before replacing, shares two tabs' writes, and moves to another browser",
  FLAT,
  async (tab) => {
    const { page, url, go, screen, keys, click, drop, notice, downloaded } = tab;
    await go("#/snakefop");
    await screen("title");
    await drop("quick.config", SNAKE_CONFIG);
    await screen("library");
    const other = await page.context().newPage();
    await other.goto(`${url}#/snakefop`);
    await other.getByRole("button", { name: "Library" }).click();
    for (const [each, note] of [[page, "from one"], [other, "from two"]] as const) {
      await inItem({ page: each }, "quick", "Add note");
      await each.getByLabel("Note", { exact: true }).fill(note);
    }
    await Promise.all(
      [page, other].map((each) => each.getByRole("button", { name: "Stick it on" }).click()),
    );
    await other.getByText("from two").waitFor();
    await other.close();
    await inItem(tab, "quick", "Rename");
    await page.getByRole("textbox", { name: "Name" }).fill("速い");
    await keys("Enter");
    await inItem(tab, "速い", "Delete");
    await page.getByText("Nothing yet").waitFor();
    await click("Undo");
    await page.locator(".q-note").nth(1).waitFor();
    await page.locator(".q-note", { hasText: "from one" }).getByLabel("Edit note").click();
    await page.getByLabel("Note", { exact: true }).fill("edited");
    await click("Stick it on");
    await page.locator(".q-note", { hasText: "from two" }).getByLabel("Delete note").click();
    await notice("Deleted the note.");
    await click("Undo");

    await inItem(tab, "速い", "Edit");
    await page.locator(".q-pictured canvas").nth(2).waitFor();
    const foods = await page.locator(".q-pictured").evaluateAll((all) =>
      all.map((each) => {
        const note = document.getElementById(
          each.querySelector("input")!.getAttribute("aria-describedby")!,
        );
        const [red, green, blue] =
          each.querySelector("canvas")!.getContext("2d")!.getImageData(1, 3, 1, 1).data;
        return [note!.textContent!.match(/scores? (\d)/)![1], red << 16 | green << 8 | blue];
      })
    );
    assert.deepEqual(foods, [["1", 0x41a6f6], ["2", 0xf06be0], ["3", 0xffd45e]]);
    await page.getByLabel("Steps a second").fill("11");
    await page.getByText("The speed must be").waitFor();
    await page.getByLabel("Steps a second").fill("9");
    await page.getByLabel("Name").fill("速い (2)");
    await click("Save");
    await click("Library");
    const { text } = await downloaded(() => click("Export all"));

    await page.goto("about:blank");
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Storage.clearDataForOrigin", {
      origin: new URL(url).origin,
      storageTypes: "indexeddb",
    });
    await go("#/snakefop");
    await screen("title");
    await click("Library");
    await page.getByText("Nothing yet").waitFor();
    await drop("bad.json", text.replace('"name": "速い"', '"name": 5'));
    await notice(/bad\.json, entry item\/snakefop\/\w+, at name/);
    for (let twice = 0; twice < 2; twice++) await drop("all.json", text);
    await notice(/Imported all\.json, with 2 items/);
    assert.deepEqual(await page.locator(".q-item bdi").allInnerTexts(), ["速い (2)", "速い"]);
    assert.deepEqual(
      (await page.locator(".q-note").allInnerTexts()).map((note) => note.trim()).sort(),
      ["edited", "from two"],
    );
  },
);
