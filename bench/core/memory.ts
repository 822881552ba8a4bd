import { Body, collision, Sprite } from "@quadrille/core";
import * as bitecs from "bitecs";
import { crowd } from "./crowd.ts";
import { bytesInUse } from "./heap.ts";
import type { Figures } from "../measure.ts";
import { relive } from "../games/games.ts";
import skline from "../../games/skline/game.ts";

const COUNT = 100_000;

/** What `create` leaves in memory, for each entity. */
async function bytesEach(create: () => unknown): Promise<number> {
  const before = await bytesInUse(), kept = [create()], after = await bytesInUse();
  kept.pop();
  return (after - before) / COUNT;
}

function inBitecs(): unknown {
  const store = (): object => ({ x: new Int32Array(COUNT + 1), y: new Int32Array(COUNT + 1) });
  const stores = [store(), store()], world = bitecs.createWorld();
  for (let i = 0; i < COUNT; i++) bitecs.addComponents(world, bitecs.addEntity(world), stores);
  return [world, bitecs.query(world, stores)];
}

/** Entities with a position and a velocity, in a recorded run that has played a tick. */
export async function memory(): Promise<Figures> {
  const ours = await bytesEach(() => crowd(COUNT).run.step());
  const withSprite = await bytesEach(() => crowd(COUNT, Sprite("square")).run.step());
  const withBody = await bytesEach(() => {
    const { run } = crowd(COUNT, Sprite("square"), Body({ width: 0.1, height: 0.1 }));
    collision(run.step().world);
    return run;
  });
  return {
    unit: "bytes an entity",
    ours,
    peers: { bitecs: await bytesEach(inBitecs) },
    note: `${withSprite.toFixed(0)} with a sprite, ${
      withBody.toFixed(0)
    } with a colliding body too`,
  };
}

/** An hour of SkLine at 60 ticks a second, with and without what its recording holds. */
export async function hour(): Promise<Figures> {
  const TICKS = 216_000, { run, play } = relive(skline, { difficulty: 5 });
  const held = async (): Promise<[all: number, recording: number]> => [
    await bytesInUse(),
    run.checkpointBytes,
  ];
  play(TICKS / 10);
  const [early, earlyRecording] = await held();
  play(TICKS - TICKS / 10);
  const [late, recording] = await held(), megabytes = (bytes: number): number => bytes / 2 ** 20;
  return {
    unit: "MB in use, less the recording's snapshots",
    ours: megabytes(late - recording),
    peers: { "six-minutes": megabytes(early - earlyRecording) },
    note: `the snapshots hold ${megabytes(recording).toFixed(1)} MB`,
  };
}
