// Runs of Wick that every JavaScript engine must agree on.
import { checksum, defineGame, replay, simulate } from "@quadrille/core";
import { game } from "../../examples/wick/mod.ts";
import { rooms } from "../../examples/wick/rules.ts";
import { Foe, NIGHT, Night, Ranks } from "../../examples/wick/state.ts";
import replayText from "./wick.replay" with { type: "text" };

/** The game from just before the queen comes, with every boon. */
export const midnight = defineGame({
  ...game,
  setup(world, settings) {
    game.setup!(world, settings);
    world.set(Night, { age: NIGHT.queen - 5 });
    world.set(Ranks, { reach: 3, haste: 2, fireflies: 3, sparks: 3, flares: 3, trail: 3, wax: 9 });
    rooms.go(world, "garden", { at: "start", fade: 0 });
  },
});

export function outcomes() {
  const { world } = simulate(midnight, { seed: 1 }).autoplay(360);
  return {
    replay: replay(game, replayText).hash(),
    midnight: { sum: checksum(world), foes: world.count(Foe), kills: world.get(Night).kills },
  };
}
