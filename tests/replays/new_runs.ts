// Programs whose results were right in the first release. A new run of each keeps its hashes.
import * as q from "@quadrille/core";
import blocks from "../../examples/blocks/mod.ts";
import breakout from "../../examples/breakout.ts";
import lantern from "../../examples/pass.ts";
import snake from "../../examples/snake.ts";
import crates from "../../examples/sokoban.ts";
import platformer from "../released/platformer/mod.ts";
import { GAMES, playAbout } from "../support/games/games.ts";
import platformerReplay from "./platformer.replay" with { type: "text" };

const ball = q.defineGame({
  name: "ball",
  field: { width: 20, height: 12 },
  setup(world) {
    const speed = () => 0.1 + world.random.float();
    world.spawn(q.Position.at(8, 5), q.Body({ width: 3, height: 2 }));
    world.spawn(q.Position.at(14, 2), q.Trigger({ width: 2, height: 6 }));
    world.spawn(q.Timer.every(7));
    world.spawn(q.Timer.after(30));
    world.spawn(q.Timer());
    world.spawn(
      q.Position.at(1, 1),
      q.Velocity.of(speed(), speed()),
      q.Body({ response: "bounce" }),
    );
  },
  systems: [q.sweep, q.triggers, q.timers],
});

const Hero = q.defineComponent("Jumper");

/** One hero on a tiled floor, with a one-way ledge and a lift. */
const jumper = q.defineGame({
  name: "jumper",
  field: { width: 20, height: 12 },
  setup(world) {
    for (let x = 0; x < 20; x++) if (x < 9 || x > 11) world.spawn(q.Position.at(x, 10), q.Body());
    world.spawn(q.Position.at(3, 7), q.Body({ width: 4, oneWay: true }));
    world.spawn(
      q.Position.at(9, 10),
      q.Velocity.of(0, -0.05),
      q.Body({ width: 3, response: "pass", mask: 0, oneWay: true }),
    );
    world.spawn(q.Position.at(9.5, 8), q.Velocity(), q.Body({ response: "slide" }), Hero());
  },
  systems: [(world) => {
    const hero = world.only(Hero), lift = world.only(q.Velocity, q.not(Hero));
    if (world.tick % 60 === 0) world.set(lift, q.Velocity, { y: -world.get(lift, q.Velocity).y });
    if (world.tick % 45 === 0) world.set(hero, q.Velocity, { x: world.random.range(-2, 2) / 10 });
    const jumps = q.isGrounded(world, hero) && world.random.float() < 0.05;
    world.set(hero, q.Velocity, { y: jumps ? -0.45 : world.get(hero, q.Velocity).y + 0.02 });
  }, q.sweep],
});

const PROGRAMS: q.Game[] = [
  // These hashes are of each game's first rules.
  ...GAMES.map((game) => ({ ...game, version: 1 })),
  ...[blocks, breakout, lantern, platformer, snake, crates, ball, jumper],
];

/**
 * The platformer's rules, given the moves that its demo made in the first release. The demo itself
 * now jumps a tick sooner at one ledge: it went by a ray whose hit lay just off the body.
 */
function platformerAsPlayed(): q.Game {
  const { log } = q.replay(platformer, platformerReplay).timeline.history;
  return { ...platformer, demo: (world) => log.turnAt(world.tick + 1) as q.InputEvent[] };
}

/** By game and seed: the hash after 200 and 900 ticks of the demo, and after 300 with stray inputs. */
export function playNewRuns(): Record<string, string> {
  return Object.fromEntries(PROGRAMS.flatMap((game) =>
    [1, 2, 3].map((seed) => {
      const run = q.simulate(game === platformer ? platformerAsPlayed() : game, { seed });
      const hashes = [run.autoplay(200).hash(), run.autoplay(700).hash()];
      if (Object.keys(game.actions).length) hashes.push(playAbout(game, seed, 300).hash());
      return [`${game.name} ${seed}`, hashes.join(" ")];
    })
  ));
}
