import assert from "node:assert/strict";
import { defineGame, Position, simulate, Sprite } from "../../mod.ts";
import { MAX_ENTITIES } from "../../src/core/population.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { GpuRenderer } from "../../src/render/gpu/gpu_renderer.ts";
import { readTexture } from "../../src/render/gpu/readback.ts";
import { Stage } from "../../src/render/stage.ts";
import { colorAt } from "../support/render/pixels.ts";

/** Compatibility mode's longest side of a texture. */
const SIDE = 4096;

Deno.test("the last entity of a full world is drawn with textures of compatibility mode", async () => {
  const game = defineGame({
    name: "full",
    field: { width: 1, height: 1 },
    systems: [],
    setup(world) {
      const place = Position();
      for (let i = 1; i < MAX_ENTITIES; i++) world.spawn(place);
      world.spawn(place, Sprite("square", { tint: 0xff0000 }));
    },
  });
  const { world, settings } = simulate(game), atlas = await Atlas.load(game.sprites);
  const scene = new Stage(game, world, settings, atlas).compose({ width: 8, height: 8 }, 1);
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  try {
    const limitTo = (side: number) =>
      Object.defineProperty(device, "limits", {
        value: { maxTextureDimension2D: side },
        configurable: true,
      });
    const format = "rgba8unorm",
      usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ format, usage, size: [8, 8] });
    const draw = () => new GpuRenderer(device, format, atlas).render(scene, texture.createView());
    limitTo(SIDE / 2);
    assert.throws(draw, /draws at most 1048576 sprites/);
    limitTo(SIDE);
    draw();
    assert.equal(colorAt(await readTexture(device, texture), 4, 4), 0xff0000);
  } finally {
    device.destroy();
  }
});
