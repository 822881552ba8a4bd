import assert from "node:assert/strict";
import { browserTest } from "../support/page.ts";
import { latin1, SLC } from "../support/samples.ts";

const FLAT = { gpu: "none" } as const;
const WARNING = 0xff5468;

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
  async ({ page, go, screen, click, keys, when, read, colored, notice, downloaded, until }) => {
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
    await click("Export");
    assert.match((await downloaded(() => click("My moves as LURD"))).text, /^urrr\n$/);

    await paste("2rdrU\n");
    await screen("watching");
    await when("run.status === 'won'");
    await keys("Escape");
    await click("Solve");
    await screen("watching");
    await when("run.status === 'won'");
    await keys("Escape", "ArrowLeft", "ArrowLeft", "ArrowDown");
    await click("Hint");
    await notice(/cannot be solved from here/);
    assert.equal(await read("run.status"), "playing");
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
  },
);
