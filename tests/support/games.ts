import { createRandom, type Game, type Move, simulate } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import skline from "../../games/skline/game.ts";
import qtsnake from "../../games/snake/qtsnake.ts";
import snakefop from "../../games/snake/snakefop.ts";
import sokoban from "../../games/sokoban/game.ts";

export const GAMES: Game[] = [skline, sokoban, hitbricks, snakefop, qtsnake];

/** Plays by the demo player with slips of the hand, and starts afresh whenever the game ends. */
export function playAbout(
  game: Game,
  seed: number,
  ticks: number,
  onTick: (run: ReturnType<typeof simulate>) => void = () => {},
) {
  const run = simulate(game, { seed }),
    random = createRandom(seed),
    actions = Object.keys(game.actions);
  const slip = (): Move => {
    const action = random.pick(actions), { axis, pointer } = game.actions[action];
    if (axis) return { action, type: "axis", value: random.range(-100, 100) };
    if (pointer) return { action, type: "point", x: random.float() * 60 - 5, y: random.float() };
    return { action, type: random.pick(["press", "release"] as const) };
  };
  onTick(run);
  while (run.tick < ticks) {
    if (run.status !== "playing") run.reset();
    else if (random.float() < (game.turnBased ? 0.9 : 0.03)) run.send(slip()).step();
    else run.autoplay();
    onTick(run);
  }
  return run;
}
