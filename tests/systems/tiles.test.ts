import assert from "node:assert/strict";
import {
  checksum,
  createRandom,
  defineCache,
  defineGame,
  defineGrid,
  drawTiles,
  type LayerLook,
  Position,
  type Random,
  replay,
  resume,
  simulate,
  Sprite,
  TILE_FLIP,
  tileLayers,
  World,
} from "../../mod.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";
import { SnapshotTally } from "../../src/time/snapshot_tally.ts";
import { tileReader } from "../../systems/tiles/reader.ts";

const field = { width: 8, height: 4 };
const NAMES = ["a", "b c", "Größe\n"];

/** By layer: its bounds, and its tiles by place. */
type Model = Record<string, { bounds: object; tiles: Record<string, number> }>;

/** Makes one random change to the world, and the same to the model. */
function change(world: World, random: Random, model: Model) {
  const layers = tileLayers(world), name = random.pick(NAMES), roll = random.float();
  const anyTile = () =>
    random.pick([0, 0, 1, 7, 600, 0xffffff]) + random.pick([0, 0, 3, 4, 7]) * TILE_FLIP.x;
  if (roll < 0.05) {
    delete model[name];
    return layers.remove(name);
  }
  if (roll < 0.1 || !layers.has(name)) {
    const bounds = { x: random.range(-50, 20), y: random.range(-40, 20), width: 50, height: 36 };
    layers.add(name, bounds);
    model[name] = { bounds, tiles: {} };
  }
  const layer = layers.get(name), { bounds } = layer;
  const [width, height] = roll < 0.5 ? [1, 1] : [random.range(0, 40), random.range(0, 12)];
  const x = bounds.x + random.range(0, 50 - width), y = bounds.y + random.range(0, 36 - height);
  const one = anyTile(), list = Array.from({ length: width * height }, anyTile);
  if (roll < 0.5) layer.put({ x: x + 0.5, y }, one);
  else if (roll < 0.8) layer.fill({ x, y, width, height }, one);
  else layer.load({ x, y, width, height }, list);
  list.forEach((listed, i) => {
    const key = `${x + i % width},${y + Math.floor(i / width)}`, tile = roll < 0.8 ? one : listed;
    if (tile % TILE_FLIP.x) (model[name] ??= { bounds, tiles: {} }).tiles[key] = tile;
    else delete model[name]?.tiles[key];
  });
}

function read(world: World): Model {
  return Object.fromEntries(
    tileLayers(world).names.map((name) => {
      const layer = tileLayers(world).get(name), tiles: Record<string, number> = {};
      for (const cell of layer.cells(1, 7, 600, 0xffffff)) {
        tiles[`${cell.x},${cell.y}`] = layer.at(cell) + layer.flipsAt(cell);
      }
      return [name, { bounds: layer.bounds, tiles }];
    }),
  );
}

Deno.test("tile layers agree with a plain model, through snapshots and restores", () => {
  for (let seed = 0; seed < 4; seed++) {
    const world = new World({ field }), other = new World({ field }), random = createRandom(seed);
    let model: Model = {};
    const note = () => ({
      sums: [world.hash(), checksum(world)],
      snapshot: world.snapshot(),
      model: structuredClone(model),
    });
    const kept = [note()];
    for (let turn = 0; turn < 60; turn++) {
      for (let i = random.range(0, 3); i > 0; i--) change(world, random, model);
      if (random.float() < 0.4) kept.push(note());
      if (random.float() < 0.3) {
        const back = random.pick(kept);
        for (const each of [world, other]) {
          each.restore(back.snapshot);
          assert.deepEqual([each.hash(), checksum(each)], back.sums);
        }
        model = structuredClone(back.model);
        assert.deepEqual(read(other), model);
      }
      if (turn % 2) assert.deepEqual(read(world), model);
    }
  }
});

