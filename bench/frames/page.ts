// The benchmarks that run in Chromium. Each takes whether the GPU is software.
import { type Figures, race } from "../measure.ts";
import { cutDraws, watchQueues } from "./gpu_load.ts";
import { ours } from "./ours.ts";
import { phaserImage } from "./phaser.ts";
import { pixiParticles, pixiSprite } from "./pixi.ts";
import { raw } from "./raw.ts";
import { MOVERS, rewinding } from "./rewind.ts";
import { rounds } from "./rounds.ts";
import { type Contender, type Restyle, SIDE } from "./scene.ts";

export { canvasScroll, canvasStill } from "./canvas.ts";
export { garbage } from "./garbage.ts";
export { tilemap, tilemapNarrow } from "./tilemap.ts";

const COUNT = 100_000;

interface Check {
  /** Ours must light at least half this many pixels. */
  readonly movers: number;
  /** Leaves out the pixels this near an edge, where only ours shows a sprite on both sides. */
  readonly margin?: number;
  /** How far a channel may be off, where blending rounds. */
  readonly tolerance?: number;
  /** Compares red and green alone, since the scenery is blue. */
  readonly scenery?: boolean;
}

function nextFrame({ canvas, frame }: Contender, margin: number): Uint8ClampedArray {
  frame();
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d")!;
  context.drawImage(canvas, 0, 0);
  return context.getImageData(margin, margin, SIDE - 2 * margin, SIDE - 2 * margin).data;
}

function checkPixels(
  contenders: Record<string, Contender>,
  { movers, margin = 0, tolerance = 0, scenery }: Check,
): void {
  const [[, expected], ...others] = Object.entries(contenders)
    .map(([name, contender]) => [name, nextFrame(contender, margin)] as const);
  const lit = expected.filter((value, i) => i % 4 === 0 && value > 127).length;
  if (lit < movers / 2) throw new Error(`Ours lit only ${lit} pixels`);
  for (const [name, bytes] of others) {
    const wrong = bytes.filter((value, i) =>
      i % 4 < (scenery ? 2 : 3) && Math.abs(value - expected[i]) > tolerance
    ).length;
    if (wrong > 0) {
      throw new Error(`${name} drew another frame: ${wrong} channels differ`);
    }
  }
}

async function compare(
  contenders: Record<string, Contender>,
  check: Check,
  softwareGpu: boolean,
): Promise<Figures> {
  const drain = watchQueues(), names = Object.keys(contenders);
  const frames = Object.fromEntries(names.map((name) => [name, contenders[name].frame]));
  const restore = cutDraws();
  const cut = softwareGpu ? await race(frames, rounds(120), drain) : undefined;
  restore();
  const waits = names.map((): number[] => []);
  let turn = 0;
  const whole = await race(
    frames,
    softwareGpu ? Math.ceil(rounds(120) / 10) : rounds(120),
    async () => {
      waits[turn++ % names.length].push(await drain());
    },
  );
  checkPixels(contenders, check);
  const medians = waits.map((each, i) =>
    `${names[i]} ${each.sort((a, b) => a - b)[each.length >> 1].toFixed(1)}`
  );
  const note = `ms more until the GPU has done the whole draws: ${medians.join(", ")}`;
  return { unit: "ms a frame", ...cut ?? whole, ...cut && { wholeDraws: whole }, note };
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
  return compare(contenders, scene, softwareGpu);
}

export async function churn(softwareGpu: boolean): Promise<Figures> {
  const scene = { movers: COUNT, churn: 100 };
  const contenders = {
    "ours": await ours(scene),
    "pixi-sprite": await pixiSprite(scene),
    "pixi-particles": await pixiParticles(scene),
  };
  return compare(contenders, scene, softwareGpu);
}

export async function animated(softwareGpu: boolean): Promise<Figures> {
  const scene = { movers: COUNT, animated: true };
  const contenders = { "ours": await ours(scene), "pixi-sprite": await pixiSprite(scene) };
  return compare(contenders, scene, softwareGpu);
}

/** Ours goes through `world.forEach`, and `columns` is ours through `world.columns`. */
async function restyled(
  restyle: Restyle,
  check: Partial<Check>,
  softwareGpu: boolean,
): Promise<Figures> {
  const scene = { movers: COUNT, restyle };
  const contenders = {
    "ours": await ours(scene),
    "columns": await ours(scene, { columns: true }),
    "pixi-sprite": await pixiSprite(scene),
  };
  return compare(contenders, { ...scene, ...check }, softwareGpu);
}

type Benchmark = (softwareGpu: boolean) => Promise<Figures>;

export const tint: Benchmark = (softwareGpu) => restyled("tint", {}, softwareGpu);
export const alpha: Benchmark = (softwareGpu) => restyled("alpha", { tolerance: 2 }, softwareGpu);
export const rotation: Benchmark = (softwareGpu) =>
  restyled("rotation", { margin: 3 }, softwareGpu);

export async function still(softwareGpu: boolean): Promise<Figures> {
  const scene = { movers: 1000 };
  const contenders = {
    ours: await ours(scene, { tiles: COUNT }),
    small: await ours(scene, { tiles: 30 }),
  };
  return compare(contenders, { ...scene, scenery: true }, softwareGpu);
}

export async function rewind(softwareGpu: boolean): Promise<Figures> {
  const contenders = { ours: await rewinding(COUNT), small: await rewinding(30) };
  return compare(contenders, { movers: MOVERS, scenery: true }, softwareGpu);
}
