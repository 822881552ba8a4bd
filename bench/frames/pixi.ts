import * as pixi from "pixi.js";
import { addCanvas, type Contender, type Scene, script, SIDE, wrap } from "./scene.ts";

async function open(canvas: HTMLCanvasElement): Promise<pixi.WebGPURenderer> {
  const renderer = new pixi.WebGPURenderer();
  await renderer.init({ canvas, width: SIDE, height: SIDE, background: 0, antialias: false });
  return renderer;
}

export async function pixiSprite(scene: Scene): Promise<Contender> {
  const canvas = addCanvas(), renderer = await open(canvas), stage = new pixi.Container();
  stage.eventMode = "none";
  const { first: movers, replace } = script(scene);
  const add = (): pixi.Sprite => stage.addChild(new pixi.Sprite(pixi.Texture.WHITE));
  const sprites = movers.map(add);
  return {
    canvas,
    frame(): void {
      replace((i, mover) => {
        sprites[i].destroy();
        sprites[i] = add();
        movers[i] = mover;
      });
      for (let i = 0; i < movers.length; i++) {
        const mover = movers[i];
        sprites[i].position.set(
          mover.x = wrap(mover.x + mover.speedX),
          mover.y = wrap(mover.y + mover.speedY),
        );
      }
      renderer.render(stage);
    },
  };
}

export async function pixiParticles(scene: Scene): Promise<Contender> {
  const canvas = addCanvas(), renderer = await open(canvas), texture = pixi.Texture.WHITE;
  const dynamicProperties = { position: true, vertex: false, rotation: false, color: false };
  const container = new pixi.ParticleContainer({ texture, dynamicProperties });
  const { first: movers } = script(scene);
  const particles = movers.map(({ x, y }) => new pixi.Particle({ texture, x, y }));
  for (const particle of particles) container.addParticle(particle);
  const speedX = Int8Array.from(movers, (mover) => mover.speedX);
  const speedY = Int8Array.from(movers, (mover) => mover.speedY);
  return {
    canvas,
    frame(): void {
      for (let i = 0; i < particles.length; i++) {
        const particle = particles[i];
        particle.x = wrap(particle.x + speedX[i]);
        particle.y = wrap(particle.y + speedY[i]);
      }
      renderer.render(container);
    },
  };
}