Deno.test("tiles are right after a seek, a replay, a save and a restart", () => {
  const game = defineGame({
    name: "digger",
    field,
    systems: [(world) => change(world, world.random, {})],
  });
  const run = simulate(game).step(40), early = read(run.world), hash = run.world.hash();
  const late = read(run.step(260).world), text = run.save();
  assert.notDeepEqual(early, late);
  assert.deepEqual(read(replay(game, text).world), late);
  const resumed = resume(game, text);
  assert.deepEqual(read(resumed.world), late);
  assert.equal(checksum(resumed.step(20).world), checksum(run.step(20).world));
  assert.deepEqual(read(resume(game, resumed.save()).world), read(run.world));
  assert.deepEqual([read(resumed.seek(40).world), resumed.world.hash()], [early, hash]);
  assert.deepEqual(read(run.reset().world), {});
});

Deno.test("the hash tells every tile, flip and layer apart, and not how they came to be", () => {
  const hashes = new Set<string>(), { x, diagonal } = TILE_FLIP;
  const build = (name: string, ...puts: number[][]) => {
    const world = new World({ field }), layers = tileLayers(world);
    for (const each of ["a", "b"]) layers.add(each, { width: 99, height: 99 });
    for (const [x, y, tile] of puts) layers.get(name).put({ x, y }, tile);
    return world.hash() + checksum(world);
  };
  for (const name of ["a", "b"]) {
    for (const [u, v] of [[0, 0], [1, 0], [0, 1], [32, 0], [0, 32]]) {
      for (const tile of [1, 2, 1 + x, 1 + diagonal]) hashes.add(build(name, [u, v, tile]));
    }
  }
  hashes.add(build("a", [0, 0, 1], [1, 0, 2])).add(build("a", [0, 0, 2], [1, 0, 1]));
  assert.equal(hashes.size, 42);
  assert.equal(build("a", [70, 0, 5], [0, 0, 1], [70, 0, 0]), build("a", [0, 0, 1]));

  const world = new World({ field }), before = [world.hash(), checksum(world)];
  assert.deepEqual(tileLayers(world).names, []);
  assert.deepEqual([world.hash(), checksum(world)], before);
});

Deno.test("snapshots share the chunks that did not change, and are counted so", () => {
  const world = new World({ field: { width: 320, height: 320 } }), random = createRandom(1);
  const tiles = Array.from({ length: 320 * 320 }, () => random.range(1, 500));
  const empty = world.snapshot(), layer = tileLayers(world).add("a", { tiles });
  const full = world.snapshot(), whole = new SnapshotTally(empty), more = new SnapshotTally(full);
  whole.add(full);
  assert.ok(whole.bytes > tiles.length * 2, `${whole.bytes}`);
  const later = Array.from({ length: 10 }, (_, i) => {
    layer.put({ x: i * 32, y: 0 }, 501);
    return world.snapshot();
  });
  for (const snapshot of later) more.add(snapshot);
  assert.ok(more.bytes > 10 * 2048 && more.bytes < 10 * 12_000, `${more.bytes}`);
  for (const snapshot of later) more.remove(snapshot);
  assert.equal(more.bytes, 0);

  const reader = tileReader(world, "a")!, untouched = reader.chunk(3, 3);
  world.restore(full);
  assert.equal(tileReader(world, "a")!.chunk(3, 3), untouched);
  assert.equal(reader.at(32, 0), tiles[32]);
});

Deno.test("a cache follows the tiles, and must list them", () => {
  const world = new World({ field });
  let builds = 0;
  const count = (world: World) => (builds++, tileLayers(world).get("a").cells(1).length);
  const coins = defineCache([tileLayers], count), layer = tileLayers(world).add("a");
  const start = world.snapshot();
  layer.fill({ x: 0, y: 0, width: 3, height: 2 }, 1);
  assert.deepEqual([coins(world), coins(world), builds], [6, 6, 1]);
  const other = new World({ field });
  other.restore(world.snapshot());
  assert.deepEqual([coins(world), builds, coins(other)], [6, 1, 6]);
  world.restore(start);
  assert.equal(coins(world), 0);
  assert.throws(() => defineCache([Position], count)(world), /A cache uses TileLayers/);
});

