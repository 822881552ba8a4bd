import assert from "node:assert/strict";
import * as q from "../../mod.ts";
import { solids } from "../../systems/tiles/solid_hook.ts";

const Level = q.defineGrid("Level", [".", "#", "-", "_", "~"]);
const SLAB = { x: 0, y: 0.5, width: 1, height: 0.5 };

function worldOf(text: string, wrap = false) {
  const rows = text.trim().split(/\s+/);
  const world = new q.World({ field: { width: rows[0].length, height: rows.length, wrap } });
  Level(world).load(rows.join("\n"));
  q.setSolid(world, Level, [
    { solid: ["#"], oneWay: ["-"], boxes: { _: [SLAB] } },
    { solid: ["~"], layer: 2 },
  ]);
  return world;
}

type Response = "pass" | "stop" | "slide" | "bounce";

/** With `crowd`, it has 40 companions that pass through it, so the other solver moves it. */
function spawn(world: q.World, x: number, y: number, response: Response, crowd: boolean, size = 1) {
  const body = q.Body({ response, width: size, height: size, layer: 4, mask: 1 });
  for (let i = crowd ? 40 : 0; i > 0; i--) {
    const { width, height } = world.field;
    const net = q.Body({ response: "pass", width, height, layer: 8, mask: 4 });
    world.spawn(q.Position(), q.Velocity(), net);
  }
  return world.spawn(q.Position.at(x, y), body);
}

/** Moves a body at one speed for some ticks, and gives its place. */
function move(world: q.World, body: q.Entity, x: number, y: number, ticks = 1) {
  for (; ticks > 0; ticks--) {
    world.add(body, q.Velocity.of(x, y));
    world.step([q.sweep]);
  }
  return Object.values(world.get(body, q.Position));
}

const cellsMet = (world: q.World) =>
  world.events(q.TileContact).map((
    { column, row, normalX, normalY },
  ) => [column, row, normalX, normalY]);

