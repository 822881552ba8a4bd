import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { ROOT } from "../support/tools/dev_server.ts";
import { base64, packedLayer } from "../support/files/maps.ts";
import { withPage } from "../support/browser/page.ts";
import { project } from "../support/tools/project.ts";

const GAME = Deno.readTextFileSync(`${ROOT}docs/maps.md`).match(/```ts\n([^]*?)\nconst run /)![1];
const GRASS = 0x56b45a, COIN = 0xfac432, SKY = 0x3060c0;
/** A BMP of one pixel of the sky's colour. */
const BMP = Uint8Array.from([
  ...[0x42, 0x4d, 30, 0, 0, 0, 0, 0, 0, 0, 26, 0, 0, 0],
  ...[12, 0, 0, 0, 1, 0, 1, 0, 1, 0, 24, 0],
  ...[0xc0, 0x60, 0x30, 0],
]);

Deno.test("the manual's game plays under dev, and shows a map that is saved again", async () => {
  await using dir = await project({ "game.ts": GAME });
  for (const name of ["meadow.tmx", "meadow.png"]) {
    cpSync(`${ROOT}docs/samples/${name}`, dir.file(name));
  }
  await withPage({ entry: "game.ts", cwd: dir.path, gpu: "none" }, async (tab) => {
    await tab.go();
    await tab.screen("title");
    await tab.keys("Enter");
    await tab.screen("playing");
    await tab.until(async () => (await tab.colored(GRASS)).count > 0);
    const both = (await tab.colored(COIN)).count;
    await tab.page.keyboard.down("ArrowRight");
    await tab.until(async () => Math.abs((await tab.colored(COIN)).count / both - 0.5) < 0.1);
    await tab.page.keyboard.up("ArrowRight");
    assert.equal((await tab.colored(SKY)).count, 0);

    // One run of 512 zeros, which only the Zstandard decoder can read.
    const empty = base64([0x28, 0xb5, 0x2f, 0xfd, 0x60, 0, 1, 0x03, 0x10, 0, 0]);
    const sky = '<imagelayer repeatx="1" repeaty="1"><image source="sky.bmp"/></imagelayer>';
    Deno.writeFileSync(dir.file("sky.bmp"), BMP);
    const map = Deno.readTextFileSync(dir.file("meadow.tmx"));
    const reloaded = tab.page.waitForEvent("load");
    await dir.write(
      "meadow.tmx",
      map.replace("<layer", `${sky}${packedLayer("zstd", empty)}<layer`),
    );
    await reloaded;
    await tab.page.waitForSelector("canvas.q-screen");
    await tab.keys("Enter");
    await tab.until(async () => (await tab.colored(SKY)).count > 0);
  });
});
