import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../support/browser/page.ts";

const FLAT = { gpu: "none" } as const;
const EMBEDDED = { ...FLAT, entry: "tests/shell/embedded_page.ts" };
const NARROW = {
  ...FLAT,
  context: { ...PHONE, viewport: { width: 320, height: 568 }, reducedMotion: "reduce" as const },
};

const button = ({ page }: Tab, name: string) => page.getByRole("button", { name, exact: true });
const boxOf = async ({ page }: Tab, selector: string) =>
  (await page.locator(selector).boundingBox())!;
const frames = ({ page }: Tab) =>
  page.evaluate(
    "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))",
  );
const toolbarPlaces = ({ page }: Tab) =>
  page.locator(".q-toolbar button").evaluateAll((all) =>
    all.map((each) => [each.ariaLabel, each.getBoundingClientRect().x])
  );

/** The controls that are under 44 px, off the screen's sides, or on top of one another. */
const layoutFaults = ({ page }: Tab) =>
  page.evaluate(() => {
    const top = document.querySelector(".q-panel") ?? document.querySelector(".q-stage")!;
    // At a panel's end, none of it is behind the buttons that stay in view.
    if (top.matches(".q-panel")) top.scrollTop = top.scrollHeight;
    const controls = "button, select, input, .q-notches > span, .q-choice > svg";
    return [top, ...document.querySelectorAll(".q-toolbar, .q-bar, .q-viewer, footer")].flatMap(
      (part) => {
        const all = [...part.querySelectorAll(controls)]
          .map((each) => ({ each, box: each.getBoundingClientRect() })).filter(({ box }) =>
            box.width > 0
          );
        return all.filter(({ each, box }) =>
          (!each.matches("svg") && Math.min(box.width, box.height) < 43.9) || box.left < 0 ||
          box.right > innerWidth ||
          all.some(({ box: other }) =>
            other !== box && other.left < box.right - 1 && box.left < other.right - 1 &&
            other.top < box.bottom - 1 && box.top < other.bottom - 1
          )
        ).map(({ each }) => each.ariaLabel ?? each.textContent);
      },
    );
  });

browserTest(
  "at 320 px every control is 44 px and clear of the others, and none moves under a finger",
  NARROW,
  async (tab) => {
    const { page, go, click, screen, read, when } = tab;
    const check = async (name: string) => {
      await screen(name);
      assert.deepEqual(await layoutFaults(tab), [], name);
    };
    await go("#/skline?seed=3");
    await check("title");
    await click("Play");
    await check("playing");
    const places = await toolbarPlaces(tab), end = await read("run.autoplay(2000).tick") as number;
    await check("results");
    assert.deepEqual(await toolbarPlaces(tab), places);

    // The finger wanders onto Restart before it lifts.
    const { x, y } = await boxOf(tab, ".q-hold"), touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x: x + 20, y: y + 20 }],
    });
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ x: x + 70, y: y + 20 }],
    });
    await when(`run.tick < ${await read("run.tick") as number - 20}`);
    assert.deepEqual(await toolbarPlaces(tab), places);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await when("run.rewound");
    assert.ok(await read("run.length") as number > end / 2, "it is the same game");

    await read("void run.step(5000)");
    await click("Ranking");
    await page.locator("tbody tr").waitFor();
    await check("ranking");
    await click("Watch number 1");
    await check("watching");
    assert.ok((await boxOf(tab, "input[type=range]")).width >= 280);
    assert.match(await page.locator(".q-scrub").innerText(), /\d+ of \d+ ticks/);

    for (const name of ["sokoban", "qtsnake"]) {
      await go(`#/${name}`);
      await click("Play");
      await check("playing");
      await click(name === "sokoban" ? "Pause" : "Game menu");
      await check("paused");
    }
  },
);

