import { type Bitmap, defineGame, drawTiles, mount, tileLayers } from "@quadrille/core";
import * as Phaser from "phaser";
import { type Figures, race } from "../measure.ts";
import { cutDraws, watchQueues } from "./gpu_load.ts";
import { phaserScene } from "./phaser.ts";
import { rounds } from "./rounds.ts";
import { addCanvas, type Contender } from "./scene.ts";
import { KINDS, type Step, texel, TILE, TileMap, type View } from "./tile_map.ts";

/**
 * Frames that are timed together. In so many, new tiles scroll in on both axes and the run takes a
 * hash, and the median of single frames would leave those out.
 */
const BATCH = 64;

/** Some kinds of tile, side by side. */
function strip(first: number, count: number): Bitmap {
  const width = count * TILE;
  const pixels = Array.from(
    { length: width * TILE },
    (_, i) => texel(first + Math.floor(i % width / TILE), i % TILE, Math.floor(i / width)),
  );
  return { width, height: TILE, data: Uint8Array.from(pixels.flat()) };
}

async function ours(map: TileMap): Promise<Contender> {
  const kinds = Array.from({ length: KINDS }, (_, i) => i + 1);
  const tileset = Object.fromEntries(kinds.map((kind) => [kind, `tile${kind}`]));
  const names = map.layers.map((_, i) => `layer${i}`);
  let step: Step | undefined;
  const game = defineGame({
    name: "tilemap",
    field: { width: map.side, height: map.side },
    background: 0,
    sprites: [() => Object.fromEntries(kinds.map((kind) => [tileset[kind], strip(kind, 1)]))],
    tiles: drawTiles(names.map((source) => ({ source, tileset }))),
    camera: () => ({
      x: (step?.scrollX ?? 0) / TILE,
      y: (step?.scrollY ?? 0) / TILE,
      width: map.view.width / TILE,
      height: map.view.height / TILE,
    }),
    setup(world): void {
      map.layers.forEach((tiles, i) => tileLayers(world).add(names[i], { tiles }));
    },
    systems: [(world) => {
      step = map.next();
      tileLayers(world).get(names[step.layer]).put(step, step.tile);
    }],
  });
  const canvas = Object.assign(addCanvas(), map.view);
  const mounted = await mount(game, canvas, { paused: true, renderer: "webgpu" });
  return {
    canvas,
    frame(): void {
      mounted.run.step();
      mounted.draw();
    },
  };
}

async function phaser(map: TileMap, gpu: boolean): Promise<Contender> {
  const canvas = Object.assign(addCanvas(), map.view),
    stage = await phaserScene(canvas),
    { side } = map;
  const { width, height, data } = strip(1, KINDS), sheet = document.createElement("canvas");
  Object.assign(sheet, { width, height }).getContext("2d")!
    .putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  stage.textures.addCanvas("tiles", sheet);
  const layers = map.layers.map((tiles) => {
    const rows = Array.from(
      { length: side },
      (_, y) => Array.from(tiles.subarray(y * side, (y + 1) * side), (tile) => tile - 1),
    );
    const made = stage.make
      .tilemap({ data: rows, tileWidth: TILE, tileHeight: TILE, insertNull: true });
    return made.createLayer(0, made.addTilesetImage("tiles")!, 0, 0, gpu)!;
  });
  return {
    canvas,
    frame(): void {
      const { scrollX, scrollY, layer, x, y, tile } = map.next(), changed = layers[layer];
      changed.putTileAt(tile - 1, x, y, false);
      if (changed instanceof Phaser.Tilemaps.TilemapGPULayer) changed.generateLayerDataTexture();
      stage.cameras.main.setScroll(scrollX, scrollY);
      stage.game.step(performance.now(), 1000 / 60);
    },
  };
}

async function compare(view: View, softwareGpu: boolean): Promise<Figures> {
  const drain = watchQueues();
  const maps = [1000, 64, 1000, 1000].map((side) => new TileMap(side, view));
  const contenders = Object.entries({
    "ours": await ours(maps[0]),
    "small": await ours(maps[1]),
    "phaser-tilemap": await phaser(maps[2], false),
    "phaser-gpu-layer": await phaser(maps[3], true),
  });

  async function time(batch: number, count: number): Promise<Pick<Figures, "ours" | "peers">> {
    // The GPU layer sends a whole layer in every frame, so one frame stands for all.
    const framesOf = (name: string): number => name === "phaser-gpu-layer" ? 1 : batch;
    const { ours, peers } = await race(
      Object.fromEntries(contenders.map(([name, { frame }]) => [name, () => {
        for (let i = framesOf(name); i > 0; i--) frame();
      }])),
      count,
      drain,
    );
    const each = Object.entries(peers).map(([name, time]) => [name, time / framesOf(name)]);
    return { ours: ours / batch, peers: Object.fromEntries(each) };
  }

  const restore = softwareGpu ? cutDraws() : undefined;
  const figures = await time(BATCH, rounds(40));
  restore?.();
  const whole = softwareGpu && await time(1, Math.ceil(rounds(40) / 4));
  contenders.forEach(([name, contender], i) => maps[i].check(name, contender));
  const note = `each is the median of means of ${BATCH} frames; whole draws are single frames`;
  return { unit: "ms a frame", ...figures, ...whole && { wholeDraws: whole }, note };
}

/** 60 by 34 tiles in view: about the widest screen that can scroll within the small map. */
export function tilemap(softwareGpu: boolean): Promise<Figures> {
  return compare({ width: 960, height: 544 }, softwareGpu);
}

/** With half as many in view, what any frame costs is more of the whole. */
export function tilemapNarrow(softwareGpu: boolean): Promise<Figures> {
  return compare({ width: 512, height: 512 }, softwareGpu);
}
