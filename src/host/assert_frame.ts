import { encodePng } from "../render/art/png.ts";
import { decodePng } from "../render/art/png_sheet.ts";
import type { AnySettings } from "./game.ts";
import type { PictureOptions, Simulation } from "./simulate.ts";

/** How {@link assertFrame} compares. */
export interface FrameOptions extends PictureOptions {
  /** How far a channel may be off, from 0 to 255. The default of 2 allows for how GPUs round. */
  readonly tolerance?: number;
  /** Stores the frame as the new expected picture. */
  readonly update?: boolean;
}

const MARK = [255, 0, 255, 255];

/**
 * Throws unless a run's frame matches a PNG file. It then writes the frame beside the file as
 * NAME.actual.png, and the pixels that differ as NAME.diff.png. It needs read and write permission.
 */
export async function assertFrame(
  run: Simulation<AnySettings>,
  file: URL | string,
  options: FrameOptions = {},
): Promise<void> {
  const { tolerance = 2, update } = options, actual = await run.pixels(options);
  const beside = (word: string): URL | string => {
    const name = `${file}`.replace(/(\.png)?$/i, `.${word}.png`);
    return file instanceof URL ? new URL(name) : name;
  };
  if (update) return Deno.writeFile(file, await encodePng(actual));
  async function fail(cause: string): Promise<never> {
    await Deno.writeFile(beside("actual"), await encodePng(actual));
    throw new Error(
      `${cause}. The frame is in ${
        beside("actual")
      }; if it is right, rename it, or pass update: true.`,
    );
  }

  const expected = await decodePng(
    await Deno.readFile(file).catch((error) => {
      if (error instanceof Deno.errors.NotFound) return fail(`There is no ${file} yet`);
      throw error;
    }),
  );
  const { width, height } = actual;
  if (expected.width !== width || expected.height !== height) {
    await fail(
      `${file} is ${expected.width} by ${expected.height} pixels, and the frame ${width} by ${height}`,
    );
  }
  // What agrees is dimmed, and what differs is magenta.
  const data = actual.data.map((value, i) => i % 4 === 3 ? 255 : value >> 2);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (
      [0, 1, 2].every((channel) =>
        Math.abs(actual.data[at + channel] - expected.data[at + channel]) <= tolerance
      )
    ) continue;
    data.set(MARK, at);
    count++;
  }
  if (count === 0) return;
  await Deno.writeFile(beside("diff"), await encodePng({ width, height, data }));
  await fail(`${count} pixels differ from ${file}: see ${beside("diff")}`);
}
