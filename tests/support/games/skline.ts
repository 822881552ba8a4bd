import {
  Body,
  type Direction,
  type Game,
  growTrail,
  OFFSETS,
  Position,
  type Run,
  simulate,
  Trigger,
} from "@quadrille/core";
import skline from "../../../games/skline/game.ts";
import type { Kind } from "../../../games/skline/settings.ts";
import { Head, LAYER, Pickup } from "../../../games/skline/state.ts";

/** A game with the line laid out by hand, and no pickups but those that the test puts down. */
export function arrange(
  {
    x = 10,
    y = 7,
    heading = "right" as Direction,
    speed = 1000,
    tail = 0,
    difficulty = 1,
    seed = 1,
  } = {},
) {
  const run = simulate(skline, { seed, settings: { difficulty, countdown: false } }),
    { world } = run;
  const head = world.only(Head), way = OFFSETS[heading];
  world.set(head, Position, { x, y });
  world.set(head, Head, { heading, speed });
  for (let i = 1; i <= tail; i++) {
    growTrail(
      world,
      head,
      "far",
      Position.at(x - way.x * i, y - way.y * i),
      Body({ cell: true, layer: LAYER.tail, mask: 0 }),
    );
  }
  // While one pickup is left, out of reach, no others appear.
  const spare = world.spawn(Pickup());
  const take = (kind: Kind) => {
    world.spawn(
      Position(world.get(head, Position)),
      Pickup({ kind }),
      Trigger({ cell: true, mask: LAYER.head }),
    );
    return run.step();
  };
  return { run, world, head, spare, take };
}

/** What a game's `draw` or `hud` asks of the pen. A text's `name` is the text, and a rectangle's is "rect". */
export function drawn(
  game: Game,
  { world, settings }: Pick<Run<unknown>, "world" | "settings">,
  part: "draw" | "hud",
  aspect = 2,
  watching = false,
) {
  const calls: ({ name: string; x: number; y: number } & Record<string, unknown>)[] = [];
  const frame = { settings, aspect, progress: 1, watching } as never;
  const note = (name: string, x: number, y: number, style = {}) =>
    calls.push({ name, x, y, ...style });
  const rect = (rect: { x: number; y: number }, tint: number, style = {}) =>
    calls.push({ name: "rect", ...rect, tint, ...style });
  game[part]!(
    world,
    { area: game.camera!(world, frame), sprite: note, text: note, rect } as never,
    frame,
  );
  return calls;
}
