import { type Game, replay, simulate } from "@quadrille/core";
import { Buffer } from "node:buffer";
import { DUEL } from "../replays/duel.ts";
import { STORED } from "../replays/stored.ts";

/** A card's game, with its stored replay. An example has none, so its demo plays one here. */
export async function replayOf(
  name: string,
): Promise<{ game: Game; replayText: string; hash: string }> {
  const stored = [...STORED, DUEL].find(({ game }) => game.name === name);
  if (stored) return stored;
  const { game } = await import(`../../examples/${name}/mod.ts`);
  const run = simulate(game, { seed: 1 }).autoplay(600);
  return { game, replayText: run.record(), hash: run.hash() };
}

// A program of its own draws the last frames, since a run of tests may request only one adapter.
if (import.meta.main) {
  const frames = [];
  for (const { name, width, height } of JSON.parse(Deno.args[0])) {
    const { game, replayText } = await replayOf(name);
    frames.push(
      Buffer.from(await replay(game, replayText).png({ width, height })).toString("base64"),
    );
  }
  console.log(JSON.stringify(frames));
}
