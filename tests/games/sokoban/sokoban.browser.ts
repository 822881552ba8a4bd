import assert from "node:assert/strict";
import { browserTest, PHONE, type Tab } from "../../support/browser/page.ts";
import { latin1, SLC } from "../../support/files/samples.ts";

const FLAT = { gpu: "none" } as const;
const WARNING = 0xff5468, WALL_EDGE = 0x939cc9, REACH = 0x41a6f6;

async function fromMenu({ click, page }: Tab, name: string) {
  await click("More commands");
  await page.getByRole("menuitem", { name, exact: true }).click();
}

/** Where the cells of a level that is wholly in view are on the page. */
async function cellsOf({ page, colored, until }: Tab, width: number, pixelRatio = 1) {
  await until(async () => (await colored(WALL_EDGE)).count > 0, "the walls");
  const [left, top, right] = (await colored(WALL_EDGE)).box!.map((side) => side / pixelRatio);
  const canvas = (await page.locator("canvas.q-screen").boundingBox())!;
  const size = (right - left) / width;
  return (x: number, y: number): [number, number] => [
    canvas.x + left + (x + 0.5) * size,
    canvas.y + top + (y + 0.5) * size,
  ];
}

const WALL = "#".repeat(20), HALL = `#${" ".repeat(18)}#`;
const WIDE = [WALL, HALL, `#@ $      .${HALL.slice(11)}`, HALL, WALL].join("\n");

browserTest(
  "drop an SLC file, play, undo, take hints, win, reload and find the progress",
  {},
  async ({ page, go, drop, screen, keys, click, when, read, colored, until }) => {
    await go();
    await drop("set.slc", latin1(SLC));
    await screen("levels");
    assert.match(
      await page.getByRole("dialog").innerText(),
      /Café set[^]*Copyright: The Quadrille authors[^]*line 7: level 2/,
    );
    await click(/^Level 1: Bend/);
    const start = await read("run.text()");
    await keys("ArrowUp", "ArrowRight", "ArrowDown");
    await until(async () => (await colored(WARNING)).count > 0, "the warning");
    await keys("KeyR", "KeyZ");
    assert.notEqual(await read("run.text()"), start);
    await keys("KeyZ", "KeyZ", "KeyZ", "KeyZ");
    assert.equal(await read("run.text()"), start);
    await until(async () => (await colored(WARNING)).count === 0, "the warning to go");
    for (const tick of [1, 2, 5]) {
      await keys("KeyH");
      await when(`run.tick === ${tick}`);
    }
    await screen("results");
    await page.reload();
    await page.getByRole("button", { name: "Play level 3" }).waitFor();
    await click("Levels");
    await page.getByRole("button", { name: "Level 1: Bend, solved with help" }).waitFor();
    await drop("same board.xsb", "; Other name\n######\n#   .#\n#@$  #\n#    #\n######\n");
    await page.getByRole("button", { name: "Level 1: Other name, solved with help" })
      .waitFor();
  },
);