Deno.test("a tile of another size is found by a point of the field", () => {
  const layer = tileLayers(new World({ field })).add("a", { tileWidth: 0.1, tileHeight: 1.5 });
  assert.deepEqual(layer.bounds, { x: 0, y: 0, width: 80, height: 3 });
  assert.deepEqual(layer.cellAt({ x: 0.3, y: 2.9 }), { x: 3, y: 1 });
  assert.deepEqual(layer.cellAt({ x: -0.01, y: 3 }), { x: -1, y: 2 });
});

Deno.test("bad tiles, places and sizes are refused, and change nothing", () => {
  const world = new World({ field }), layers = tileLayers(world);
  const layer = layers.add("a").put({ x: 1, y: 1 }, 3), before = checksum(world);
  const huge = layers.add("huge", { width: 80_000, height: 80_000 }), { bounds } = huge;
  assert.throws(() => huge.fill(bounds, 1), /at most 32768 chunks/);
  layers.remove("huge");
  const slips: [() => unknown, RegExp][] = [
    [() => huge.at({ x: 0, y: 0 }), /Unknown tile layer "huge"/],
    [() => layer.put({ x: 8, y: 0 }, 1), /outside tile layer "a", which is 8 by 4/],
    [() => layer.put({ x: NaN, y: 0 }, 1), /outside/],
    [() => layer.put({ x: 0, y: 0 }, -1), /whole number/],
    [() => layer.put({ x: 0, y: 0 }, 1.5), /whole number/],
    [() => layer.fill({ x: 4, y: 0, width: 5, height: 1 }, 1), /outside/],
    [() => layer.load({ x: 0, y: 0, width: 2, height: 1 }, [1, NaN]), /not NaN/],
    [() => layers.add("a", { tiles: [1, 2] }), /list of 32 numbers, not of 2/],
    [() => layers.add("a", { width: 90_001 }), /width of tiles in "a"/],
    [() => layers.add("a", { width: 50_000, tileWidth: 2 }), /within ±90000/],
    [() => layers.add("a", { tileHeight: 0 }), /cells across/],
  ];
  for (const [slip, message] of slips) assert.throws(slip, message);
  assert.equal(checksum(world), before);
  assert.equal(layer.at({ x: 99, y: 0 }), 0);
});

Deno.test("a save whose chunks were changed behind the hash is refused", () => {
  const options = {
    name: "edited",
    field,
    systems: [],
    setup: (world: World) => void tileLayers(world).add("a").put({ x: 0, y: 0 }, 1),
  };
  const text = simulate(defineGame(options)).step().save();
  for (const texts of [[], ["0 0 1! a"], ["0 0 10*o? other"]]) {
    const game = defineGame({
      ...options,
      migrate: ({ singletons }) => void (singletons.TileChunks.texts = texts),
    });
    assert.throws(() => tileLayers(resume(game, text).world).names, /saved tiles are damaged/);
  }
});

Deno.test("a grid reads as tiles, and both show in a run's text", () => {
  const Maze = defineGrid("TextMaze", [".", "#"]);
  const run = simulate(defineGame({
    name: "text",
    field: { width: 4, height: 2 },
    systems: [],
    glyphs: { wall: "#" },
    tiles: drawTiles([
      { source: "roof", tileset: { 2: "disc" }, layer: 1 },
      { source: Maze, tileset: { "#": "wall" } },
    ]),
    setup(world) {
      Maze(world).load("##.\n###");
      tileLayers(world).add("roof").put({ x: 1, y: 1 }, 2).put({ x: 3, y: 0 }, 1);
      world.spawn(Position.at(0, 1), Sprite("hero", { width: 2 }));
    },
  }));
  assert.equal(run.text(), "##..\nhd#.");
  const start = run.world.snapshot(), at = (x: number) => tileReader(run.world, Maze)!.at(x, 0);
  Maze(run.world).put({ x: 2, y: 0 }, "#");
  assert.deepEqual([-1, 0, 2, 3].map(at), [0, 1, 1, 0]);
  run.world.restore(start);
  assert.equal(at(2), 0);
});

