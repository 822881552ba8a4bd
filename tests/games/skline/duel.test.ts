import assert from "node:assert/strict";
import { Body, type Direction, OFFSETS, Position, replay, resume, simulate } from "@quadrille/core";
import { checkPurity } from "@quadrille/core/testing";
import { PALETTE } from "../../../games/shared/palette.ts";
import duel, { cabinet } from "../../../games/skline/duel/mod.ts";
import { putPickup } from "../../../games/skline/duel/pickups.ts";
import {
  indexOf,
  lengthOf,
  Line,
  linesOf,
  Match,
  pointOf,
} from "../../../games/skline/duel/state.ts";
import type { Kind } from "../../../games/skline/settings.ts";
import { Blast, Pickup, Shower, Stone } from "../../../games/skline/state.ts";
import { setLocalPlayer } from "../../../src/host/input/players.ts";
import { DUEL } from "../../replays/duel.ts";
import { drawn } from "../../support/games/skline.ts";

const COUNT_IN = 120, STEP = 8;
const WIDE = { aspect: 2, settings: { players: 2 } } as never;

/** A round just after its count-in, with no pickups but those that the test puts down. */
function arrange(settings = {}) {
  const run = simulate(duel, { seed: 1, settings }).step(COUNT_IN), { world } = run;
  for (const pickup of world.each(Pickup)) world.despawn(pickup);
  for (let i = 0; i < 9; i++) world.spawn(Pickup(), Position.at(i, 99));
  const line = (player: number) => linesOf(world)[player - 1];
  const set = (player: number, values: object) => world.set(line(player).entity, Line, values);
  const head = (player: number) => pointOf(line(player).cells[0]);
  function place(player: number, x: number, y: number, heading: Direction, length = 3) {
    const way = OFFSETS[heading];
    const cells = Array.from({ length }, (_, i) => indexOf({ x: x - way.x * i, y: y - way.y * i }));
    set(player, { cells, heading });
  }
  const park = (player: number) => set(player, { due: 1e6 });
  function take(player: number, kind: Kind) {
    const { x, y } = head(player), way = OFFSETS[line(player).heading];
    putPickup(world, kind, { x: x + way.x, y: y + way.y });
    run.step(line(player).due - world.tick);
  }
  const alive = () => linesOf(world).map(({ alive }) => alive);
  return { run, world, line, set, head, place, park, take, alive, match: () => world.get(Match) };
}

Deno.test("a duel takes two to four players, and 1 to 99 rounds", () => {
  for (const players of [1, 5, 2.5]) {
    assert.throws(() => simulate(duel, { settings: { players } }), /players must be .* 2 to 4/);
  }
  for (const rounds of [0, 100]) {
    assert.throws(() => simulate(duel, { settings: { rounds } }), /rounds must be .* 1 to 99/);
  }
  const keys = Object.values(duel.actions).flatMap(({ keys }) => keys!);
  assert.equal(new Set(keys).size, 16);
  for (const [name, { gamepad }] of Object.entries(duel.actions)) {
    assert.equal(gamepad, +name.at(-1)!);
  }
});

Deno.test("two or four start as mirror images, and three take the corners in turn", () => {
  for (const players of [2, 4]) {
    const shapes = simulate(duel, { settings: { players } }).text().replace(/\d/g, "@")
      .replace(/[a-d]/g, "#");
    assert.equal([...shapes].reverse().join(""), shapes);
    assert.equal(shapes.match(/[@*]/g)!.length, 2 * players);
  }
  const { run, match, line } = arrange({ players: 3 }), starts = new Set([line(1).cells[0]]);
  for (const round of [2, 3]) {
    while (match().round < round) run.step();
    starts.add(line(1).cells[0]);
  }
  assert.equal(starts.size, 3);
});

Deno.test("nobody moves in the count-in, and its last key is the first turn", () => {
  const run = simulate(duel), before = run.text();
  run.turns("up1", "down1", "up3").step(COUNT_IN - 3);
  assert.equal(run.text(), before);
  assert.deepEqual(linesOf(run.step().world).map(({ heading }) => heading), ["down", "left"]);
});

