import assert from "node:assert/strict";
import { defineGame, defineSingleton, type World } from "../../mod.ts";
import { checkPurity } from "@quadrille/core/testing";

const Points = defineSingleton("Points", { total: "u32" });
let calls = 0, latest = 0;
const game = (score: (world: World) => number) =>
  defineGame({
    name: "t",
    field: { width: 1, height: 1 },
    setup: () => void (latest = 0),
    systems: [(world) => world.set(Points, { total: latest = world.tick })],
    score,
  });

Deno.test("checkPurity blames a score that is impure, or that writes", () => {
  const scores: Record<string, [tick: number, part: string, (world: World) => number]> = {
    chance: [0, "(score)", () => Math.round(Math.random())],
    clock: [3, "(score)", ({ tick }) => tick < 3 ? 0 : Math.floor(Date.now() / 1000)],
    counter: [0, "(score)", () => calls++],
    variable: [0, "(score)", () => latest],
    write: [0, "Points", (world) => (world.set(Points, { total: 99 }), 0)],
    random: [0, "(random)", (world) => world.random.range(0, 9)],
  };
  for (const [name, [tick, component, score]] of Object.entries(scores)) {
    const expected = { name: "PurityError", system: "score", tick, component };
    assert.throws(() => checkPurity(game(score)), expected, name);
  }
});

Deno.test("checkPurity passes a pure score, even one with no answer in mid-game", () => {
  for (const score of [(world: World) => world.get(Points).total, () => NaN, () => assert.fail()]) {
    assert.equal(checkPurity(game(score), { ticks: 20 }), 20);
  }
});
