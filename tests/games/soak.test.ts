import assert from "node:assert/strict";
import { replay, resume, simulate } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import { STORED } from "../replays/stored.ts";
import { GAMES } from "../support/games/games.ts";
import { soak } from "../support/games/soak.ts";

for (const game of GAMES) {
  Deno.test(`${game.name}: random inputs, saves, restores and seeks break no invariant`, () => {
    const { seeks, saves, restores } = soak(game, 1000, 7);
    assert.ok(Math.min(seeks, saves, restores) > 2);
  });
}

Deno.test("no game asks for the clock, chance, or a function that differs between engines", () => {
  const names =
    "random sin cos tan asin acos atan atan2 sinh cosh tanh pow exp expm1 log log2 log10 log1p cbrt hypot"
      .split(" ");
  const banned = [...names.map((name) => [Math, name] as const), [Date, "now"], [
    performance,
    "now",
  ]] as const;
  const real = banned.map(([owner, name]) => Reflect.get(owner, name));
  const long = simulate(hitbricks, { settings: { level: 3 } });
  while (long.tick < 10_000) long.status === "playing" ? long.autoplay() : long.reset();
  for (const [owner, name] of banned) {
    Reflect.set(owner, name, () => assert.fail(`${name} was called`));
  }
  try {
    assert.throws(() => Math.sin(1), /sin was called/);
    assert.equal(replay(hitbricks, long.record()).hash(), long.hash());
    for (const { game, replayText, saveText, hash } of STORED) {
      assert.deepEqual([replay(game, replayText).hash(), resume(game, saveText).hash()], [
        hash,
        hash,
      ]);
    }
  } finally {
    banned.forEach(([owner, name], i) => Reflect.set(owner, name, real[i]));
  }
});