browserTest(
  "tap to walk, paste levels and a solution, solve, and export",
  FLAT,
  async (tab) => {
    const { page, go, screen, click, keys, when, read, colored, notice, downloaded, until } = tab;
    const paste = (text: string) =>
      page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.activeElement!.dispatchEvent(
          new ClipboardEvent("paste", { clipboardData, bubbles: true }),
        );
      }, text);
    await go("#/sokoban");
    await screen("title");
    await paste("######\n#   .#\n#@$  #\n#    #\n######".replaceAll(" ", "\u00a0"));
    await screen("levels");
    await keys("Enter");
    await screen("playing");
    await until(async () => (await colored(0xe8a52d)).count > 0, "the goal");
    const [, y, x] = (await colored(0xe8a52d)).box!,
      canvas = (await page.locator("canvas.q-screen").boundingBox())!;
    await page.mouse.click(canvas.x + x, canvas.y + y);
    await when("run.text().includes('+')");
    await fromMenu(tab, "Export");
    assert.match((await downloaded(() => click("My moves as LURD"))).text, /^urrr\n$/);

    await paste("2rdrU\n");
    await screen("watching");
    await when("run.status === 'won'");
    await keys("Escape");
    await fromMenu(tab, "Solve");
    await screen("watching");
    await when("run.status === 'won'");
    await keys("Escape", "ArrowLeft", "ArrowLeft", "ArrowDown");
    await click("Hint");
    await notice(/cannot be solved from here/);
    assert.equal(await read("run.status"), "playing");

    await paste(WIDE);
    await click(/^Level 1/);
    await screen("playing");
    const at = await cellsOf(tab, 20), unmarked = (await colored(REACH)).count;
    await page.mouse.click(...at(3, 2));
    await until(async () => (await colored(REACH)).count > 2 * unmarked, "the marks");
    await page.mouse.click(...at(6, 2));
    await when("run.tick === 4");
    await keys("KeyX");
    await when("run.tick === 3");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await fromMenu(tab, "Copy moves");
    await notice(/Copied/);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "rRR");
    await page.mouse.move(...at(5, 2));
    await page.mouse.down();
    await page.mouse.move(...at(10, 2), { steps: 4 });
    await page.mouse.up();
    await screen("results");
    await page.getByText("best 8").waitFor();
    await page.reload();
    await click("Levels");
    await click(/^Level 1.*solved/);
    await fromMenu(tab, "Solution");
    await click("My best: 8 moves, 7 pushes");
    await screen("watching");
    // The viewer stops on the last move, and must show it finished: the box hides its goal.
    await when("run.status === 'won'");
    await until(
      async () => (await colored(0xe8a52d)).box![2] < (await colored(0x3fbf72)).box![0],
      "the last push",
    );
    await page.mouse.move(...at(10, 2));
    await page.mouse.wheel(0, -300);
    await until(async () => (await colored(WALL_EDGE)).box![0] === 0, "the zoom");
  },
);

browserTest(
  "a finger swipes, drags a box, pinches and pans, and none is taken for another",
  { ...FLAT, context: PHONE },
  async (tab) => {
    const { page, go, drop, screen, click, when, read, colored, until } = tab;
    const session = await page.context().newCDPSession(page);
    /** Each step has a place for each finger. */
    async function stroke(...steps: [number, number][][]) {
      for (const [i, places] of [...steps, []].entries()) {
        await session.send("Input.dispatchTouchEvent", {
          type: i === 0 ? "touchStart" : places.length > 0 ? "touchMove" : "touchEnd",
          touchPoints: places.map(([x, y], id) => ({ x, y, id })),
        });
      }
    }
    await go("#/sokoban");
    await screen("title");
    await drop("wide.xsb", WIDE);
    await click(/^Level 1/);
    await screen("playing");
    const at = await cellsOf(tab, 20, PHONE.deviceScaleFactor);
    await stroke([at(12, 3)], [at(15, 3)]);
    await when("run.tick === 1");
    await stroke([at(3, 2)], [at(5, 2)], [at(7, 2)]);
    await when("run.text().includes('#     @$')");
    const whole = (await colored(WALL_EDGE)).box![1];
    await stroke([at(9, 3), at(12, 3)], [at(7, 3), at(14, 3)], [at(5, 3), at(16, 3)]);
    await until(async () => (await colored(WALL_EDGE)).box![1] < whole - 30, "the zoom");
    const keeperAt = async () => (await colored(0xffcfa3)).box?.[0] ?? 0, before = await keeperAt();
    await stroke([at(12, 3)], [at(14, 3)], [at(17, 3)]);
    await until(async () => await keeperAt() > before + 100, "the pan");
    assert.equal(await read("run.length"), 5);

    // Held sideways, a notice lies over the toolbar, and must leave its buttons clear.
    await page.setViewportSize({ width: 844, height: 390 });
    await page.getByRole("button", { name: "Turn sound off" }).waitFor();
    await tab.keys("PageDown");
    const strip = (await page.locator(".q-notice > div").boundingBox())!;
    const undo = (await page.getByRole("button", { name: "Undo", exact: true }).boundingBox())!;
    assert.ok(strip.x + strip.width <= undo.x);

    // In the editor a second finger paints nothing. Zoomed in, a drag scrolls and a tap paints.
    await click("Pause");
    await click("Edit a copy");
    const frame = page.locator(".q-grid-frame");
    const undoPaint = page.getByRole("dialog").getByRole("button", { name: "Undo" });
    const square = async (x: number, y: number): Promise<[number, number]> => {
      const grid = (await page.locator(".q-grid").boundingBox())!, size = grid.width / 20;
      return [grid.x + (x + 0.5) * size, grid.y + (y + 0.5) * size];
    };
    const painted = (place: string) => page.getByLabel(`Grid: ${place}, Wall`).waitFor();
    await stroke([await square(5, 1)], [await square(5, 1), await square(9, 3)]);
    await painted("row 2, column 6");
    await undoPaint.click();
    await until(() => undoPaint.isDisabled(), "the undo");
    await click("Zoom in");
    await page.locator(".q-zoomed").waitFor();
    await stroke([await square(8, 3)]);
    await painted("row 4, column 9");
    await undoPaint.click();
    await stroke([await square(8, 1)], [await square(5, 1)], [await square(2, 1)]);
    await until(() => frame.evaluate(({ scrollLeft }) => scrollLeft > 0), "the scroll");
    assert.ok(await undoPaint.isDisabled());
  },
);

