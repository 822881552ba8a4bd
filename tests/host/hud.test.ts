import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { showHovered, spotAt } from "../../src/host/input/hotspots.ts";
import { pointFor } from "../../src/host/input/margin.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";
import { controlsOf } from "../../src/shell/cabinet/control_names.ts";
import { createWording } from "../../src/shell/cabinet/wording.ts";

const base = { name: "hud", field: { width: 10, height: 10 }, systems: [] };
const actions = { ...q.arrows, ...q.menuActions };

async function stageOf(game: q.Game) {
  const { world } = q.simulate(game);
  return { world, stage: new Stage(game, world, {}, await Atlas.load(game.sprites)) };
}

Deno.test("the last hotspot is on top, for one frame, within the picture and under a menu", async () => {
  let shown = true, hovers: boolean[] = [];
  const { world, stage } = await stageOf(q.defineGame({
    ...base,
    actions,
    draw: (_, pen) => void q.hotspot(pen, { x: -5, y: 0, width: 15, height: 1 }, "left"),
    hud(world, pen) {
      const rects = shown ? [0, 1].map((x) => ({ x, y: 0, width: 2, height: 1 })) : [];
      hovers = rects.map((rect) => q.hotspot(pen, rect, "up"));
      q.drawMenu(world, pen);
    },
  }));
  const frame = () => stage.compose({ width: 360, height: 320 }, 1);
  const hits = () => [10, 30, 70, 200].map((x) => spotAt(frame(), { x, y: 1 }));
  assert.deepEqual(hits().map((hit) => hit?.x), [undefined, 0, 1, -5]);
  assert.deepEqual([0, 1].map(() => showHovered(frame(), [hits()[2]!])), [true, false]);
  assert.deepEqual(hovers, [false, true]);
  q.openMenu(world, { items: ["Axe"] });
  assert.equal(hits()[1]?.action, "left");
  q.closeMenu(world);
  shown = false;
  assert.equal(hits()[1]?.action, "left");
});

Deno.test("no press reaches a cell that the margin hides, and a paddle is still moved from it", () => {
  const shown = { x: 2, y: 0, width: 5, height: 10 };
  const kinds: q.Action[] = [
    { pointer: "tap", space: "field" },
    { pointer: "tap" },
    { pointer: "drag" },
    { pointer: "hover" },
    { pointer: "tap", space: "screen" },
  ];
  const xs = (x: number, y: number) =>
    kinds.map((action) => pointFor(action, { x, y }, shown, base.field)?.x);
  assert.deepEqual(xs(1, 5), [undefined, 2, 2, 1, 1]);
  assert.deepEqual(xs(9, 5), [undefined, 6.9375, 6.9375, 9, 9]);
  for (const [x, y] of [[3, 5], [3, 12], [-1, 5]]) assert.deepEqual(xs(x, y), [x, x, x, x, x]);
});

Deno.test("a camera that fills leaves no margin, and shows what was asked, on any canvas", async () => {
  const { stage } = await stageOf(q.defineGame({
    ...base,
    setup: (world) => void world.spawn(q.Position.at(5, 5)),
    camera: (world, frame) =>
      q.follow(world, frame, world.only(q.Position), { width: 12, height: 9, fill: true }),
  }));
  const random = q.createRandom(1);
  for (let i = 0; i < 2000; i++) {
    const size = { width: random.range(20, 3000), height: random.range(20, 3000) };
    const { viewport, area } = stage.compose(size, 1).hud.projection;
    assert.deepEqual(viewport, { x: 0, y: 0, ...size });
    const spare = Math.min(area.width / 12, area.height / 9);
    assert.ok(spare > 0.999 && spare < 1.3, `${spare}`);
  }
  assert.deepEqual([stage.naturalCamera().width, stage.naturalCamera().height], [12, 12]);
});

Deno.test("the help names a control once, and says what a menu's keys are for", () => {
  const tap = { pointer: "tap" } as const;
  const game = q.defineGame({ ...base, actions: { ...q.menuActions, build: tap, walk: tap } });
  assert.deepEqual(controlsOf({ game }, createWording()), [
    ["Enter / Space", "choose in a menu"],
    ["X", "leave a menu"],
    ["Click / tap", "build, walk"],
  ]);
});
