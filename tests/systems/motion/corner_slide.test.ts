import assert from "node:assert/strict";
import * as q from "@quadrille/core";

const SIDE = 24, units = (cells: number) => Math.round(cells * q.UNITS_PER_CELL) + 0;

/** The eight ways to flip a scene and swap its axes. */
const VIEWS = Array.from({ length: 8 }, (_, bits) => {
  const swap = ({ x, y }: q.Point) => bits & 4 ? { x: y, y: x } : { x, y };
  const flip = ({ x, y }: q.Point, end: number) => ({
    x: bits & 1 ? end - x : x,
    y: bits & 2 ? end - y : y,
  });
  return {
    place: (point: q.Point, size: number) => swap(flip(point, SIDE - size)),
    speed: (point: q.Point) => swap(flip(point, 0)),
    back: (point: q.Point, size: number) => flip(swap(point), SIDE - size),
  };
});

interface Scene {
  walls: q.Point[];
  start: q.Point;
  speeds: q.Point[];
  size?: number;
  nudge?: number;
  tiles?: boolean;
  wrap?: boolean;
}

/** Holds each velocity for a tick. Gives the places in units, as they are before the view's flips. */
function walk(view: typeof VIEWS[0], scene: Scene) {
  const { walls, start, speeds, size = 1, nudge = 0, tiles = true, wrap = false } = scene;
  const world = new q.World({ field: { width: SIDE, height: SIDE, wrap } });
  const layer = q.tileLayers(world).add("walls");
  q.setSolid(world, "walls");
  for (const cell of walls.map((cell) => view.place(cell, 1))) {
    if (tiles) layer.put(cell, 1);
    else world.spawn(q.Position(cell), q.Body());
  }
  const hero = world.spawn(
    q.Position(view.place(start, size)),
    q.Body({ response: "slide", width: size, height: size }),
    q.CornerSlide({ nudge }),
  );
  return speeds.map((speed) => {
    world.add(hero, q.Velocity(view.speed(speed)));
    world.step([q.sweep]);
    const place = world.get(hero, q.Position), box = { ...place, width: size, height: size };
    assert.equal(q.solidAt(world, box), undefined);
    assert.deepEqual(q.bodiesIn(world, box), [hero]);
    const { x, y } = view.back(place, size);
    return [x, y].map((each) => (units(each) + units(SIDE)) % units(SIDE));
  });
}

/** The same walk in every view, which must agree. */
function walkAll(scene: Scene, label = "") {
  const [first, ...others] = VIEWS.map((view) => walk(view, scene));
  others.forEach((path, i) => assert.deepEqual(path, first, `${label} view ${i + 1}`));
  return first.map((place) => place.map((each) => each / q.UNITS_PER_CELL));
}

const wallWithDoor = (door: number, rows = [10]) =>
  rows.flatMap((y) => Array.from({ length: SIDE }, (_, x) => ({ x, y }))).filter(({ x }) =>
    x !== door
  );
const exact = (cells: number) => units(cells) / q.UNITS_PER_CELL;

Deno.test("a body pressed along a wall enters its door from every side, at any speed", () => {
  for (let seed = 0; seed < 80; seed++) {
    const random = q.createRandom(seed), size = random.pick([1, 1, 1, 0.9]);
    const any = () =>
      exact(random.pick([0.25, 1, 0.1 + random.float(), 0.1 + 30 * random.float()]));
    const x = any(), speed = { x, y: random.pick([x, any()]) };
    const from = random.pick([12, 11, 10, exact(9 + 3 * random.float())]);
    const path = walkAll({
      walls: wallWithDoor(12),
      start: { x: from, y: 10 - size },
      speeds: Array(Math.ceil(3 / speed.x + 2 / speed.y) + 1).fill(speed),
      size,
      tiles: seed % 2 === 0,
    }, `seed ${seed}`);
    assert.ok(path.at(-1)![1] >= 11, `seed ${seed}`);
  }
});

