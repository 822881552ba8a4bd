import assert from "node:assert/strict";
import { ROOT } from "../../support/tools/dev_server.ts";
import { withPage } from "../../support/browser/page.ts";
import { project } from "../../support/tools/project.ts";

const GAME = `
import * as q from "@quadrille/core";
const knight = await q.loadSheet(new URL("./knight.aseprite", import.meta.url));
const treasure = await q.loadSheet(new URL("./treasure.json", import.meta.url));
const Hero = q.defineComponent("Hero");
export default q.defineGame({
  name: "knight",
  field: { width: 3, height: 1 },
  actions: { strike: { keys: ["KeyX"] } },
  sprites: [knight, treasure],
  setup(world) {
    q.animateClip(world, world.spawn(Hero(), q.Position(), q.Sprite("knight")), knight.clip("walk"));
  },
  systems: [q.animation, (world) => {
    const hero = world.only(Hero);
    if (world.input.pressed("strike")) q.animateClip(world, hero, knight.clip("attack"));
    if (!q.animationEnded(world, hero)) return;
    world.spawn(q.Position.at(2, 0), q.Sprite("treasure/coin_1"));
    q.animateClip(world, hero, knight.clip("walk"));
  }],
});`;
const [TUNIC, COIN] = [0x41a6f6, 0xc77b20];

Deno.test("an Aseprite file and an atlas are drawn in a page, and rules wait for a clip", async () => {
  await using dir = await project({ "game.ts": GAME });
  for (const name of ["knight.aseprite", "treasure.json", "treasure.png"]) {
    await Deno.copyFile(`${ROOT}docs/samples/${name}`, dir.file(name));
  }
  await withPage({ entry: "game.ts", cwd: dir.path, gpu: "none" }, async (tab) => {
    const count = async (color: number) => (await tab.colored(color)).count;
    await tab.go();
    await tab.click("Play");
    await tab.until(() => count(TUNIC));
    assert.equal(await count(COIN), 0);
    await tab.keys("KeyX");
    await tab.until(() => count(COIN));
  });
});
