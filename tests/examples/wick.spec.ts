import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { checkPurity } from "@quadrille/core/testing";
import { chapel, garden } from "../../examples/wick/art.ts";
import cabinet, { game } from "../../examples/wick/mod.ts";
import { rooms } from "../../examples/wick/rules.ts";
import * as s from "../../examples/wick/state.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";
import { loadSprites } from "../../src/shell/views/widgets/pixels.tsx";
import replayText from "./wick.replay" with { type: "text" };
import { midnight } from "./wick_runs.ts";

type Run = q.Simulation<typeof s.SETTINGS>;

function until(run: Run, check: () => unknown, play = () => run.autoplay()) {
  for (let ticks = 0; !check(); ticks++) {
    assert.ok(ticks < 20_000 && run.status === "playing", `Gave up waiting for ${check}`);
    play();
  }
  return run;
}
const heroAt = (world: q.World) => world.get(world.only(s.Hero), q.Position);
const stick = (action: string, x: number, y: number) => ({ action, type: "point", x, y } as const);

function inShop(settings: Partial<typeof s.SETTINGS>) {
  const run = q.simulate(game, { seed: 1, settings }).send(stick("move", 1, -0.3));
  return until(run, () => q.currentMenu(run.world), () => run.step()).send(stick("move", 0, 0))
    .step();
}

function inGarden() {
  const run = q.simulate(game, { seed: 1 });
  return until(run, () => run.world.get(s.Night).age > 0).send(stick("move", 0, 0));
}

Deno.test("the rules take at most 300 lines, co-op 65 more, and the rooms differ in size", () => {
  const lines = (name: string) =>
    Deno.readTextFileSync(new URL(`../../examples/wick/${name}.ts`, import.meta.url)).trimEnd()
      .split("\n").length;
  assert.ok(lines("state") + lines("rules") <= 300);
  assert.ok(lines("coop") <= 65);
  assert.notDeepEqual(chapel.field, garden.field);
  assert.deepEqual([...chapel.warnings, ...garden.warnings], []);
});

Deno.test("it is pure, through the door and with the queen", () => {
  checkPurity(game, { seed: 2, ticks: 90 });
  checkPurity(midnight, { seed: 2, ticks: 10 });
});

Deno.test("the stored replay plays as it did, and seeks back through the door", () => {
  const run = q.replay(game, replayText), { world } = run;
  assert.equal(run.hash(), "861f98fc286ae07e");
  assert.ok(world.get(s.Purse).level >= 5 && world.get(s.Bought).wares.length === 2);
  assert.equal(rooms.current(run.seek(10).world), "chapel");
  assert.equal(run.seek(run.length).hash(), "861f98fc286ae07e");
});

Deno.test("gold buys a rank at a rising price, and both are kept", () => {
  const run = inShop({ gold: 100, boots: 3 }), offered = () => q.currentMenu(run.world)!.items;
  assert.deepEqual(offered().map(({ disabled }) => disabled), [false, false, true, false]);
  run.turns("menuChoose", "menuChoose");
  assert.equal(s.fullHealth(run.world), 150);
  assert.equal(run.world.get(s.Purse).gold, 10);
  assert.ok(offered().every(({ disabled }) => disabled));
  // Another run has ended meanwhile, with 7 more gold.
  const kept = cabinet.progress!.update(run, { ...run.settings, gold: 107 });
  assert.deepEqual(kept, { gold: 17, wax: 2, edge: 0, boots: 3, fireflies: 0 });
  assert.equal(q.currentMenu(run.turns("menuCancel").step(30).world), undefined);
});

Deno.test("the sword follows the mouse, then a stick, then the nearest foe", () => {
  const run = inGarden(), { world } = run, aim = () => world.get(world.only(s.Sword), s.Sword).aim;
  const { x, y } = heroAt(run.step(20).world);
  run.send(stick("aim", x, y + 3)).step();
  assert.ok(Math.abs(aim() - Math.PI / 2) < 0.01);
  run.press("aimStick").send(stick("aimStick", -1, 0)).step();
  assert.ok(Math.abs(Math.abs(aim()) - Math.PI) < 0.01);
  run.release("aimStick");
  until(run, () => world.get(s.Night).kills >= 10, () => run.send("menuChoose").step());
});

Deno.test("a dash is faster than a walk, and passes no wall", () => {
  const walked = q.simulate(game).press("left").step(12);
  const dashed = q.simulate(game).press("left").send("dash").step(12);
  assert.ok(heroAt(dashed.world).x < heroAt(walked.world).x - 2);
  for (let i = 0; i < 400; i++) dashed.send("dash").step();
  assert.equal(heroAt(dashed.world).x, 1 + s.HERO.size / 2);
});

Deno.test("a bite that takes the last health loses the game", () => {
  const run = inGarden().press("aimStick").send(stick("aimStick", 0, 1)), { world } = run;
  world.set(world.only(s.Hero), s.Hero, { wounds: s.HERO.health - 1 });
  until(run, () => run.status === "lost", () => run.send("menuChoose").step());
  assert.ok(world.events(s.Happened).some(({ what }) => what === "hurt"));
});

Deno.test("the demo player wins with bought ranks, and a seek and a save hold among 2,000 foes", () => {
  // With nothing bought it loses some nights, and any change to the crowd changes which.
  const run = q.simulate(game, { seed: 1, settings: { wax: 3, edge: 3 } }), { world } = run;
  until(run, () => world.count(s.Foe) >= 2000);
  const { tick } = run, save = run.save(), sum = q.checksum(world);
  const later = q.checksum(run.autoplay(150).world);
  assert.equal(q.checksum(q.resume(game, save).autoplay(150).world), later);
  assert.equal(q.checksum(run.seek(tick).world), sum);
  assert.equal(run.autoplay(6000).status, "won");
  assert.ok(world.get(s.Purse).gold > 2 * s.SHOP.price);
});

Deno.test("each line of the help has its picture, though they name animations", async () => {
  const sprites = await loadSprites(game as q.Game);
  assert.deepEqual(cabinet.legend!.filter(([name]) => !sprites[name]), []);
});

Deno.test("a win is announced, and the picture fills a canvas of any shape", async () => {
  const atlas = await Atlas.load(game.sprites);
  for (const end of ["won", "lost"] as const) {
    const { world, settings } = inGarden(), written: string[] = [];
    let area = { width: 0, height: 0 };
    const hud: typeof game.hud = (world, pen, frame) => {
      pen.text = (text) => void written.push(text);
      area = pen.area;
      game.hud!(world, pen, frame);
    };
    const stage = new Stage({ ...game, hud }, world, settings, atlas);
    world.end(end);
    for (const canvas of [{ width: 1280, height: 694 }, { width: 390, height: 570 }]) {
      const { scale } = stage.compose(canvas, 1).hud.projection;
      assert.ok(Math.abs(area.width * scale - canvas.width) < 1);
      assert.ok(Math.abs(area.height * scale - canvas.height) < 1);
    }
    assert.equal(written.includes("Dawn breaks!"), end === "won");
  }
});
