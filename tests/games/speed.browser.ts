import assert from "node:assert/strict";
import { browserTest } from "../support/browser/page.ts";

browserTest(
  "the first page fetches no menu, solver, editor or file reader",
  { gpu: "none" },
  async (tab) => {
    const { page, go, screen, keys, click, drop, until } = tab, scripts: Promise<string>[] = [];
    page.on(
      "response",
      (response) => response.url().endsWith(".js") && scripts.push(response.text()),
    );
    const parts = [
      "state/shell.ts",
      "ask_solver.ts",
      "editor/editor.tsx",
      "files/slc.ts",
      "files/record.ts",
      "skline/files.ts",
      "stress.ts",
    ];
    // Under dev, each module's code starts with a comment that gives its path.
    const fetched = async () => {
      const code = (await Promise.all(scripts)).join("");
      return parts.filter((part) => code.includes(`${part}\n`));
    };
    await go();
    await until(async () => await page.locator("canvas[data-renderer]").count() === 6);
    assert.deepEqual(await fetched(), []);
    await page.getByRole("link", { name: "Play Sokoban" }).click();
    await screen("title");
    assert.deepEqual(await fetched(), parts.slice(0, 1));
    await keys("Enter", "KeyH");
    await tab.when("run.tick > 0");
    assert.deepEqual(await fetched(), parts.slice(0, 2));
    await keys("KeyP");
    await click("Levels");
    await click("New level");
    await page.getByRole("application").waitFor();
    assert.deepEqual(await fetched(), parts.slice(0, 3));
    await drop("one.xsb", "#####\n#@$.#\n#####\n");
    await until(async () => (await fetched()).includes("files/slc.ts"));
  },
);

browserTest(
  "the stress page goes up to a million bodies, and shows its times",
  {},
  async ({ page, go, click }) => {
    // A software GPU would take seconds for each frame, so all is uploaded but few are drawn.
    await page.addInitScript(`const { drawIndexed: draw } = GPURenderPassEncoder.prototype;
    GPURenderPassEncoder.prototype.drawIndexed = function (corners, quads) { draw.call(this, corners, Math.min(quads, 100)); };`);
    const figure = (label: string, text: RegExp) =>
      page.locator("dl > div", { hasText: label }).getByText(text).waitFor({ timeout: 180_000 });
    await go("#/stress");
    await page.getByLabel("Find overlaps").check();
    await figure("Pairs", /^1,\d{3}$/);
    await figure("Tick", /^[\d.]+ ms$/);
    await page.getByLabel("Find overlaps").uncheck();
    await page.getByRole("slider", { name: "Bodies" }).press("End");
    await figure("Bodies", /^1,000,000$/);
    await click("All games");
    await page.getByRole("link", { name: "Play SkLine", exact: true }).waitFor();
  },
);
