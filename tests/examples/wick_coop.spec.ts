import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { checkPurity } from "@quadrille/core/testing";
import { alight, healthOf, heldBy, isOut, RELIGHT } from "../../examples/wick/coop.ts";
import { camera } from "../../examples/wick/look.ts";
import cabinet, { game } from "../../examples/wick/mod.ts";
import { rooms } from "../../examples/wick/rules.ts";
import * as s from "../../examples/wick/state.ts";
import { Controls } from "../../src/host/input/controls.ts";
import { followGamepads } from "../../src/host/input/gamepad.ts";
import { setLocalPlayer } from "../../src/host/input/players.ts";

const stick = (action: string, x: number, y: number) => ({ action, type: "point", x, y } as const);

/** A run in the garden, where the heroes stand on open ground. */
function garden(settings: Partial<typeof s.SETTINGS> = {}) {
  const run = q.simulate(game, { seed: 1, settings: { players: 2, ...settings } }), { world } = run;
  rooms.go(world, "garden", { at: "start", fade: 0 });
  run.step(2);
  const [wick, glim] = world.each(s.Hero), at = (entity: q.Entity) => world.get(entity, q.Position);
  const put = (hero: q.Entity, dx: number) => world.set(hero, q.Position, { x: 38 + dx, y: 30 });
  const snuff = (hero: q.Entity) => world.set(hero, s.Hero, { wounds: s.fullHealth(world) });
  const mite = (place: q.Point) =>
    world.spawn(
      s.Foe({ kind: "mite", wounds: -1e6 }),
      q.Position(place),
      q.Velocity(),
      q.SpriteEffect(),
      ...q.centeredCircle(q.Body, 0.3, { layer: s.LAYER.foe, mask: 0 }),
    );
  return { run, world, wick, glim, at, put, snuff, mite };
}

Deno.test("it is for one player or two, and a run's number is not kept with the gold", () => {
  for (const players of [0, 1.5, 3, NaN]) {
    assert.throws(() => q.simulate(game, { settings: { players } }), /for 1 or 2 players/);
  }
  const run = q.simulate(game, { settings: { players: 2, wax: 2 } });
  assert.equal(run.world.count(s.Hero), 2);
  assert.equal(s.fullHealth(run.world), 150);
  run.world.set(s.Night, { kills: 21 });
  assert.equal(run.score, 10);
  assert.ok(!("players" in cabinet.progress!.update(run, game.settings!)));
});

Deno.test("alone, every key and gamepad moves the hero; with two, each moves its own", () => {
  function movedBy(players: number, device: string | number) {
    const run = q.simulate(game, { settings: { players } }).step(), { world } = run;
    const controls = new Controls(game.actions, false);
    if (typeof device === "string") {
      controls.down(device, controls.find(({ keys }) => keys?.includes(device)));
    } else {
      const pads = [1, 2, 3].map((n) => ({ axes: [n === device ? -1 : 0, 0], buttons: [] }));
      followGamepads(controls, [])(pads);
    }
    run.send(...controls.take()).step();
    return [...world.each(s.Hero)].map((hero) => world.get(hero, q.Velocity).x < 0);
  }
  for (const device of ["KeyA", "ArrowLeft", 1, 2, 3]) assert.deepEqual(movedBy(1, device), [true]);
  for (const device of ["KeyA", 1]) assert.deepEqual(movedBy(2, device), [true, false]);
  for (const device of ["ArrowLeft", 2]) assert.deepEqual(movedBy(2, device), [false, true]);
  // The on-screen button is the first player's.
  const alone = q.simulate(game).press("left").send("dash1").step().world;
  assert.equal(alone.get(alone.only(s.Hero), s.Hero).dashAt, 1);
});

