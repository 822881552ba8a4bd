import * as pixi from "pixi.js";
import {
  addCanvas,
  type Contender,
  EVERY,
  FRAME_COLORS,
  type Restyle,
  type Scene,
  script,
  SIDE,
  STYLES,
  widthOf,
  wrap,
} from "./scene.ts";

async function open(canvas: HTMLCanvasElement): Promise<pixi.WebGPURenderer> {
  const renderer = new pixi.WebGPURenderer();
  await renderer.init({ canvas, width: SIDE, height: SIDE, background: 0, antialias: false });
  return renderer;
}

/** The frames share one source, as those of a sprite sheet do, so they stay in one batch. */
function createFrames(): pixi.Texture[] {
  const bytes = FRAME_COLORS.flatMap((color) => [color >> 16, color >> 8 & 255, color & 255, 255]);
  const source = new pixi.BufferImageSource({
    resource: Uint8Array.from(bytes),
    width: FRAME_COLORS.length,
    height: 1,
    format: "rgba8unorm",
    scaleMode: "nearest",
  });
  return FRAME_COLORS.map((_, x) =>
    new pixi.Texture({ source, frame: new pixi.Rectangle(x, 0, 1, 1) })
  );
}

const RESTYLE: Readonly<Record<Restyle, (sprites: pixi.Sprite[], tick: number) => void>> = {
  tint(sprites, tick): void {
    for (let i = 0; i < sprites.length; i++) sprites[i].tint = STYLES.tint[tick + i & 3];
  },
  alpha(sprites, tick): void {
    for (let i = 0; i < sprites.length; i++) sprites[i].alpha = STYLES.alpha[tick + i & 3];
  },
  rotation(sprites, tick): void {
    for (let i = 0; i < sprites.length; i++) sprites[i].rotation = STYLES.rotation[tick + i & 3];
  },
};

export async function pixiSprite(scene: Scene): Promise<Contender> {
  const canvas = addCanvas(), renderer = await open(canvas), stage = new pixi.Container();
  stage.eventMode = "none";
  const { first: movers, replace } = script(scene);
  const frames = scene.animated ? createFrames() : [pixi.Texture.WHITE];
  const sprites = movers.map(() => stage.addChild(new pixi.Sprite(frames[0])));
  if (scene.restyle === "rotation") {
    for (const sprite of sprites) Object.assign(sprite, { anchor: 0.5, width: widthOf(scene) });
    stage.position.set(widthOf(scene) / 2, 0.5);
  }
  let tick = 0;
  return {
    canvas,
    frame(): void {
      tick++;
      // A pool at its best: the sprite that was let go serves the newcomer, and never leaves the stage.
      replace((i, mover) => movers[i] = mover);
      for (let i = 0; i < movers.length; i++) {
        const mover = movers[i];
        sprites[i].position.set(
          mover.x = wrap(mover.x + mover.speedX),
          mover.y = wrap(mover.y + mover.speedY),
        );
      }
      if (scene.animated) {
        const texture = frames[Math.ceil(tick / EVERY) % frames.length];
        for (let i = (EVERY - tick % EVERY) % EVERY; i < sprites.length; i += EVERY) {
          sprites[i].texture = texture;
        }
      }
      if (scene.restyle) RESTYLE[scene.restyle](sprites, tick);
      renderer.render(stage);
    },
  };
}
export async function pixiParticles(scene: Scene): Promise<Contender> {
  const canvas = addCanvas(), renderer = await open(canvas), texture = pixi.Texture.WHITE;
  const dynamicProperties = { position: true, vertex: false, rotation: false, color: false };
  const container = new pixi.ParticleContainer({ texture, dynamicProperties });
  const { first: movers, replace } = script(scene);
  const particles = movers.map(({ x, y }) => new pixi.Particle({ texture, x, y }));
  for (const particle of particles) container.addParticle(particle);
  const speedX = Int8Array.from(movers, (mover) => mover.speedX);
  const speedY = Int8Array.from(movers, (mover) => mover.speedY);
  return {
    canvas,
    frame(): void {
      replace((i, mover) => {
        particles[i].x = mover.x;
        particles[i].y = mover.y;
        speedX[i] = mover.speedX;
        speedY[i] = mover.speedY;
      });
      for (let i = 0; i < particles.length; i++) {
        const particle = particles[i];
        particle.x = wrap(particle.x + speedX[i]);
        particle.y = wrap(particle.y + speedY[i]);
      }
      renderer.render(container);
    },
  };
}
