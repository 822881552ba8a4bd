// Runs in Chromium. Every contender moves the same one-pixel sprites, wraps them, and draws them.
import {
  createRandom,
  defineGame,
  mount,
  movement,
  Position,
  Sprite,
  Velocity,
  wraparound,
} from "@quadrille/core";
import * as pixi from "pixi.js";
import { race, type Result } from "./measure.ts";

const SIDE = 512;
const COUNT = 100_000;

interface Mover {
  x: number;
  y: number;
  readonly speedX: number;
  readonly speedY: number;
}

interface Contender {
  readonly canvas: HTMLCanvasElement;
  /** One tick, drawn and submitted. */
  frame(): void;
}

function movers(): Mover[] {
  const random = createRandom(1), place = (): number => random.range(0, SIDE - 1);
  // Whole pixels, so that every renderer must light exactly the same ones.
  const speed = (): number => random.pick([-2, -1, 1, 2]);
  return Array.from(
    { length: COUNT },
    () => ({ x: place(), y: place(), speedX: speed(), speedY: speed() }),
  );
}

function addCanvas(): HTMLCanvasElement {
  return document.body.appendChild(
    Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }),
  );
}

async function ours(): Promise<Contender> {
  const game = defineGame({
    name: "sprites",
    field: { width: SIDE, height: SIDE, wrap: true },
    background: 0,
    setup(world): void {
      for (const { x, y, speedX, speedY } of movers()) {
        world.spawn(Position.at(x, y), Velocity.of(speedX, speedY), Sprite("square"));
      }
    },
    systems: [movement, wraparound],
  });
  const canvas = addCanvas(),
    mounted = await mount(game, canvas, { paused: true, renderer: "webgpu" });
  return {
    canvas,
    frame(): void {
      mounted.run.step();
      mounted.draw();
    },
  };
}

const wrap = (place: number): number =>
  place < 0 ? place + SIDE : place >= SIDE ? place - SIDE : place;

async function pixiSprite(): Promise<Contender> {
  const canvas = addCanvas(), stage = new pixi.Container(), renderer = new pixi.WebGPURenderer();
  await renderer.init({ canvas, width: SIDE, height: SIDE, background: 0, antialias: false });
  stage.eventMode = "none";
  const all = movers(),
    sprites = all.map(() => stage.addChild(new pixi.Sprite(pixi.Texture.WHITE)));
  return {
    canvas,
    frame(): void {
      for (let i = 0; i < all.length; i++) {
        const mover = all[i];
        sprites[i].position.set(
          mover.x = wrap(mover.x + mover.speedX),
          mover.y = wrap(mover.y + mover.speedY),
        );
      }
      renderer.render(stage);
    },
  };
}

/** Which pixels the contender's next frame lights. */
function litPixels({ canvas, frame }: Contender): Uint8Array {
  frame();
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d")!;
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  return new Uint8Array(SIDE * SIDE).map((_, pixel) => +(data[pixel * 4] > 127));
}

/** Cuts every draw to one quad, while all is still uploaded, until the result is called. */
function cutDraws(): () => void {
  const encoder = GPURenderPassEncoder.prototype, { draw, drawIndexed } = encoder;
  Object.assign(encoder, {
    draw(this: GPURenderPassEncoder): void {
      draw.call(this, 6, 1);
    },
    drawIndexed(this: GPURenderPassEncoder): void {
      drawIndexed.call(this, 6, 1);
    },
  });
  return () => Object.assign(encoder, { draw, drawIndexed });
}

export async function sprites(softwareGpu: boolean): Promise<Result> {
  const queues = new Set<GPUQueue>(), { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (
    this: GPUQueue,
    buffers: Iterable<GPUCommandBuffer>,
  ): undefined {
    queues.add(this);
    submit.call(this, buffers);
  };
  const drain = async (): Promise<void> => {
    await Promise.all([...queues].map((queue) => queue.onSubmittedWorkDone()));
    await new Promise(requestAnimationFrame);
  };

  const contenders = { "ours": await ours(), "pixi-sprite": await pixiSprite() };
  const frames = Object.fromEntries(
    Object.entries(contenders).map(([name, { frame }]) => [name, frame]),
  );
  const whole = await race(frames, softwareGpu ? 12 : 100, drain);
  const restore = cutDraws();
  const cut = softwareGpu ? await race(frames, 100, drain) : undefined;
  restore();

  const [expected, ...others] = Object.values(contenders).map(litPixels);
  const lit = expected.reduce((sum, on) => sum + on, 0);
  if (lit < COUNT / 2 || others.some((pixels) => pixels.some((on, i) => on !== expected[i]))) {
    throw new Error(`The contenders drew different frames; ours lit ${lit} pixels`);
  }
  return { name: "sprites", unit: "ms a frame", ...cut ?? whole, ...cut && { wholeDraws: whole } };
}
