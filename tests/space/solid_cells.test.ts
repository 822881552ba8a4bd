import assert from "node:assert/strict";
import * as q from "../../mod.ts";

const UNITS = 7200, SIDE = 12, { x: FLIP_X, y: FLIP_Y, diagonal: DIAGONAL } = q.TILE_FLIP;
const WHOLE = 1, LEDGE = 2, SLAB = 3, DECOR = 4;
const SLAB_BOX = { x: 0, y: 0.5, width: 0.75, height: 0.5 };
const RULES = { solid: [WHOLE], oneWay: [LEDGE], boxes: { [SLAB]: [SLAB_BOX] }, layer: 2 };

const overlap = (a: q.Rect, b: q.Rect) =>
  Math.min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y) >
    0.5 / UNITS;
const laps = (box: q.Rect) =>
  [0, SIDE].flatMap((x) => [0, SIDE].map((y) => ({ ...box, x: box.x - x, y: box.y - y })));

function boxOf(tile: number): q.Rect {
  let { x, y, width, height } = tile % FLIP_X === SLAB
    ? SLAB_BOX
    : { x: 0, y: 0, width: 1, height: 1 };
  if (tile & DIAGONAL) [x, y, width, height] = [y, x, height, width];
  if (tile & FLIP_X) x = 1 - x - width;
  if (tile & FLIP_Y) y = 1 - y - height;
  return { x, y, width, height };
}

/** Every fourth has a crowd. Places are mostly on a coarse grid, where faces and corners coincide. */
function randomScene(seed: number, buried = false) {
  const random = q.createRandom(seed), grain = random.pick([2, 4, 4, UNITS]);
  const length = (min: number, max: number) =>
    random.range(Math.ceil(min * grain), Math.floor(max * grain)) / grain;
  const size = random.pick([1, 1, 0.5, 1.5]), across = SIDE / size, crowd = seed % 4 === 0;
  const density = buried ? 0.5 : size < 1 ? 0.07 : 0.2;
  const tiles = Array.from(
    { length: across ** 2 },
    () =>
      random.float() < density
        ? random.pick([WHOLE, WHOLE, WHOLE, LEDGE, SLAB, DECOR]) + random.range(0, 7) * FLIP_X
        : 0,
  );
  const walls = tiles.flatMap((tile, i) => {
    const { x, y, width, height } = boxOf(tile), column = i % across, row = Math.floor(i / across);
    return [0, DECOR].includes(tile % FLIP_X) ? [] : [{
      x: (column + x) * size,
      y: (row + y) * size,
      width: width * size,
      height: height * size,
      oneWay: tile % FLIP_X === LEDGE,
      column,
      row,
    }];
  });
  const bodies = [];
  for (const count = crowd ? 40 : random.range(1, 6); bodies.length < count;) {
    const most = crowd ? 0.5 : 2;
    const box = {
      x: length(0, 10),
      y: length(0, 10),
      width: length(0.2, most),
      height: length(0.2, most),
    };
    if (!buried && walls.some((wall) => !wall.oneWay && overlap(wall, box))) continue;
    const speed = () => length(-3, 3) * random.pick([0, 1, 1, 1, crowd ? 1 : 9]);
    bodies.push({
      box,
      speeds: [0, 1, 2].map(() => ({ x: speed(), y: speed() })),
      response: random.pick(["pass", "stop", "slide", "slide", "bounce", "bounce"] as const),
      mask: random.pick([3, 3, 3, 3, 2, 1]),
    });
  }
  const point = () => ({ x: length(-2, 14), y: length(-2, 14) });
  const rays = Array.from({ length: 8 }, () => [point(), point()]);
  const wrap = random.pick([false, false, true, ["left", "right"]] as const);
  return { size, across, tiles, walls, bodies, rays, wrap };
}

type Scene = ReturnType<typeof randomScene>;

