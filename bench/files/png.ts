import { createRandom, pngSheet } from "@quadrille/core";
import { decode, encode } from "fast-png";
import type { Figures } from "../measure.ts";

const SIDE = 2048;
const ROUNDS = 3;

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Loading a large sheet, against the decoder alone. The figure is for the slower of RGB and RGBA. */
export async function png(): Promise<Figures> {
  const random = createRandom(1), results: Figures[] = [];
  for (const channels of [3, 4]) {
    const data = new Uint8Array(SIDE * SIDE * channels).map((_, i) =>
      i % 64 ? i >> 14 : random.range(0, 255)
    );
    const bytes = encode({ width: SIDE, height: SIDE, channels, data });
    const load = pngSheet(bytes, { width: SIDE, height: SIDE, sprites: { all: 0 } });
    const ours: number[] = [], alone: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await timed(load));
      alone.push(await timed(() => decode(bytes)));
    }
    if ((await load()).all.data.at(-2) !== data.at(2 - channels)) {
      throw new Error("The sheet is not the picture");
    }
    const median = (times: number[]): number => times.sort((a, b) => a - b)[ROUNDS >> 1];
    results.push({
      unit: "ms for 2048 by 2048",
      ours: median(ours),
      peers: { "fast-png": median(alone) },
    });
  }
  const share = ({ ours, peers }: Figures): number => ours / peers["fast-png"];
  return results.sort((a, b) => share(b) - share(a))[0];
}