async function staged(looks: LayerLook[], side = 400) {
  const camera = { x: 100, y: 100, width: 32, height: 18 };
  const game = defineGame({
    name: "staged",
    field: { width: side, height: side },
    systems: [],
    camera: () => camera,
    tiles: drawTiles(looks),
    setup(world) {
      tileLayers(world).add("a").fill({ x: 0, y: 0, width: 400, height: 400 }, 1);
    },
  });
  const { world } = simulate(game),
    stage = new Stage(game, world, {}, await Atlas.load(game.sprites));
  return {
    world,
    camera,
    tables: () => stage.compose({ width: 512, height: 288 }, 1).field.tables,
  };
}

Deno.test("only the tiles near the view are quads, and only what changes is sent again", async () => {
  const { world, camera, tables } = await staged([{ source: "a", tileset: ["", "wall", "coin"] }]);
  const [table] = tables();
  const stalePages = () => {
    assert.equal(tables()[0], table);
    const count = table.stale.filter(Boolean).length;
    table.stale.fill(0);
    return count;
  };
  assert.ok(table.ids.length <= 64 * 48 && stalePages() > 0);
  camera.x += 3.3;
  tileLayers(world).get("a").put({ x: 300, y: 300 }, 2);
  assert.equal(stalePages(), 0);
  tileLayers(world).get("a").put({ x: 110, y: 110 }, 2);
  assert.equal(stalePages(), 1);
  camera.x += 12;
  assert.equal(stalePages(), 3);

  const all = [...table.ids], cells = [{ x: 120, y: 101 }, { x: 140, y: 115 }];
  for (const cell of cells) tileLayers(world).get("a").put(cell, 0);
  const left = new Set(tables()[0].ids);
  const gone = all.filter((id) => !left.has(id))
    .map((id) => ({ x: table.x[id] / 7200, y: table.y[id] / 7200 }));
  assert.deepEqual([left.size, gone.sort((a, b) => a.x - b.x)], [all.length - 2, cells]);
  for (const cell of cells) tileLayers(world).get("a").put(cell, 2);
  assert.deepEqual([...tables()[0].ids], all);
});

Deno.test("a slip in a look is named when it is drawn", async () => {
  const slips: [unknown, RegExp][] = [
    [{ source: "a", tileset: { 1: "wal" } }, /Unknown sprite "wal"/],
    [{ source: "a", tileset: { 1: { sprite: [] } } }, /Tile 1 needs a sprite's name/],
    [{ source: "a", tileset: { 1: { sprite: "wall", width: 0 } } }, /size above 0/],
    [{ source: "a" }, /A tileset lists/],
    [{ source: "a", tileset: {}, order: "up" }, /Unknown order/],
    [{ source: "a", tileset: {}, offsetX: NaN }, /finite offset/],
    [{ source: "a", tileset: {}, tint: "red" }, /a tint such as/],
    [{ name: "a" }, /needs a source, an image or decor/],
    [{ image: "wall" }, /needs a width and height/],
    [{ image: "wall", width: 0.001, height: 0.001, repeatX: true, repeatY: true }, /at most/],
    [{ decor: [{ tile: 1, x: 0 }], tileset: {} }, /Decor tile 0/],
  ];
  for (const [look, message] of slips) {
    assert.throws((await staged([look as LayerLook])).tables, message);
  }
  assert.throws(
    () => defineGame({ name: "x", field, systems: [], tiles: [] as never }),
    /drawTiles/,
  );
});