browserTest(
  "a notice covers and moves nothing, shows beside an Undo, and leaves storage trouble its place",
  NARROW,
  async (tab) => {
    const { page, go, click, keys, when, drop, notice, screen } = tab;
    await go("#/sokoban");
    await click("Play");
    await keys("ArrowRight");
    await when("run.tick === 1");
    const field = await boxOf(tab, "canvas.q-screen");
    await drop(`${"long ".repeat(30)}.replay`, "quadrille-replay 1");
    await notice(/long long/);
    const { y, height } = await boxOf(tab, ".q-notice > div");
    assert.deepEqual(await boxOf(tab, "canvas.q-screen"), field);
    assert.ok(y + height <= field.y || y >= field.y + field.height);
    await click("Read it all");
    await page.getByRole("dialog").getByText(/long long/).waitFor();
    await click("Close");

    await click("Pause");
    await click("Menu");
    const title = await tab.read("document.querySelector('.q-noted').innerText") as string;
    assert.match(title, /Continue\s+\S.*, \d{4}-\d\d-\d\d/, "Continue says what it is");
    await click("Unfinished games");
    await button(tab, "Delete").dblclick();
    await drop("a.replay", "quadrille-replay 1");
    await notice(/Deleted an unfinished game\.\s+a\.replay/);
    assert.deepEqual(await layoutFaults(tab), []);
    await click("Undo");
    await click("Continue");
    await screen("playing");
    await when("run.tick === 1");

    await page.evaluate(
      `void (IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); })`,
    );
    await keys("KeyM");
    await notice(/not saving/);
    await drop("b.replay", "quadrille-replay 1");
    await notice(/b\.replay/);
    await click("Dismiss");
    await click("Pause");
    await notice(/not saving/);
    await tab.downloaded(() => click("Export all"));
  },
);

browserTest(
  "results wait out the game's Space, and help is marked there and in the ranking",
  EMBEDDED,
  async (tab) => {
    const { page, go, click, keys, when, screen } = tab, panel = page.getByRole("dialog");
    await go();
    await click("Play");
    await keys("Space");
    await when("run.score === 1");
    // Pressed from inside the page as the panel opens, so that a slow machine cannot make it late.
    const prevented = page.evaluate(`new Promise((resolve) => new MutationObserver(() => {
    const press = new KeyboardEvent("keydown", { code: "Space", bubbles: true, cancelable: true });
    if (document.querySelector(".q-figures")) resolve(!document.activeElement.dispatchEvent(press));
  }).observe(document.body, { childList: true, subtree: true }))`);
    await keys("KeyL");
    assert.equal(await prevented, true);
    await panel.getByText("A new best!").waitFor();
    await keys("Enter");
    await screen("playing");

    for (const score of [1, 2]) {
      await click("Hint");
      await when(`run.score === ${score}`);
    }
    await keys("KeyK");
    await panel.getByText("Number 1 in the ranking.").waitFor();
    assert.match(await panel.innerText(), /Coins\s+2\s+This game is marked: with hints/);
    await click("Ranking");
    await panel.getByText("Ranked by Coins").waitFor();
    assert.deepEqual(
      (await page.locator("tbody tr").allInnerTexts()).map((row) => row.includes("with hints")),
      [true, false],
    );

    // Taking over one's own row is no help from a stranger's replay, and it is still that game.
    await click("Watch number 2");
    await page.getByRole("slider", { name: "Tick" }).fill("0");
    await page.getByText("Coins 0, ranked with 1").waitFor();
    await click("Take over");
    await keys("KeyL");
    await screen("results");
    assert.doesNotMatch(await panel.innerText(), /marked/);

    // The best score of all is no "new best" if its row is marked.
    await click("Watch replay");
    await page.getByRole("slider", { name: "Tick" }).fill("0");
    await click("Take over");
    for (const score of [1, 2, 3]) {
      await keys("Space");
      await when(`run.score === ${score}`);
    }
    const save = await tab.read("run.save()") as string;
    await keys("KeyL");
    await panel.getByText("Number 1 in the ranking.").waitFor();
    await panel.getByText("This game is marked: rewound.").waitFor();
    await tab.drop("made.save", save);
    await click("Resume");
    await screen("playing");
    await keys("Space");
    await when("run.score === 4");
    await keys("KeyL");
    await panel.getByText("Number 1 in the ranking.").waitFor();
    await panel.getByText("This game is marked: from a replay").waitFor();
  },
);