Deno.test("each dashes and aims alone, and a sword that nothing aims finds the nearest foe", () => {
  const { run, world, wick, glim, at, mite } = garden();
  const aim = (hero: q.Entity) => world.get(heldBy(world, hero, s.Sword)[0], s.Sword).aim;
  mite({ x: at(glim).x, y: at(glim).y - 4 });
  run.send(stick("aim", at(wick).x, at(wick).y + 3)).step();
  assert.ok(Math.abs(aim(wick) - Math.PI / 2) < 0.01 && Math.abs(aim(glim) + Math.PI / 2) < 0.01);
  run.send(stick("aim2", at(glim).x + 3, at(glim).y)).step();
  assert.ok(Math.abs(aim(glim)) < 0.01);
  run.press("left1").press("right2").send("dash2").step();
  assert.ok(world.get(wick, s.Hero).dashAt < 0 && world.get(glim, s.Hero).dashAt === run.tick);
});

Deno.test("foes go for the nearer hero who is alight", () => {
  const { run, world, wick, glim, put, snuff, mite } = garden();
  put(wick, -5), put(glim, 5);
  const foes = [mite({ x: 37, y: 30 }), mite({ x: 39, y: 30 })];
  const ways = () => foes.map((foe) => Math.sign(world.get(foe, q.Velocity).x));
  run.step();
  assert.deepEqual(ways(), [-1, 1]);
  snuff(glim), run.step();
  assert.deepEqual(ways(), [-1, -1]);
});

Deno.test("a hero who is out lies still, until the friend has run about close by", () => {
  const { run, world, wick, glim, at, put, snuff } = garden({ fireflies: 1 });
  run.step(3);
  assert.deepEqual([wick, glim].map((hero) => heldBy(world, hero, s.Firefly).length), [2, 2]);
  put(wick, -4), put(glim, 0), snuff(glim);
  run.press("right2").step(RELIGHT.ticks + 5).release("right2");
  assert.deepEqual([run.status, alight(world), at(glim).x], ["playing", [wick], 38]);
  assert.deepEqual(heldBy(world, glim, s.Firefly), []);

  function pace(ticks: number) {
    put(wick, -1);
    for (let i = 0; i < ticks; i++) run.send(stick("move1", 0, i % 2 ? 1 : -1)).step();
    run.send(stick("move1", 0, 0));
  }
  // Warmth is kept while the friend stands by, and is lost as fast as it is gained.
  pace(30), run.step(RELIGHT.ticks), put(wick, -4), run.step(10), pace(RELIGHT.ticks - 21);
  assert.ok(isOut(world, glim));
  pace(1);
  assert.equal(world.get(glim, s.Hero).wounds, 50);
  assert.equal(heldBy(run.step(2).world, glim, s.Firefly).length, 2);
});

Deno.test("a pair who stand still side by side lose, and neither relights the other", () => {
  const { run, world, wick, glim } = garden();
  // From here, two who could relight each other where they stood would last for much longer.
  world.set(s.Night, { age: 5000 });
  world.set(s.Ranks, { reach: 3, edge: 1, haste: 1, fireflies: 1 });
  world.set(glim, s.Hero, { wounds: s.HERO.health - 1 });
  let ticksOut = 0;
  while (run.status === "playing" && run.tick < 4000) {
    // The menu is not answered with wax, which would relight one who is out.
    const menu = q.currentMenu(world);
    if (menu) run.send(menu.items[menu.selected].id === "wax" ? "down" : "menuChoose");
    assert.ok(run.step().world.events(s.Happened).every(({ what }) => what !== "relit"));
    if (!menu && isOut(world, glim) !== isOut(world, wick)) ticksOut++;
  }
  assert.equal(run.status, "lost");
  assert.ok(ticksOut > RELIGHT.ticks);
});

Deno.test("the night is lost when both are out, one after the other or in one tick", () => {
  for (const together of [false, true]) {
    const { run, world, wick, glim, at, put, mite } = garden();
    put(wick, -4), put(glim, 4);
    for (const hero of [wick, glim]) {
      assert.equal((together ? run : run.step()).status, "playing");
      world.set(hero, s.Hero, { wounds: s.HERO.health - 1 });
      mite(at(hero));
    }
    assert.equal(run.step().status, "lost");
  }
});

