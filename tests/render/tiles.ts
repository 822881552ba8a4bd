import assert from "node:assert/strict";
import {
  defineGame,
  defineGrid,
  drawTiles,
  type GameOptions,
  type LayerLook,
  myopia,
  Position,
  simulate,
  Sprite,
  textSheet,
  TILE_FLIP,
  tileLayers,
} from "../../mod.ts";
import { GpuRenderer } from "../../src/render/gpu/gpu_renderer.ts";
import { GpuPasses } from "../../src/render/gpu/passes.ts";
import { readTexture } from "../../src/render/gpu/readback.ts";
import { gpuTest } from "../support/render/gpu.ts";
import { colorAt, find, sketch } from "../support/render/pixels.ts";
import { SIZE, tileScene } from "./tile_scenes.ts";

gpuTest(
  "WebGPU draws tile layers as the model does, through scrolls, changes and seeks",
  async () => {
    const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const size = [SIZE.width, SIZE.height];
    const texture = device.createTexture({ format: "rgba8unorm", usage, size });
    try {
      for (let seed = 0; seed < 4; seed++) {
        const { atlas, next, compose, judge } = await tileScene(seed);
        const renderer = new GpuRenderer(device, "rgba8unorm", atlas, GpuPasses);
        let most = 0;
        for (let frame = 0; frame < 10; frame++) {
          next();
          renderer.render(compose(), texture.createView());
          const { wrong, lit } = judge((await readTexture(device, texture)).data);
          assert.equal(wrong, 0, `seed ${seed}, frame ${frame}`);
          most = Math.max(most, lit);
        }
        assert.ok(most > 1000);
      }
    } finally {
      device.destroy();
    }
  },
);

const LETTERS = { 0: ".", 0xff0000: "r", 0x00ff00: "g", 0x0000ff: "b", 0xffffff: "#" };
const sheet = textSheet(`r = ff0000\ng = 00ff00\nb = 0000ff
[quad red green]
rg rr gg
b# rr gg`);
const runOf = (looks: LayerLook[], options: Partial<GameOptions<object>>) =>
  simulate(defineGame({
    name: "tiles",
    field: { width: 4, height: 2 },
    background: 0,
    sprites: [sheet],
    systems: [],
    tiles: drawTiles(looks),
    ...options,
  }));

gpuTest("a tile has eight ways round, with the diagonal flip first", async () => {
  const { x, y, diagonal } = TILE_FLIP, flips = [0, x, y, x + y];
  const tiles = [...flips, ...flips.map((flip) => flip + diagonal)].map((flip) => 1 + flip);
  const run = runOf([{ source: "a", tileset: { 1: "quad" } }], {
    setup: (world) => void tileLayers(world).add("a", { tiles }),
  });
  assert.deepEqual(sketch(await run.pixels({ scale: 2 }), LETTERS), [
    "rggrb##b",
    "b##brggr",
    "rbbrg##g",
    "g##grbbr",
  ]);
});

gpuTest("tiles and grids lie among sprites, and take a tint and an alpha", async () => {
  const Maze = defineGrid("DrawnMaze", [".", "#", "x"]);
  const run = runOf([
    { source: "over", tileset: [undefined, "square"], layer: 1, tint: 0x00ff00, alpha: 0.5 },
    { source: Maze, tileset: { ".": "green", "#": "red" } },
    { source: "absent", tileset: { 1: "red" } },
  ], {
    setup(world) {
      Maze(world).load("#.x\n###");
      tileLayers(world).add("over").put({ x: 1, y: 1 }, 1);
      world.spawn(Position.at(0, 1), Sprite("square", { width: 2, tint: 0x0000ff }));
    },
  });
  const picture = await run.pixels({ scale: 1 }), mixed = colorAt(picture, 1, 1);
  assert.deepEqual(sketch(picture, LETTERS), ["rg..", "b?r."]);
  assert.ok([0x00807f, 0x008080, 0x007f7f].includes(mixed), mixed.toString(16));
  Maze(run.world).put({ x: 2, y: 0 }, "#");
  assert.equal(sketch(await run.pixels({ scale: 1 }), LETTERS)[0], "rgr.");
});

gpuTest("tiles leave no seam and keep with sprites, at any zoom and far from zero", async () => {
  const area = { x: 80_000, y: -80_000, width: 60, height: 60 };
  const camera = { x: 0, y: 0, width: 8, height: 8, zoom: 1 };
  const run = runOf([{ source: "a", tileset: { 1: "red", 2: "green" } }], {
    camera: () => camera,
    setup(world) {
      const tiles = Array.from({ length: 3600 }, (_, i) => 1 + i % 8 * TILE_FLIP.x);
      tileLayers(world).add("a", { ...area, tiles }).put({ x: 80_016, y: -79_984 }, 2);
      world.spawn(Position.at(80_016, -79_984), Sprite("square"));
    },
  });
  for (let i = 0; i < 6; i++) {
    Object.assign(camera, { x: 80_012 + i * 0.37, y: -79_987 + i * 0.21, zoom: 0.63 + i * 0.19 });
    const picture = await run.pixels({ scale: 7 }), hero = find(picture, 0xffffff);
    const [left, top, right, bottom] = hero.box!;
    assert.equal(find(picture, 0xff0000).count, 56 * 56 - (right - left + 1) * (bottom - top + 1));
    assert.ok(Math.abs(right - left + 1 - 7 * camera.zoom) < 1);
  }
});

gpuTest("a pass is given the tiles of its own source, off the screen", async () => {
  const run = runOf([{ source: "a", tileset: { 1: "red" } }], {
    field: { width: 4, height: 4 },
    setup: (world) => void tileLayers(world).add("a", { width: 300 }).put({ x: 200, y: 1 }, 1),
    passes: (world) => [myopia(world, { eye: { x: 200, y: 1 }, sight: { width: 1, height: 1 } })],
  });
  assert.equal(find(await run.pixels({ scale: 1 }), 0xff0000).count, 16);
});