Deno.test("it goes in when a tick ends at the door, and across a joined edge", () => {
  const speeds = Array(8).fill({ x: 0.5, y: 0.5 });
  for (const tiles of [true, false]) {
    const walls = wallWithDoor(0, [10, 11, 12, 13, 14]);
    const path = walkAll({ walls, start: { x: 22, y: 8 }, speeds, tiles, wrap: true });
    assert.deepEqual(path.at(-1)!.map((each) => +each.toFixed(3)), [0, 11]);
  }
});

Deno.test("in a corridor it takes the side turning that it is pressed toward", () => {
  const walls = [...wallWithDoor(-1, [8]), ...wallWithDoor(12, [10, 11, 12])];
  for (const x of [11.3, 12]) {
    const path = walkAll({ walls, start: { x, y: 9 }, speeds: Array(5).fill({ x: 0.5, y: 0.4 }) });
    assert.ok(path.at(-1)![0] === 12 && path.at(-1)![1] > 10);
  }
});

Deno.test("a nudge takes it round a corner that it nearly misses, and no other", () => {
  const end = (x: number, nudge: number, speed = { x: 0, y: 0.1 }) =>
    walkAll({
      walls: wallWithDoor(12, [10, 11, 12]),
      start: { x, y: 8.5 },
      speeds: Array(20).fill(speed),
      nudge,
    }).at(-1)!.map((each) => +each.toFixed(3));
  // The way round is paid for out of its speed.
  assert.deepEqual([end(12.3, 0.3), end(11.75, 0.3)], [[12, 10.2], [12, 10.25]]);
  assert.deepEqual([end(12.31, 0.3), end(12.1, 0)], [[12.31, 9], [12.1, 9]]);
  assert.equal(end(12.1, 0.3, { x: 0.01, y: 0.1 })[0], 12);
  assert.throws(() => end(12, -1), /nudge of entity \d+ must be from 0 to 4 cells, not -1/);
});

Deno.test("a walk through a maze enters no wall, and is the same in every view", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = q.createRandom(seed);
    const walls = Array.from({ length: SIDE * SIDE }, (_, i) => ({ x: i % SIDE, y: i / SIDE | 0 }))
      .filter(({ x, y }) => (x !== 12 || y !== 12) && random.float() < 0.3);
    const any = () => exact(random.pick([1, 1, 12]) * (random.float() - 0.5));
    const speeds = Array.from(
      { length: 8 },
      () => ({ x: any(), y: random.pick([0, 1, 1]) * any() }),
    )
      .flatMap((speed) => [speed, speed, speed]);
    const nudge = random.pick([0, 0.4]), wrap = seed % 3 === 0;
    walkAll({ walls, start: { x: 12, y: 12 }, speeds, nudge, wrap }, `seed ${seed}`);
  }
});

Deno.test("a turn reports its contacts and triggers, and a moving body still blocks the door", () => {
  for (const guarded of [false, true]) {
    const world = new q.World({ field: { width: SIDE, height: SIDE } });
    const layer = q.tileLayers(world).add("walls");
    for (const cell of wallWithDoor(12)) layer.put(cell, 1);
    q.setSolid(world, "walls");
    world.spawn(q.Position.at(12, 10.2), q.Trigger({ height: 0.1 }));
    const slides = q.Body({ response: "slide" });
    const hero = world.spawn(q.Position.at(11, 9), q.Velocity.of(4, 4), slides, q.CornerSlide());
    if (guarded) world.spawn(q.Position.at(12, 10.5), q.Velocity.of(0, 0.01), slides);
    world.step([q.sweep, q.triggers]);
    assert.equal(world.get(hero, q.Position).y, guarded ? 9.5 : 12);
    assert.equal(world.events(q.TriggerEnter)[0].entity, hero);
    const [{ column, row, normalY }] = world.events(q.TileContact);
    assert.deepEqual([column, row, normalY], [11, 10, -1]);
  }
});
