import * as Phaser from "phaser";
import { addCanvas, type Contender, type Scene, script, wrap } from "./scene.ts";

/** An empty scene, whose game is stepped by hand. */
export async function phaserScene(canvas: HTMLCanvasElement): Promise<Phaser.Scene> {
  const stage = await new Promise<Phaser.Scene>((resolve) =>
    new Phaser.Game({
      type: Phaser.WEBGL,
      canvas,
      width: canvas.width,
      height: canvas.height,
      antialias: false,
      antialiasGL: false,
      banner: false,
      audio: { noAudio: true },
      scene: {
        create(this: Phaser.Scene): void {
          resolve(this);
        },
      },
    })
  );
  stage.game.loop.sleep();
  return stage;
}

export async function phaserImage(scene: Scene): Promise<Contender> {
  const canvas = addCanvas(), { first: movers } = script(scene), stage = await phaserScene(canvas);
  stage.textures.addUint8Array("dot", new Uint8Array(4).fill(255), 1, 1);
  const images = movers.map(({ x, y }) => stage.add.image(x, y, "dot").setOrigin(0));
  const speedX = Int8Array.from(movers, (mover) => mover.speedX);
  const speedY = Int8Array.from(movers, (mover) => mover.speedY);
  return {
    canvas,
    frame(): void {
      for (let i = 0; i < images.length; i++) {
        const image = images[i];
        image.x = wrap(image.x + speedX[i]);
        image.y = wrap(image.y + speedY[i]);
      }
      stage.game.step(performance.now(), 1000 / 60);
    },
  };
}