Deno.test("a heart heals its finder, and fresh wax heals both, even one who is out", () => {
  const { run, world, wick, glim, at, put, snuff } = garden();
  const wounds = () => [wick, glim].map((hero) => world.get(hero, s.Hero).wounds);
  put(wick, -4), put(glim, 4);
  for (const hero of [wick, glim]) world.set(hero, s.Hero, { wounds: 30 });
  const body = q.centeredCircle(q.Body, 0.25, { layer: s.LAYER.loot, mask: 0 });
  world.spawn(s.Loot({ kind: "heart" }), q.Position(at(glim)), ...body);
  run.step(30);
  assert.deepEqual(wounds(), [30, 10]);
  snuff(glim), q.openMenu(world, { items: ["wax"] });
  run.step().send("menuChoose").step();
  assert.deepEqual(wounds(), [0, 0]);
});

Deno.test("either hero takes both through the door, side by side", () => {
  const run = q.simulate(game, { settings: { players: 2 } }).press("up2"), { world } = run;
  while (run.tick < 200 && rooms.current(world) === "chapel") run.step();
  assert.deepEqual([...world.each(s.Hero)].map((hero) => world.get(hero, q.Position)), [
    { x: 37.5, y: 30 },
    { x: 38.5, y: 30 },
  ]);
});

Deno.test("two face a larger swarm, of at most 2,000, and a tougher queen", () => {
  function swarm(players: number, age: number) {
    const { run, world } = garden({ players });
    world.set(s.Night, { age });
    return { foes: run.step(8).world.count(s.Foe), queen: healthOf(world, "queen") };
  }
  const [one, two] = [1, 2].map((players) => swarm(players, 5000));
  assert.ok(two.foes > 1.5 * one.foes && two.queen > one.queen && one.foes > 100);
  assert.equal(swarm(2, s.NIGHT.full).foes, s.NIGHT.most);
});

Deno.test("no foe hatches on top of the hero who is far from the other", () => {
  const { run, world, wick, glim, at, put } = garden();
  put(wick, -10), put(glim, 10);
  world.set(s.Night, { age: 6000 });
  assert.ok(run.step(2).world.count(s.Foe) > 200);
  for (const hero of [wick, glim]) {
    assert.deepEqual(q.bodiesWithin(world, at(hero), 8, s.LAYER.foe), []);
  }
});

Deno.test("one screen keeps both in view, and online the camera follows its own hero", () => {
  const { run, world, wick, glim, at } = garden();
  function shown(aspect: number) {
    const frame = { settings: run.settings, aspect, progress: 1, placeOf: at };
    const { x, y, width, height, zoom = 1 } = camera(world, frame);
    return [wick, glim].map(at).map((hero) =>
      hero.x > x + 1 && hero.x < x + width / zoom - 1 &&
      hero.y > y + 1 && hero.y < y + height / zoom - 1
    );
  }
  for (const [x, y] of [[3, 3], [30, 2], [2, 45], [74, 58]]) {
    world.set(wick, q.Position, { x: 2, y: 2 }), world.set(glim, q.Position, { x, y });
    for (const aspect of [0.5, 1, 2]) assert.deepEqual(shown(aspect), [true, true]);
  }
  setLocalPlayer(world, 2);
  assert.deepEqual(shown(1.6), [false, true]);
});

Deno.test("two demo players' run is pure, replays, saves and seeks", () => {
  const options = { seed: 3, settings: { players: 2 } };
  checkPurity(game, { ...options, ticks: 40 });
  const run = q.simulate(game, options).autoplay(1100), { world } = run;
  const save = run.save(), sum = q.checksum(world), later = q.checksum(run.autoplay(200).world);
  assert.ok(world.get(s.Purse).level > 0 && world.get(s.Night).kills > 10);
  for (const action of ["move1", "move2", "aim", "aim2"]) assert.ok(world.input.point(action));
  assert.equal(q.checksum(q.replay(game, run.record()).world), later);
  assert.equal(q.checksum(q.resume(game, save).autoplay(200).world), later);
  assert.equal(q.checksum(run.seek(1100).world), sum);
  assert.equal(rooms.current(run.seek(10).world), "chapel");
  assert.equal(q.checksum(run.seek(run.length).world), later);
});