Deno.test("the count-in is a bar and one tone, so that it does not repeat a room's 3, 2, 1", () => {
  const run = simulate(duel), bars: unknown[] = [], sounded: number[] = [];
  const effects = { play: () => sounded.push(run.tick) } as never;
  while (run.tick < COUNT_IN) {
    const gold = drawn(duel, run, "hud").filter(({ tint }) => tint === PALETTE.gold);
    assert.deepEqual(gold.map(({ name }) => name), ["ROUND 1", "rect"]);
    bars.push(gold[1].width);
    duel.feedback!(run.step().world, effects, run.settings);
  }
  assert.deepEqual([bars[COUNT_IN / 2], sounded], [Number(bars[0]) / 2, [COUNT_IN]]);
});

Deno.test("the verdict does not cover the crash", () => {
  for (const y of [3, 7, 10, 12, 16]) {
    const { run, place } = arrange();
    place(1, 14, y, "right");
    place(2, 16, y, "left");
    const hud = drawn(duel, run.step(), "hud"), top = duel.camera!(run.world, WIDE).y!;
    const plate = hud[hud.findIndex(({ name }) => name === "DRAW") - 1], row = plate.y + top;
    assert.ok(y + 1 <= row || y >= row + Number(plate.height), `a crash in row ${y}`);
  }
});

Deno.test("reversing does nothing, and two quick turns take a step each", () => {
  const { run, head, alive } = arrange();
  run.send("left1").step();
  assert.deepEqual(head(1), { x: 5, y: 4 });
  run.send("down1", "left1", "up1").step(3 * STEP);
  assert.deepEqual([head(1), alive()], [{ x: 3, y: 5 }, [true, true]]);
});

Deno.test("a head-on crash is a draw: in one cell, across two, with no tails, or out of step", () => {
  for (const [x, length, delay] of [[12, 3, 0], [11, 3, 0], [11, 1, 0], [11, 3, 4]]) {
    const { run, world, place, set, alive, match } = arrange();
    place(1, 10, 9, "right", length);
    place(2, x, 9, "left", length);
    set(2, { due: world.tick + 1 + delay });
    run.step();
    assert.deepEqual([alive(), match().phase, match().winner], [[false, false], "verdict", 0]);
  }
});

Deno.test("whoever hits a tail loses the round, and the next round starts afresh", () => {
  for (const [loser, winner] of [[1, 2], [2, 1]]) {
    const { run, world, place, line, match, alive } = arrange();
    place(winner, 10, 9, "right");
    place(loser, 10, 8, "down");
    run.step();
    assert.deepEqual([match().winner, line(winner).wins, line(loser).wins], [winner, 1, 0]);
    run.step(120);
    assert.deepEqual([match().round, alive(), line(winner).wins], [2, [true, true], 1]);
    assert.equal(world.count(Pickup), 2);
  }
});

Deno.test("with three, a round goes on after a crash, and the wreck is no obstacle", () => {
  const { run, place, alive, match } = arrange({ players: 3 });
  place(1, 15, 0, "up");
  place(2, 18, 1, "left");
  run.step(5 * STEP);
  assert.deepEqual([alive(), match().phase], [[false, true, true], "play"]);
});

Deno.test("when the time is up the longest line wins, and equal ones draw", () => {
  for (const [growth, winner] of [[1, 2], [0, 0]]) {
    const { run, park, set, match } = arrange();
    [1, 2].forEach(park);
    set(2, { growth });
    run.step(1799);
    assert.equal(match().phase, "play");
    run.step();
    assert.deepEqual([match().phase, match().winner], ["verdict", winner]);
  }
});

Deno.test("the results name the winner, as You on their screen; an idle match ends drawn", () => {
  const { run, world } = arrange({ rounds: 1 });
  run.send("up1").step(100);
  assert.equal(run.status, "won");
  assert.deepEqual(cabinet.results!(run), { Winner: "P2", P1: 0, P2: 1 });
  setLocalPlayer(world, 2);
  assert.deepEqual(cabinet.results!(run), { Winner: "You", P1: 0, You: 1 });

  const idle = simulate(duel, { settings: { players: 4 } }).step(10_000);
  assert.deepEqual([idle.world.get(Match).round, cabinet.results!(idle).Winner], [10, "Draw"]);
  assert.ok(drawn(duel, idle, "hud").some(({ name }) => name === "MATCH DRAWN"));
});

Deno.test("a pickup lengthens, speeds or slows only its taker", () => {
  for (
    const [kind, length, pace] of [["bonus", 9, 8], ["accelerate", 6, 5], [
      "decelerate",
      6,
      12,
    ]] as const
  ) {
    const { run, line, take } = arrange();
    take(1, kind);
    run.step(STEP);
    const seen = [1, 2].map(line).map((line) => [lengthOf(line), line.due - line.stepped]);
    assert.deepEqual(seen, [[length, pace], [3, STEP]], kind);
  }
});

