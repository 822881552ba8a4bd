import assert from "node:assert/strict";
import { createRandom, defineGame, resume, simulate, TILE_FLIP, tileLayers } from "../../mod.ts";

Deno.test("three layers of a million varied tiles fit a save, and open whole", () => {
  const random = createRandom(1), names = ["a", "b", "c"];
  const tiles = new Int32Array(1e6).map(() =>
    random.range(1, 30_000) + random.range(0, 7) * TILE_FLIP.x
  );
  const game = defineGame({
    name: "million",
    field: { width: 1000, height: 1000 },
    systems: [(world) => {
      const layers = tileLayers(world);
      if (world.tick === 1) names.forEach((name) => layers.add(name, { tiles }));
      layers.get("b").put({ x: world.tick, y: world.tick }, 0);
    }],
  });
  const run = simulate(game).step(600), text = run.save(), { world } = resume(game, text);
  assert.ok(text.length < 10e6, `${text.length}`);
  assert.equal(world.hash(), run.world.hash());
  const layer = tileLayers(world).get("b");
  const wrong = tiles.findIndex((tile, i) => {
    const cell = { x: i % 1000, y: Math.floor(i / 1000) };
    const dug = cell.x === cell.y && cell.x >= 1 && cell.x <= 600;
    return layer.at(cell) + layer.flipsAt(cell) !== (dug ? 0 : tile);
  });
  assert.equal(wrong, -1);
});
