import assert from "node:assert/strict";
import {
  cellOf,
  defineGame,
  myopia,
  Position,
  segmentsOf,
  simulate,
  Sprite,
  Timer,
} from "@quadrille/core";
import { DIFFICULTIES, KINDS, SIGHT } from "../../../games/skline/settings.ts";
import { Effect } from "../../../games/skline/state.ts";
import { find } from "../../support/render/pixels.ts";
import { arrange } from "../../support/games/skline.ts";
import { dataTest, readJson } from "../../support/files/shared_data.ts";

// The reference counts cells from 1, and we from 0.
const fromOne = ({ x, y }: { x: number; y: number }) =>
  [x, y].map((n) => Math.round((n + 1) * 7200) / 7200);
const KEYS: Record<string, string> = { w: "up", a: "left", s: "down", d: "right" };

dataTest("SkLine matches every exact movement case", () => {
  const { cases } = readJson("skline/movement.json");
  assert.ok(cases.length > 30);
  for (
    const { map, start, velocity, direction, ticks, invincible, keys, tailLength, exact } of cases
  ) {
    const { run, world, head } = arrange({
      x: start[0] - 1,
      y: start[1] - 1,
      heading: direction,
      speed: velocity * 1000,
      tail: tailLength,
      difficulty: DIFFICULTIES.findIndex(({ width, height }) =>
        width === map[0] && height === map[1]
      ) + 1,
    });
    if (invincible) world.spawn(Effect({ kind: "invincibility" }), Timer.after(1000));
    const cells = [start];
    while (run.tick < ticks && run.status === "playing") {
      if (keys[run.tick + 1]) run.send(KEYS[keys[run.tick + 1]]);
      cells.push(fromOne(cellOf(run.step().world.get(head, Position))));
    }
    assert.deepEqual({
      cells,
      finalPos: fromOne(world.get(head, Position)),
      tail: segmentsOf(world, head).reverse().map((segment) =>
        fromOne(world.get(segment, Position))
      ),
      diesAtTick: run.status === "lost" ? run.tick : null,
    }, exact);
  }
});

dataTest("myopia matches every case, on pixels read back from the GPU", async () => {
  const { cases } = readJson("skline/myopia.json"), scale = 3;
  assert.ok(cases.length > 30);
  for (const { map: [width, height], sight, head, cells } of cases) {
    const places = [...new Set<string>(cells.map(({ cell }: { cell: number[] }) => cell.join()))];
    const tintOf = (cell: number[]) => 0x800000 + places.indexOf(cell.join());
    const picture = await simulate(defineGame({
      name: "myopia",
      field: { width, height },
      systems: [],
      setup(world) {
        for (const { cell } of cells) {
          world.spawn(
            Position.at(cell[0] - 1, cell[1] - 1),
            Sprite("square", { tint: tintOf(cell) }),
          );
        }
      },
      // The border is in view, to show that nothing is painted on it.
      camera: () => ({ x: -1, y: -1, width: width + 2, height: height + 2 }),
      passes: (
        world,
      ) => [
        myopia(world, {
          eye: { x: head[0] - 1, y: head[1] - 1 },
          sight: { width: sight[0], height: sight[1] },
        }),
      ],
    })).pixels({ scale });
    for (const { cell, screen } of cells) {
      const box = screen?.map((edge: number, i: number) =>
        i < 2 ? edge * scale : (edge + 1) * scale - 1
      ) ?? null;
      const count = box ? (box[2] - box[0] + 1) * (box[3] - box[1] + 1) : 0;
      assert.deepEqual(find(picture, tintOf(cell)), { box, count }, `head ${head}, cell ${cell}`);
    }
  }
});

dataTest("the five difficulties are those of the original's config", () => {
  const { diff_cfg: config } = readJson("skline/config.json");
  DIFFICULTIES.forEach((ours, i) => {
    const { map_size: [width, height], short_sight, init_velo, triggers } = config[i + 1];
    const weights = KINDS.map((kind) => Math.round(triggers.summon[kind] * 1000));
    assert.deepEqual([ours, Object.values(SIGHT)], [{
      width,
      height,
      speed: init_velo * 1000,
      weights,
    }, short_sight]);
  });
});
