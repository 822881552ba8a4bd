import assert from "node:assert/strict";
import { simulate } from "@quadrille/core";
import hitbricks from "../../../games/hitbricks/game.ts";
import { Match } from "../../../games/hitbricks/state.ts";

Deno.test("level 5 is lost with the paddle untouched, and won by the demo player", () => {
  for (const [seed, shape] of [[1, "wide"], [2, "tall"], [3, "wide"]] as const) {
    const options = { seed, settings: { level: 5, shape }, checkOrder: false };
    const idle = simulate(hitbricks, options);
    while (idle.status === "playing") idle.turns("tap").step(100);
    assert.ok(idle.status === "lost" && idle.score < 30_000, `seed ${seed}: ${idle.score}`);

    // Only the first is played to its end, which takes seconds.
    const demo = simulate(hitbricks, options).autoplay(seed === 1 ? 5000 : 1000);
    assert.equal(demo.status, seed === 1 ? "won" : "playing");
    assert.ok(demo.score > 30_000, `seed ${seed}: ${demo.score}`);
    assert.equal(demo.world.get(Match).lives, 3);
  }
});
