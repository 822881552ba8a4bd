import {
  createRandom,
  type Game,
  type Move,
  type Random,
  type Run,
  simulate,
} from "@quadrille/core";
import hitbricks from "../../../games/hitbricks/game.ts";
import skline from "../../../games/skline/game.ts";
import qtsnake from "../../../games/snake/qtsnake/game.ts";
import snakefop from "../../../games/snake/snakefop/game.ts";
import sokoban from "../../../games/sokoban/game.ts";

export const GAMES: Game[] = [skline, sokoban, hitbricks, snakefop, qtsnake];

/** Any event of any action. A point may be a little outside the field. */
export function randomMove({ world: { field } }: Run<unknown>, game: Game, random: Random): Move {
  const action = random.pick(Object.keys(game.actions)), { axis, pointer } = game.actions[action];
  if (axis) return { action, type: "axis", value: random.range(-100, 100) };
  const within = (side: number) => random.float() * (side + 10) - 5;
  if (pointer && random.float() < 0.5) {
    return { action, type: "point", x: within(field.width), y: within(field.height) };
  }
  return { action, type: random.pick(["press", "release"] as const) };
}

/** Plays by the demo player with slips of the hand, and starts afresh whenever the game ends. */
export function playAbout(
  game: Game,
  seed: number,
  ticks: number,
  onTick: (run: ReturnType<typeof simulate>) => void = () => {},
) {
  const run = simulate(game, { seed }), random = createRandom(seed);
  onTick(run);
  while (run.tick < ticks) {
    if (run.status !== "playing") run.reset();
    else if (random.float() < (game.turnBased ? 0.9 : 0.03)) {
      run.send(randomMove(run, game, random)).step();
    } else run.autoplay();
    onTick(run);
  }
  return run;
}