for (const crowd of [false, true]) {
  const test = (name: string, run: () => void) =>
    Deno.test(name + (crowd ? ", in a crowd" : ""), run);

  test("a body slides over the seams of a floor and of a wall, even when sunk in", () => {
    for (const sunk of [0, 0.25]) {
      const world = worldOf(".......## .......## .......## .......## ######### #########");
      const hero = spawn(world, 0, 3 + sunk, "slide", crowd);
      assert.deepEqual(move(world, hero, 0.5, 0.5, 8), [4, 3 + sunk]);
      assert.ok(q.isGrounded(world, hero));
      assert.deepEqual(move(world, hero, 3, 0.5), [6, 3 + sunk]);
      world.set(hero, q.Position, { x: 6 + sunk, y: 0 });
      assert.deepEqual(move(world, hero, 0.5, 0.5, 5), [6 + sunk, 2.5]);
      assert.deepEqual(move(world, hero, 0.5, 2), [6 + sunk, 3]);
    }
  });

  test("a bounce off two tiles reverses once, and names both", () => {
    const world = worldOf("#### .... .... ...."), ball = spawn(world, 1.5, 2, "bounce", crowd);
    assert.deepEqual(move(world, ball, 0, -1.5), [1.5, 1.5]);
    assert.deepEqual(world.get(ball, q.Velocity), { x: 0, y: 1.5 });
    const hit = { entity: ball, normalX: 0, normalY: 1, x: 1.5, y: 1 };
    assert.deepEqual(
      world.events(q.TileContact),
      [1, 2].map((column) => ({ ...hit, layer: "Level", column, row: 0 })),
    );
    assert.deepEqual(world.events(q.Contact), [1, 2].map(() => ({ ...hit, other: q.NO_ENTITY })));
  });

  test("a one-way tile is met only from above", () => {
    const world = worldOf("... ... .-. ... ..."), hero = spawn(world, 1, 3, "slide", crowd);
    assert.deepEqual(move(world, hero, 0, -1.5), [1, 1.5]);
    assert.equal(q.isGrounded(world, hero), false);
    move(world, hero, 0, -1.5);
    assert.deepEqual(move(world, hero, 0, 4), [1, 1]);
    assert.ok(q.isGrounded(world, hero));
    Level(world).put({ x: 1, y: 2 }, ".");
    assert.deepEqual(move(world, hero, 0, 1), [1, 2]);
  });

  test("tiles that turn solid on a body neither trap it, fling it nor drop it through the floor", () => {
    const random = q.createRandom(1);
    for (let round = 0; round < (crowd ? 6 : 40); round++) {
      const world = worldOf("....... ....... ....... ....... ....... #######");
      const size = random.pick([0.5, 1]), x = random.range(8, 16) / 4;
      const start = [x, 5 - size - random.pick([0, 0, 0.25, 1.5])];
      const hero = spawn(world, x, start[1], "slide", crowd, size);
      for (let i = 0; i < 9; i++) Level(world).put({ x: 2 + i % 3, y: 2 + Math.floor(i / 3) }, "#");
      assert.deepEqual(move(world, hero, 0, 0), start);
      const ends = q.DIRECTIONS.map((way) => {
        world.set(hero, q.Position, { x, y: start[1] });
        move(world, hero, q.OFFSETS[way].x / 2, q.OFFSETS[way].y / 2, 7);
        return { ...world.get(hero, q.Position), width: size, height: size };
      });
      assert.ok(ends.some((end) => !q.solidAt(world, end)), `trapped at ${start}`);
      assert.ok(ends.every(({ y }) => y + size <= 5), `in the floor from ${start}`);
    }
  });

  test("a body with no surface near moves through the rock, and not through the next wall", () => {
    const world = new q.World({ field: { width: 200, height: 60 } });
    q.tileLayers(world).add("rock").fill({ x: 0, y: 0, width: 60, height: 60 }, 1)
      .fill({ x: 100, y: 0, width: 1, height: 60 }, 1);
    q.setSolid(world, "rock");
    assert.deepEqual(move(world, spawn(world, 30, 30, "slide", crowd), 150, 0, 5), [99, 30]);
  });

  test("a lift pushes a stack against a ceiling of tiles, and none enters it", () => {
    const world = worldOf("### ... ... ... ... ... ..."), body = { response: "slide" } as const;
    spawn(world, 0, 6, "pass", crowd);
    const crates = [3, 4].map((y) =>
      world.spawn(q.Position.at(1, y), q.Velocity(), q.Body({ ...body, layer: 5 }))
    );
    const lift = world.spawn(q.Position.at(1, 5), q.Body({ response: "pass", mask: 0 }));
    move(world, lift, 0, -2.5);
    assert.deepEqual(crates.map((crate) => world.get(crate, q.Position).y), [1, 2]);
  });

  test("a passing body reports each tile once, across a joined edge too", () => {
    const world = worldOf("#_.. ....", true), ghost = spawn(world, 2.5, 0.5, "pass", crowd, 0.25);
    assert.deepEqual(move(world, ghost, 9, 0), [3.5, 0.5]);
    assert.deepEqual(cellsMet(world), [[0, 0, -1, 0], [1, 0, -1, 0]]);
  });
}

Deno.test("a bullet and a ray read only the cells along their path, up to what they hit", () => {
  const world = new q.World({ field: { width: 80_000, height: 80_000 } });
  q.tileLayers(world).add("walls").put({ x: 1000, y: 1000 }, 7);
  q.setSolid(world, "walls", { boxes: { 7: [{ x: 0.5, y: 0, width: 0.001, height: 1 }] } });
  const [layer] = solids.of!(world)!.cells.layers, { shapeAt } = layer;
  let reads = 0;
  layer.shapeAt = (column, row) => (reads++, shapeAt.call(layer, column, row));
  assert.deepEqual(move(world, spawn(world, 0, 0, "stop", false, 0.25), 4000, 4000), [
    1000.25,
    1000.25,
  ]);
  assert.deepEqual(q.raycast(world, { x: 0, y: 0 }, { x: 9000, y: 9000 }, 1)?.tile, {
    layer: "walls",
    column: 1000,
    row: 1000,
  });
  assert.ok(reads > 2000 && reads < 15_000, `${reads}`);
});

