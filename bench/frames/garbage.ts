import { type Game, mount, type Mounted, replay, simulate } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import skline from "../../games/skline/game.ts";
import type { Figures } from "../measure.ts";
import { cutDraws } from "./gpu_load.ts";
import { ours } from "./ours.ts";
import { addCanvas } from "./scene.ts";

const FRAMES = 600;

/** The median growth of the heap from one of the page's own frames to the next. */
async function bytesAFrame<S>(mounted: Mounted<S>): Promise<number> {
  const used = (): number => Reflect.get(performance, "memory").usedJSHeapSize;
  const growth = new Float64Array(FRAMES), start = mounted.run.tick;
  mounted.paused = false;
  for (let frame = -FRAMES / 2; frame < FRAMES; frame++) {
    const before = used();
    await new Promise(requestAnimationFrame);
    if (frame >= 0) growth[frame] = used() - before;
  }
  if (mounted.run.tick - start < FRAMES / 10) throw new Error("The game stood still");
  mounted.destroy();
  // A fall is a collection, which says nothing of what the frame allocated.
  const rises = growth.filter((bytes) => bytes >= 0).sort();
  return rises[rises.length >> 1];
}

/** A recording of the demo player, so that its planning is not counted. */
async function watching<S>(game: Game<S>, settings: Partial<S>): Promise<Mounted<S>> {
  const mounted = await mount(game, addCanvas(), { paused: true, renderer: "webgpu" });
  mounted.adopt(replay(game, simulate(game, { settings }).autoplay(5000).record(), { tick: 0 }));
  mounted.playback = 1;
  return mounted;
}

export async function garbage(softwareGpu: boolean): Promise<Figures> {
  if (softwareGpu) cutDraws();
  return {
    unit: "bytes allocated a frame of 100,000 moving sprites",
    ours: await bytesAFrame((await ours({ movers: 100_000 })).mounted),
    peers: {
      small: await bytesAFrame((await ours({ movers: 100 })).mounted),
      skline: await bytesAFrame(await watching(skline, { countdown: false })),
      hitbricks: await bytesAFrame(await watching(hitbricks, {})),
    },
  };
}