function play(scene: Scene, asTiles: boolean) {
  const world = new q.World({ field: { width: SIDE, height: SIDE, wrap: scene.wrap } });
  const cells = new Map<number, number[]>();
  for (const { x, y, column, row, ...shape } of scene.walls) {
    const parts = asTiles ? [] : [q.Position({ x, y }), q.Body({ ...shape, layer: 2 })];
    cells.set(world.spawn(...parts), [column, row]);
  }
  if (asTiles) {
    const { tiles, size } = scene;
    q.tileLayers(world).add("walls", { tiles, tileWidth: size, tileHeight: size });
    q.setSolid(world, "walls", RULES);
  }
  const rays = scene.rays.map(([from, to]) => {
    const hit = q.raycast(world, from, to);
    if (!hit) return undefined;
    const { entity, tile, ...rest } = hit;
    // At a joined edge, either of two tiles that are met at once may be named.
    if (scene.wrap && rest.x % SIDE * (rest.y % SIDE) === 0) return rest;
    return { ...rest, cell: tile ? [tile.column, tile.row] : cells.get(entity) };
  });
  const bodies = scene.bodies.map(({ box: { x, y, ...size }, response, mask }) =>
    world.spawn(q.Position({ x, y }), q.Body({ ...size, response, mask }))
  );
  const ticks = [0, 1, 2].map((tick) => {
    bodies.forEach((body, i) => world.add(body, q.Velocity(scene.bodies[i].speeds[tick])));
    world.step([q.sweep]);
    const contacts = world.events(q.Contact);
    const onCells = asTiles
      ? world.events(q.TileContact).map((
        c,
      ) => [c.entity, c.column, c.row, c.normalX, c.normalY, c.x, c.y])
      : contacts.filter((c) => cells.has(c.other))
        .map((c) => [c.entity, ...cells.get(c.other)!, c.normalX, c.normalY, c.x, c.y]);
    return {
      places: bodies.map((body) => world.get(body, q.Position)),
      speeds: bodies.map((body) => world.get(body, q.Velocity)),
      grounded: bodies.map((body) => q.isGrounded(world, body)),
      contacts: contacts.length,
      onCells: onCells.map(String).sort(),
    };
  });
  return { rays, ticks };
}

Deno.test("tiles give the motion, contacts and rays of the same walls made of bodies", () => {
  let contacts = 0;
  for (let seed = 0; seed < 60; seed++) {
    const scene = randomScene(seed), played = play(scene, true);
    assert.deepEqual(played, play(scene, false), `seed ${seed}`);
    for (const { places, onCells } of played.ticks) {
      contacts += onCells.length;
      scene.bodies.forEach(({ box, response, mask }, i) => {
        if (response === "pass" || !(mask & 2)) return;
        const inside = scene.walls.filter((wall) =>
          !wall.oneWay && laps({ ...box, ...places[i] }).some((lap) => overlap(wall, lap))
        );
        assert.deepEqual(inside, [], `seed ${seed}: body ${i} is inside a solid`);
      });
    }
  }
  assert.ok(contacts > 1000, `${contacts}`);
});

function mirrored(scene: Scene): Scene {
  const { across, tiles } = scene;
  return {
    ...scene,
    tiles: tiles.map((_, i) => tiles[i - 2 * (i % across) + across - 1] ^ FLIP_X),
    bodies: scene.bodies.map(({ box, speeds, ...rest }) => ({
      ...rest,
      box: { ...box, x: SIDE - box.x - box.width },
      speeds: speeds.map(({ x, y }) => ({ x: -x, y })),
    })),
  };
}

Deno.test("a mirror image moves alike, from inside tiles too", () => {
  for (let seed = 0; seed < 60; seed++) {
    const scene = randomScene(seed, seed % 3 > 0), span = SIDE * UNITS;
    const [plain, turned] = [scene, mirrored(scene)].map((each, flipped) =>
      play(each, true).ticks.map(({ places, speeds, contacts }) => [
        contacts,
        places.map(({ x, y }, i) => {
          const left = flipped ? SIDE - x - scene.bodies[i].box.width : x;
          return [(Math.round(left * UNITS) + span) % span, y];
        }),
        speeds.map(({ x, y }) => [flipped ? 0 - x : x, y]),
      ])
    );
    assert.deepEqual(turned, plain, `seed ${seed}`);
  }
});