Deno.test("a shield passes tails and the border, and a swirl moves the head", () => {
  const { run, place, park, take, head, alive, line, world } = arrange();
  place(1, 26, 9, "right");
  place(2, 28, 10, "down");
  park(2);
  take(1, "invincibility");
  run.step(3 * STEP);
  assert.deepEqual([head(1), alive()], [{ x: 0, y: 9 }, [true, true]]);
  take(1, "teleport");
  assert.ok(head(1).x >= 3 && line(1).due > world.tick + STEP);
});

Deno.test("a blast cuts every tail in it and kills a head", () => {
  const { run, world, place, park, take, line, alive } = arrange({ players: 3 });
  place(1, 9, 9, "right");
  place(2, 16, 10, "right", 12);
  [2, 3].forEach(park);
  take(1, "bomb");
  park(1);
  run.step(89);
  assert.deepEqual([world.count(Blast), alive()], [0, [true, true, true]]);
  run.step();
  assert.deepEqual(alive(), [false, true, true]);
  const blast = world.only(Blast),
    end = world.get(blast, Position).x + world.get(blast, Body).width;
  assert.equal(pointOf(line(2).cells.at(-1)!).x, end);
});

Deno.test("a stone that flows onto a head kills it", () => {
  const { run, world, park, take, head, alive } = arrange();
  take(1, "stones");
  [1, 2].forEach(park);
  const [stone, ...others] = world.each(Stone);
  for (const other of others) world.despawn(other);
  const flow = OFFSETS[world.get(world.only(Shower), Shower).direction], { x, y } = head(2);
  world.set(stone, Position, { x: x - flow.x, y: y - flow.y });
  run.step(48);
  assert.deepEqual(alive(), [true, false]);
});

Deno.test("short sight is on its victim's screen alone; on a shared one, fog spares the rival", () => {
  const { run, world, place, take } = arrange();
  place(1, 9, 9, "right");
  place(2, 17, 9, "up");
  take(1, "myopia");
  const passes = () => duel.passes!(world, {} as never).map(({ source }) => source);
  const fog = () => drawn(duel, run, "draw").filter(({ layer }) => layer === 7).map(({ x }) => x);
  assert.deepEqual([passes(), Math.min(...fog()), Math.max(...fog())], [[], 6, 14]);
  const nearRival = drawn(duel, run, "draw").filter(({ layer, x, y }) =>
    layer === 7 && x === 14 && y < 12
  );
  assert.deepEqual(nearRival, []);
  setLocalPlayer(world, 2);
  assert.deepEqual([passes(), fog()], [[], []]);
  setLocalPlayer(world, 1);
  assert.deepEqual([passes(), fog()], [[{ x: 7, y: 7, width: 7, height: 5 }], []]);
  assert.ok(drawn(duel, run, "hud").some(({ name }) => name === "YOU"));
  world.set(linesOf(world)[0].entity, Line, { myopia: world.tick });
  assert.deepEqual(passes(), []);
});

Deno.test("the demo player beats one who does nothing, in any seat, with its keys 5 ticks late", () => {
  for (const player of [1, 2]) {
    const run = simulate(duel, { seed: player, settings: { rounds: 2 } });
    const late: string[][] = [[], [], [], [], []];
    while (run.status === "playing") {
      late.push(duel.demo!(run.world, run.settings) as string[]);
      run.send(...late.shift()!.filter((move) => move.endsWith(`${player}`))).step();
    }
    assert.deepEqual([linesOf(run.world)[player - 1].wins, run.world.get(Match).round], [2, 2]);
  }
});

Deno.test("the duel's rules are pure", () => {
  checkPurity(duel, { seed: 2, settings: { players: 4 }, ticks: 260 });
});

Deno.test("a stored duel reaches its hash, straight through, after a seek and from a save", () => {
  const run = replay(duel, DUEL.replayText), { length } = run;
  assert.deepEqual([run.hash(), run.status], [DUEL.hash, "won"]);
  const save = run.seek(length - 700).save();
  assert.equal(run.seek(length).hash(), DUEL.hash);
  const resumed = resume(duel, save);
  assert.equal(resumed.tick, length - 700);
  assert.equal(resumed.autoplay(700).hash(), DUEL.hash);
});