Deno.test("solidAt follows boxes, flips, offsets, tile sizes and masks", () => {
  const world = new q.World({ field: { width: 8, height: 8 } }), { x, y, diagonal } = q.TILE_FLIP;
  const layer = q.tileLayers(world).add("a", { x: -1, tileWidth: 2, tileHeight: 2 });
  const tall = { x: 0, y: -1, width: 0.25, height: 1.5 };
  q.setSolid(world, "a", { boxes: { 1: [tall], [1 + y]: [] }, layer: 2, offsetX: 1 });
  const covered = (tile: number) => {
    layer.put({ x: 1, y: 1 }, tile);
    const points = Array.from({ length: 256 }, (_, i) => ({ x: i % 16 / 2, y: (i >> 4) / 2 }));
    const solid = points.filter((point) => q.solidAt(world, point));
    return solid.length ? [solid[0], solid.at(-1)!].flatMap(Object.values) : [];
  };
  assert.deepEqual(covered(1 + x), [4.5, 0, 4.5, 2.5]);
  assert.deepEqual(covered(1 + diagonal + x), [4, 2, 6.5, 2]);
  assert.deepEqual(covered(1 + y), []);
  assert.deepEqual(covered(1), [3, 0, 3, 2.5]);
  const all = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };
  assert.deepEqual(q.solidAt(world, all), { layer: "a", column: 1, row: 1 });
  assert.equal(q.solidAt(world, all, 1), undefined);
  assert.equal(q.solidAt(world, { x: 0, y: 0, width: 3, height: 8 }), undefined);
  q.tileLayers(world).remove("a");
  assert.equal(q.solidAt(world, all), undefined);
});

Deno.test("tiles that are no whole number of units across leave no crack", () => {
  const world = new q.World({ field: { width: 4, height: 1 } });
  q.tileLayers(world).add("a", { tileWidth: 8 / 17, tiles: new Array(9).fill(1) });
  q.setSolid(world, "a");
  for (let column = 1; column < 8; column++) {
    const edge = Math.round(column * 8 / 17 * 7200);
    const at = (units: number) => q.solidAt(world, { x: units / 7200, y: 0 })?.column;
    assert.deepEqual([at(edge - 1), at(edge)], [column - 1, column]);
  }
});

Deno.test("push stops at solid tiles, by the mask of what moves, and names the tile", () => {
  const world = worldOf("...# -~_. ...."), hero = world.spawn(q.Position.at(0, 0));
  const crate = world.spawn(q.Position.at(1, 0), q.Tile({ pushable: true }));
  const step = (direction: q.Direction) => {
    world.step([(world) => world.emit(q.Step, { entity: hero, direction }), q.push]);
    assert.equal(world.events(q.Blocked).length, world.events(q.TileBlocked).length);
    return world.events(q.TileBlocked).map(({ column, row }) => `${column},${row}`).join();
  };
  assert.deepEqual((["down", "right", "right", "down"] as const).map(step), [
    "0,1",
    "",
    "3,0",
    "1,1",
  ]);
  assert.deepEqual(world.get(crate, q.Position), { x: 2, y: 0 });
  world.add(hero, q.Body({ mask: 1 }));
  assert.deepEqual((["down", "right", "left"] as const).map(step), ["", "2,1", ""]);
});

Deno.test("routes go round solid tiles, and free cells avoid them", () => {
  const world = worldOf(".... -~_. ....");
  const route = (x: number, from: number, mask = q.ALL_LAYERS) =>
    q.findRoute(
      world,
      { x, y: from },
      (cell) => cell.x === x && cell.y === 2 - from,
      () => true,
      mask,
    );
  assert.deepEqual(route(0, 2), ["up", "up"]);
  assert.equal(route(0, 0)?.length, 8);
  assert.deepEqual(route(1, 0, 1), ["down", "down"]);
  const area = { x: 0, y: 1, width: 4, height: 1 };
  for (let i = 0; i < 20; i++) assert.deepEqual(q.randomFreeCell(world, { area }), { x: 3, y: 1 });
  Level(world).put({ x: 3, y: 1 }, "#");
  assert.equal(route(0, 0), undefined);
  assert.equal(q.randomFreeCell(world, { area }), undefined);
});

