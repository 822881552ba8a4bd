// The Canvas 2D renderer, against itself with more to draw or with less.
import { defineGame, type Game, mount, type Mounted, Position, Sprite } from "@quadrille/core";
import hitbricks from "../../games/hitbricks/game.ts";
import type { HitBricksSettings } from "../../games/hitbricks/settings.ts";
import { type Figures, race } from "../measure.ts";
import { rounds } from "./rounds.ts";
import { addCanvas, type Contender } from "./scene.ts";

const WIDTH = 1040, HEIGHT = 720;

async function open<S>(
  game: Game<S>,
  settings: Partial<S>,
  { whole = false, start = (_: Mounted<S>): unknown => 0 } = {},
): Promise<Contender> {
  const canvas = Object.assign(addCanvas(), { width: WIDTH, height: HEIGHT });
  const mounted = await mount(game, canvas, {
    paused: true,
    renderer: "canvas2d",
    seed: 1,
    settings,
  });
  start(mounted);
  return {
    canvas,
    frame(): void {
      // A canvas that has lost its pixels must be drawn from nothing.
      if (whole) canvas.dispatchEvent(new Event("contextrestored"));
      mounted.run.step();
      mounted.draw();
      // A canvas puts off its painting until a pixel is needed.
      canvas.getContext("2d")!.getImageData(0, 0, 1, 1);
    },
  };
}

async function compare(contenders: Record<string, Contender>, count: number): Promise<Figures> {
  const entries = Object.entries(contenders);
  const frames = Object.fromEntries(entries.map(([name, { frame }]) => [name, frame]));
  const figures = await race(frames, rounds(count), () => new Promise((go) => setTimeout(go)));
  const [expected, ...others] = entries.map(([, { canvas }]) =>
    new Uint32Array(canvas.getContext("2d")!.getImageData(0, 0, WIDTH, HEIGHT).data.buffer)
  );
  if (new Set(expected).size < 3) throw new Error("Ours drew nothing");
  others.forEach((pixels, i) => {
    const wrong = pixels.filter((pixel, at) => pixel !== expected[at]).length;
    if (wrong > 0) {
      throw new Error(`${entries[i + 1][0]} drew another frame: ${wrong} pixels differ`);
    }
  });
  return { unit: "ms a frame, painted", ...figures };
}

/** HitBricks' 100,000 bricks and 1,000 balls, once the balls are well into the wall. */
export async function canvasStill(): Promise<Figures> {
  // Sparks fly at random, and the two pictures must be the same. By version 1 of the rules all
  // 1,000 balls stay in play.
  const game = { ...hitbricks, version: 1, feedback: undefined, music: undefined },
    settings = { level: 5 };
  const start = ({ run }: Mounted<HitBricksSettings>): unknown => run.autoplay(200);
  return compare({
    ours: await open(game, settings, { start }),
    whole: await open(game, settings, { start, whole: true }),
  }, 20);
}

function scroller(width: number, height: number): Game<object> {
  return defineGame({
    name: "scroller",
    field: { width, height },
    setup(world): void {
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          world.spawn(Position.at(x, y), Sprite((x * x + y) % 3 ? "wall" : "coin"));
        }
      }
    },
    systems: [],
    camera: ({ tick }) => ({ x: tick / 8, y: tick / 16, width: WIDTH / 16, height: HEIGHT / 16 }),
  });
}

/** A camera that scrolls over 100,000 tiles, and over only those that it will show. */
export async function canvasScroll(): Promise<Figures> {
  return compare({
    ours: await open(scroller(400, 250), {}),
    small: await open(scroller(75, 50), {}),
    whole: await open(scroller(400, 250), {}, { whole: true }),
  }, 60);
}