browserTest(
  "the solver shows progress, leaves the page alive, and can be cancelled",
  FLAT,
  async ({ page, go, drop, screen, keys, click, until }) => {
    const inner = Array.from(
      { length: 30 },
      (_, y) =>
        `#${
          y % 2 || y === 0
            ? " ".repeat(30)
            : y < 15
            ? "  $$".repeat(7) + "  "
            : "  ..".repeat(7) + "  "
        }#`,
    );
    await go("#/sokoban");
    await screen("title");
    await drop(
      "huge.xsb",
      ["#".repeat(32), inner[0].replace(" ", "@"), ...inner.slice(1), "#".repeat(32)].join("\n"),
    );
    await screen("levels");
    await keys("Enter", "KeyH");
    await page.getByText(/positions in \d+ of 60 seconds/).waitFor();
    assert.equal(page.workers().length, 1);
    await click("Cancel");
    await until(() => Promise.resolve(page.workers().length === 0), "the Worker to end");
  },
);

browserTest(
  "10,000 levels open, and only a page of them is drawn",
  FLAT,
  async ({ page, go, drop, screen, click }) => {
    await go("#/sokoban");
    await screen("title");
    await drop(
      "many.txt",
      Array.from({ length: 10_000 }, (_, i) => `; Room ${i + 1}\n#####\n#@$.#\n#####\n`).join("\n"),
    );
    await page.getByLabel("Find level").fill("9999");
    assert.equal(await page.locator(".q-level").count(), 20);
    await click(/^Level 9999: Room 9999/);
    await screen("playing");
  },
);

browserTest(
  "a level is drawn in the editor, checked by the solver, saved and played",
  FLAT,
  async ({ page, go, screen, keys, click }) => {
    await go("#/sokoban");
    await click("Levels");
    await click("New level");
    await page.getByText("it has no player").waitFor();
    await keys(
      "ArrowDown",
      "ArrowRight",
      "Digit5",
      "Space",
      "ArrowRight",
      "Space",
      "ArrowRight",
      "Digit3",
      "Space",
      "ArrowRight",
      "Digit4",
      "Space",
    );
    await click("Can it be solved?");
    await page.getByText("It can be solved, in 1 move and 1 push.").waitFor();
    await click("More width");
    await page.getByText("No problems.").waitFor();
    await click("Save");
    await page.getByLabel("Name").last().fill("Mine");
    await keys("Enter");
    await click(/^Level 1: Mine/);
    await keys("ArrowRight");
    await screen("results");
    await click("Levels");
    await click("Edit");
    await click(/^Level 1: Mine/);
    await page.locator(".q-grid:focus").waitFor();
    await keys("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Digit3");
    for (const tile of ["Box on goal", "Goal"]) {
      await keys("Space");
      await page.getByLabel(`Grid: row 2, column 5, ${tile}`, { exact: true }).waitFor();
    }
  },
);
