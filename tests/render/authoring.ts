import assert from "node:assert/strict";
import { encode } from "fast-png";
import {
  animate,
  animation,
  defineGame,
  follow,
  pngSheet,
  Position,
  simulate,
  Sprite,
} from "../../mod.ts";
import { gpuTest } from "../support/render/gpu.ts";
import { colorAt, find } from "../support/render/pixels.ts";

const [RED, GREEN] = [0xff0000, 0x00ff00];
const layout = { width: 1, height: 1, sprites: { first: 0, blink: [0, 1] } };

gpuTest("a named animation loops, or stops at its last frame, headless", async () => {
  const sheet = pngSheet(
    encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(255, 0, 0, 0, 255, 0) }),
    layout,
  );
  for (
    const [last, expected] of [[0, [RED, GREEN, RED, GREEN]], [1, [
      RED,
      GREEN,
      GREEN,
      GREEN,
    ]]] as const
  ) {
    const run = simulate(defineGame({
      name: "t",
      field: { width: 1, height: 1 },
      sprites: [sheet],
      setup: (world) => void world.spawn(Position(), Sprite("first")),
      systems: [
        (world) => animate(world, world.only(Sprite), "blink", { every: 3, last }),
        animation,
      ],
    }));
    const colors = [];
    for (let i = 0; i < 4; i++) {
      colors.push(colorAt(await run.step(i ? 3 : 1).pixels({ scale: 1 }), 0, 0));
    }
    assert.deepEqual(colors, expected);
  }
});

gpuTest("a following camera centres its entity, and stops at the field's ends", async () => {
  const columns = [];
  for (const x of [1, 50, 99]) {
    const game = defineGame({
      name: "t",
      field: { width: 100, height: 1 },
      systems: [],
      setup: (world) => void world.spawn(Position.at(x, 0), Sprite("square", { tint: RED })),
      camera: (world, frame) => follow(world, frame, world.only(Sprite), { width: 9, height: 1 }),
    });
    columns.push(find(await simulate(game).pixels({ scale: 1 }), RED).box![0]);
  }
  assert.deepEqual(columns, [1, 4, 8]);
});
