// The benchmarks that run in Chromium. Each takes whether the GPU is software.
import { type Figures, race } from "../measure.ts";
import { cutDraws, watchQueues } from "./gpu_load.ts";
import { ours } from "./ours.ts";
import { phaserImage } from "./phaser.ts";
import { pixiParticles, pixiSprite } from "./pixi.ts";
import { raw } from "./raw.ts";
import { type Contender, SIDE } from "./scene.ts";

export { garbage } from "./garbage.ts";

const COUNT = 100_000;

/** Which pixels the contender's next frame lights. */
function litPixels({ canvas, frame }: Contender): Uint8Array {
  frame();
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d")!;
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  return new Uint8Array(SIDE * SIDE).map((_, pixel) => +(data[pixel * 4] > 127));
}

function checkPixels(contenders: Record<string, Contender>, movers: number): void {
  const [[, expected], ...others] = Object.entries(contenders)
    .map(([name, contender]) => [name, litPixels(contender)] as const);
  const lit = expected.reduce((sum, on) => sum + on, 0);
  if (lit < movers / 2) throw new Error(`Ours lit only ${lit} pixels`);
  for (const [name, pixels] of others) {
    const wrong = pixels.filter((on, i) => on !== expected[i]).length;
    if (wrong > 0) throw new Error(`${name} drew another frame: ${wrong} pixels differ`);
  }
}

async function compare(
  contenders: Record<string, Contender>,
  movers: number,
  softwareGpu: boolean,
): Promise<Figures> {
  const drain = watchQueues();
  const frames = Object.fromEntries(
    Object.entries(contenders).map(([name, { frame }]) => [name, frame]),
  );
  const restore = cutDraws();
  const cut = softwareGpu ? await race(frames, 120, drain) : undefined;
  restore();
  const whole = await race(frames, softwareGpu ? 12 : 120, drain);
  checkPixels(contenders, movers);
  return { unit: "ms a frame", ...cut ?? whole, ...cut && { wholeDraws: whole } };
}

export async function sprites(softwareGpu: boolean): Promise<Figures> {
  const scene = { movers: COUNT };
  const contenders = {
    "ours": await ours(scene),
    "pixi-sprite": await pixiSprite(scene),
    "phaser-image": await phaserImage(scene),
    "pixi-particles": await pixiParticles(scene),
    "raw": await raw(scene),
  };
  return compare(contenders, COUNT, softwareGpu);
}

export async function churn(softwareGpu: boolean): Promise<Figures> {
  const scene = { movers: COUNT, churn: 100 };
  const contenders = { "ours": await ours(scene), "pixi-sprite": await pixiSprite(scene) };
  return compare(contenders, COUNT, softwareGpu);
}

export async function still(softwareGpu: boolean): Promise<Figures> {
  const scene = { movers: 1000 };
  const contenders = { ours: await ours(scene, COUNT), small: await ours(scene, 30) };
  return compare(contenders, scene.movers, softwareGpu);
}