Deno.test("what is solid is in the hash, and follows a seek and a resumed save", () => {
  const game = q.defineGame({
    name: "trapdoor",
    field: { width: 3, height: 9 },
    setup(world) {
      q.tileLayers(world).add("floor").put({ x: 1, y: 3 }, 1);
      q.setSolid(world, "floor");
      Level(world).clear().put({ x: 1, y: 7 }, "#");
      q.setSolid(world, Level);
      world.spawn(q.Position.at(1, 0), q.Velocity(), q.Body({ response: "slide" }));
    },
    systems: [(world) => {
      if (world.tick === 5) q.setSolid(world, "floor", []);
      world.set(world.only(q.Body), q.Velocity, { y: 1 });
    }, q.sweep],
  });
  const heightOf = ({ world }: { world: q.World }) => world.get(world.only(q.Body), q.Position).y;
  const run = q.simulate(game).step(3), resumed = q.resume(game, run.save());
  assert.deepEqual(cellsMet(resumed.world), [[1, 3, 0, -1]]);
  assert.deepEqual([heightOf(resumed.step()), heightOf(resumed.step(8))], [2, 6]);
  assert.equal(run.step(9).world.hash(), resumed.world.hash());
  assert.ok(q.solidAt(run.seek(4).world, { x: 1, y: 3 }));

  const world = worldOf("#"),
    hashWith = (tiles: q.SolidOptions) => (q.setSolid(world, Level, tiles), world.hash());
  assert.equal(hashWith({ solid: ["#", "~"] }), hashWith({ layer: 1, solid: ["~", "#", "#"] }));
  assert.notEqual(hashWith({ solid: ["#"] }), hashWith({ oneWay: ["#"] }));
});

Deno.test("a cache that meets solid tiles lists them, and one in a world with none need not", () => {
  const look = (world: q.World) => q.raycast(world, { x: 0.5, y: 0.5 }, { x: 3, y: 0.5 })?.x;
  const old = q.defineCache([q.Position, q.Body], look), world = worldOf("..#");
  assert.equal(old(new q.World({ field: { width: 3, height: 1 } })), undefined);
  assert.throws(() => old(world), /uses TileSolids: list it/);
  const reach = q.defineCache([q.Position, q.Body, q.TileSolids, Level], look);
  assert.equal(reach(world), 2);
  Level(world).put({ x: 1, y: 0 }, "#");
  assert.equal(reach(world), 1);
  q.setSolid(world, Level, []);
  assert.equal(reach(world), undefined);
});

Deno.test("bad solid tiles are refused by name, and change nothing", () => {
  const world = worldOf("#");
  q.tileLayers(world).add("walls");
  const hash = world.hash();
  const refused: [unknown, unknown, RegExp][] = [
    ["wals", {}, /Unknown tile layer "wals": use walls/],
    [7, {}, /a tile layer's name or a grid, not 7/],
    [Level, { solid: ["x"] }, /Unknown Level letter "x"/],
    ["walls", [1, 2], /given as \{ solid: \[...\] \}, not 1/],
    ["walls", { solids: [1] }, /Unknown option "solids"/],
    ["walls", { solid: [0] }, /solid tile of "walls" must be a whole number from 1/],
    ["walls", { oneWay: 3 }, /oneWay tiles of "walls" must be a list/],
    ["walls", { boxes: { 2: [{ ...SLAB, width: 0 }] } }, /boxes of tile 2 of "walls"/],
    ["walls", { boxes: { 2: [{ ...SLAB, height: 32 }] } }, /within 16/],
    ["walls", { layer: -1 }, /collision layer of "walls"/],
    ["walls", { offsetY: NaN }, /offset of "walls"/],
  ];
  for (const [source, tiles, message] of refused) {
    assert.throws(() => q.setSolid(world, source as never, tiles as never), message);
  }
  assert.throws(() => q.solidAt(world, { x: NaN, y: 0 }), /finite place/);
  assert.equal(world.hash(), hash);
  world.set(q.TileSolids as q.Singleton, { rules: ["{}"] });
  assert.throws(() => world.step([q.sweep]), /saved solid tiles are damaged/);
});
