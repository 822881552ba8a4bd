import { type Game, simulate, type Simulation } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import skline from "../../games/skline/game.ts";
import qtsnake from "../../games/snake/qtsnake/game.ts";
import snakefop from "../../games/snake/snakefop/game.ts";
import sokoban from "../../games/sokoban/game.ts";
import { type Figures, race } from "../measure.ts";

const LONGEST_LIFE = 10_000;
const TICKS_A_ROUND = 2000;

/** Plays the demo player's game over and over. Its inputs are kept, so no time goes on its planning. */
export function relive<S>(
  game: Game<S>,
  settings: Partial<S> = {},
): { run: Simulation<S>; play(ticks: number): void } {
  const demo = simulate(game, { settings }), run = simulate(game, { settings });
  const inputs: Simulation<S>["world"]["input"]["events"][] = [];
  while (demo.status === "playing" && demo.tick < LONGEST_LIFE) {
    inputs.push(demo.autoplay().world.input.events);
  }
  return {
    run,
    play(ticks): void {
      for (let i = 0; i < ticks; i++) {
        if (run.world.tick === inputs.length) run.reset();
        else run.send(...inputs[run.world.tick]).step();
      }
    },
  };
}

/** Headless, with recording on. */
export async function games(): Promise<Figures> {
  const round = <S>(game: Game<S>, settings?: Partial<S>): () => void => {
    const { play } = relive(game, settings);
    return () => play(TICKS_A_ROUND);
  };
  const { ours, peers } = await race({
    ours: round(skline, { difficulty: 5 }),
    snakefop: round(snakefop),
    qtsnake: round(qtsnake),
    sokoban: round(sokoban, { level: 20 }),
    hitbricks: round(hitbricks),
  }, 16);
  const each = 1000 / TICKS_A_ROUND, all = Object.entries({ skline: ours, ...peers });
  return {
    unit: "µs a tick (ours is SkLine)",
    ours: ours * each,
    peers: Object.fromEntries(all.slice(1).map(([name, round]) => [name, round * each])),
    note: `ticks a second: ${
      all.map(([name, round]) => `${name} ${Number((1e6 / (round * each)).toPrecision(2))}`).join(
        ", ",
      )
    }`,
  };
}
