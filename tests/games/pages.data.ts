import assert from "node:assert/strict";
import { withPage } from "../support/browser/page.ts";
import { dataTest, readData } from "../support/files/shared_data.ts";

dataTest(
  "dropping Microban.txt on the page opens its 155 levels, with its credit",
  () =>
    withPage({}, async ({ page, go, drop, screen, keys, when }) => {
      await go();
      await drop("Microban.txt", readData("sokoban/Microban.txt"));
      await screen("levels");
      assert.match(await page.getByRole("dialog").innerText(), /155 levels[^]*David W\. Skinner/);
      await keys("PageDown", "PageDown");
      await page.getByRole("button", { name: /^Level 44: 44 'Duh!'/ }).click();
      await keys("ArrowRight");
      await when("run.status === 'won'");
    }),
);