browserTest(
  "in a page, the shell keeps typed text, leaves the focus alone, warns of slow frames and saves on leaving",
  EMBEDDED,
  async (tab) => {
    const { page, go, click, keys, screen, read, notice, when, until } = tab;
    await go();
    await click("Play");
    await click("Ask");
    await page.getByRole("textbox").fill("にほん");
    for (const ime of [{ isComposing: true }, { keyCode: 229 }]) {
      await page.getByRole("textbox").dispatchEvent("keydown", {
        code: "Escape",
        key: "Escape",
        ...ime,
      });
    }
    await click("OK");
    await notice("にほん");
    await click("Dismiss");

    await page.evaluate(`{
    let left = 6;
    const dawdle = () => {
      for (const until = performance.now() + 260; performance.now() < until;);
      if (--left > 0) requestAnimationFrame(dawdle);
    };
    requestAnimationFrame(dawdle);
  }`);
    await notice(/running slowly/);

    await page.locator("#prose").click();
    await read(`void run.send("lose").step()`);
    await screen("results");
    await frames(tab);
    assert.equal(await page.evaluate("document.activeElement.tagName"), "BODY");

    await page.addInitScript("globalThis.setInterval = () => 0");
    await page.reload();
    await click(/^(Play|New game)$/);
    await keys("Space");
    await when("run.score === 1");
    await page.evaluate(`dispatchEvent(new Event("pagehide"))`);
    const other = await page.context().newPage();
    await other.goto(tab.url);
    await other.getByRole("button", { name: "Continue" }).click();
    await until(() =>
      other.evaluate(`import("/main.js").then(({ page }) => page.playing.run.score === 1)`)
    );
  },
);

browserTest(
  "a page sets the words, colours and font, and turns off rewind and the library",
  EMBEDDED,
  async (tab) => {
    const { page, go, click, keys, screen } = tab, seen: string[] = [];
    const note = async (name: string) => {
      await screen(name);
      seen.push(await page.locator(".q-cabinet").ariaSnapshot());
    };
    await go("#bare");
    await note("title");
    assert.deepEqual(
      await page.locator("h1").evaluate((
        h1,
      ) => [getComputedStyle(h1).color, getComputedStyle(h1).fontFamily]),
      ["rgb(255, 0, 255)", "serif"],
    );
    await click("How to play");
    await note("help");
    await keys("Escape");
    await click("Spielen");
    await note("playing");
    await keys("KeyP");
    await page.getByRole("dialog", { name: "Pause!" }).waitFor();
    await note("paused");
    await keys("KeyP", "KeyL");
    await note("results");
    await click("Watch replay");
    await note("watching");
    assert.match(seen.join(), /Canvas 2D[^]*Restart[^]*Copy link/);
    assert.doesNotMatch(seen.join(), /rewind|Backspace|Library|Save|Take over/i);
  },
);

browserTest(
  "a cabinet that throws while a screen is drawn stops the game with its error, and can play again",
  { ...EMBEDDED, allow: /SyntaxError/ },
  async ({ page, go, click, keys, screen }) => {
    await go("#broken");
    for (let game = 0; game < 2; game++) {
      await click("Play");
      await screen("playing");
      await keys("KeyL");
      await page.getByRole("dialog", { name: "The game stopped" }).getByText(/JSON/).waitFor();
      await click("Menu");
    }
  },
);

browserTest(
  "a gamepad moves through menus, pauses and rewinds, with no key event",
  EMBEDDED,
  async (tab) => {
    const { page, go, screen, read, when } = tab;
    await page.addInitScript(`{
    globalThis.pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [pad];
    addEventListener("keydown", () => console.error("A key event"), true);
  }`);
    const hold = async (button: number, pressed = true) => {
      await page.evaluate(`pad.buttons[${button}].pressed = ${pressed}`);
      await frames(tab);
    };
    const press = async (...buttons: number[]) => {
      for (const button of buttons) {
        for (const pressed of [true, false]) {
          await hold(button, pressed);
        }
      }
    };
    const [south, east, leftBumper, start, down, right] = [0, 1, 4, 9, 13, 15];
    await go();
    await screen("title");
    await press(down, right, south);
    await screen("library");
    await press(east);
    await screen("title");
    await press(south);
    await when("run.tick > 30");
    await press(start);
    await screen("paused");
    const tick = await read("run.tick") as number;
    await hold(leftBumper);
    await when(`run.tick < ${tick}`);
    await hold(leftBumper, false);
    await screen("paused");
    await press(start);
    await screen("playing");
  },
);
