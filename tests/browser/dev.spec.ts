import assert from "node:assert/strict";
import { withPage } from "../support/page.ts";
import { DOT_GAME, project } from "../support/project.ts";

Deno.test("dev plays an outside project's game, shows its build errors, and reloads on an edit", async () => {
  await using dir = await project({ "game.ts": DOT_GAME });
  await withPage(
    { entry: "game.ts", cwd: dir.path },
    async ({ page, go, screen, keys, colored, until }) => {
      await go();
      await screen("title");
      await keys("Enter");
      await until(async () => (await colored(0x41a6f6)).count > 0);

      await dir.write("game.ts", DOT_GAME.replace("systems:", "systems"));
      assert.match(await page.locator("#build-errors").innerText(), /game\.ts:9/);
      await dir.write("game.ts", DOT_GAME.replace('"dot"', '"mended"'));
      await page.getByRole("heading", { name: "mended", level: 1 }).waitFor();
      assert.equal(await page.locator("#build-errors").count(), 0);
    },
  );
});
