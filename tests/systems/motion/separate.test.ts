import assert from "node:assert/strict";
import {
  Body,
  bodyBox,
  BodyShape,
  collision,
  createRandom,
  defineGame,
  type Entity,
  movement,
  Overlap,
  type Part,
  Position,
  query,
  resume,
  Separable,
  separate,
  setSolid,
  simulate,
  solidAt,
  sweep,
  type System,
  tileLayers,
  Velocity,
  World,
  write,
} from "@quadrille/core";

const ROUND = BodyShape({ circle: true }), SMALL = Body({ width: 0.5, height: 0.5 });
const field = (width: number, height: number, wrap = false) =>
  new World({ field: { width, height, wrap } });
const places = (world: World) => [...world.each(Separable)].map((one) => world.get(one, Position));
const xOf = (world: World, entity: Entity) => +world.get(entity, Position).x.toFixed(2);

function play(world: World, ticks: number, ...systems: System[]) {
  for (let tick = 0; tick < ticks; tick++) world.step(systems);
}

const chasers = query(Position, write(Velocity), Separable);
const chase = (goalX: number, goalY: number, speed: number): System => (world) =>
  world.forEach(chasers, (_, { x, y }, velocity) => {
    const share = speed / Math.max(speed, Math.hypot(goalX - x, goalY - y));
    velocity.x = (goalX - x) * share;
    velocity.y = (goalY - y) * share;
  });

function wall(world: World, x: number, y: number, width: number, height: number) {
  const layers = tileLayers(world);
  (layers.has("walls") ? layers.get("walls") : layers.add("walls")).fill(
    { x, y, width, height },
    1,
  );
  setSolid(world, "walls");
}

Deno.test("two share their overlap by weight, and by who meets whom", () => {
  const after = (first: Part[], second: Part[]) => {
    const world = field(20, 20);
    const pair = [first, second].map((parts, i) => {
      const entity = world.spawn(Position.at(5 + 0.6 * i, 5), Body(), Separable());
      world.add(entity, ...parts);
      return entity;
    });
    world.step([separate]);
    return pair.map((one) => xOf(world, one));
  };
  assert.deepEqual(after([ROUND], [ROUND]), [4.8, 5.8]);
  assert.deepEqual(after([Separable({ weight: 3 })], [ROUND]), [4.9, 5.9]);
  assert.deepEqual(after([Separable({ fixed: true })], [ROUND]), [5, 6]);
  assert.deepEqual(after([ROUND], [Body({ mask: 2 })]), [4.6, 5.6]);
  assert.deepEqual(after([Body({ cell: true })], [ROUND]), [5, 6]);
  assert.deepEqual(after([Body({ mask: 2 })], [Body({ mask: 2 })]), [5, 5.6]);
  assert.deepEqual(after([Separable({ fixed: true })], [Separable({ fixed: true })]), [5, 5.6]);
});

Deno.test("bodies on one spot spread both ways, part wholly, and then keep still", () => {
  for (const circle of [true, false]) {
    const world = field(16, 16, true);
    for (let i = 0; i < 60; i++) {
      world.spawn(Position.at(0, 0), SMALL, BodyShape({ circle }), Separable());
    }
    play(world, 200, separate, collision);
    assert.equal(world.events(Overlap).length, 0);
    const rest = places(world);
    for (const axis of ["x", "y"] as const) {
      assert.ok(rest.every((place) => place[axis] >= 0 && place[axis] < 16));
      assert.ok(
        rest.some((place) => place[axis] > 1 && place[axis] < 8) &&
          rest.some((place) => place[axis] > 8 && place[axis] < 15),
      );
    }
    world.step([separate]);
    assert.deepEqual(places(world), rest);
  }
});

Deno.test("a crowd that presses on a point settles, and is not crushed", () => {
  const world = field(60, 60), random = createRandom(1);
  for (let i = 0; i < 300; i++) {
    world.spawn(
      Position.at(22 + 16 * random.float(), 22 + 16 * random.float()),
      Velocity(),
      Body(),
      ROUND,
      Separable(),
    );
  }
  play(world, 250, chase(30, 30, 0.1), movement, separate);
  const before = places(world);
  play(world, 1, chase(30, 30, 0.1), movement, separate);
  let moved = 0;
  places(world).forEach(({ x, y }, i, all) => {
    moved += Math.hypot(x - before[i].x, y - before[i].y) / all.length;
    assert.ok(all.every((other, j) => i === j || Math.hypot(x - other.x, y - other.y) > 0.9));
  });
  assert.ok(moved < 0.005, `${moved}`);
});

Deno.test("2,000 press nobody into a wall of tiles or of bodies, or past an edge", () => {
  for (const kind of ["tiles", "bodies"]) {
    const world = field(60, 20), random = createRandom(2);
    if (kind === "tiles") wall(world, 30, 0, 1, 20);
    else for (let y = 0; y < 20; y++) world.spawn(Position.at(30, y), Body());
    for (let i = 0; i < 2000; i++) {
      const parts = [
        SMALL,
        BodyShape({ circle: i % 4 > 0 }),
        Separable({ weight: i % 50 ? 1 : 100 }),
      ];
      world.spawn(Position.at(29 * random.float(), 19 * random.float()), Velocity(), ...parts);
    }
    for (let tick = 0; tick < 25; tick++) {
      world.step([chase(50, -5, 0.6), movement, separate]);
      assert.ok(places(world).every(({ x, y }) => x >= 0 && x <= 29.5 && y >= 0 && y <= 19.5));
    }
    assert.ok(places(world).filter(({ x }) => x === 29.5).length > 20);
  }
});

Deno.test("in random mazes nobody is left in a tile, and a mirror image goes the same way", () => {
  for (let seed = 1; seed <= 8; seed++) {
    const random = createRandom(seed), worlds = [0, 1].map(() => field(14, 10, seed % 2 === 0));
    const [world, mirror] = worlds;
    for (let i = 0; i < 25; i++) {
      const x = random.range(0, 13), y = random.range(0, 9);
      wall(world, x, y, 1, 1);
      wall(mirror, 13 - x, y, 1, 1);
    }
    while (world.count(Separable) < 70) {
      const width = random.range(3, 9) / 10,
        height = random.range(3, 9) / 10,
        offsetX = random.range(-2, 2) / 2;
      // Not on a coarse grid: two with their centres exactly in line must part one way or the other.
      const x = random.range(0, 13 * 7200) / 7200, y = random.range(0, 9 * 7200) / 7200;
      if (solidAt(world, { x, y, width, height })) continue;
      const vx = random.range(-20, 20) / 100,
        vy = random.range(-20, 20) / 100,
        circle = random.float() < 0.7;
      const parts = [
        Body({ width, height, response: random.pick(["none", "none", "slide"] as const) }),
        Separable({ weight: random.range(1, 4) }),
      ];
      world.spawn(
        Position.at(x - offsetX, y),
        Velocity.of(vx, vy),
        BodyShape({ offsetX, circle }),
        ...parts,
      );
      mirror.spawn(
        Position.at(14 - x - width, y),
        Velocity.of(-vx, vy),
        BodyShape({ circle }),
        ...parts,
      );
    }
    for (let tick = 0; tick < 25; tick++) {
      for (const each of worlds) each.step([movement, sweep, separate]);
      for (const body of world.each(Separable)) {
        const box = bodyBox(world, body), image = bodyBox(mirror, body);
        assert.equal(solidAt(world, box), undefined, `seed ${seed}, tick ${tick}`);
        assert.equal(
          Math.abs(Math.round((box.x + box.width + image.x) * 7200) % (14 * 7200)),
          0,
          `seed ${seed}, tick ${tick}`,
        );
        assert.equal(box.y, image.y);
      }
    }
  }
});

Deno.test("a walker slides along a wall, and a circle rounds a corner into a door", () => {
  const world = field(20, 20);
  wall(world, 10, 0, 1, 10);
  wall(world, 10, 11, 1, 9);
  const body = Body({ width: 0.8, height: 0.8 });
  const slider = world.spawn(Position.at(9, 0), Velocity.of(0.2, 0.1), body, Separable());
  const ball = world.spawn(Position.at(8, 10.5), Velocity.of(0.1, 0), body, ROUND, Separable());
  play(world, 40, movement, separate);
  assert.deepEqual(world.get(slider, Position), { x: 9.2, y: 4 });
  assert.ok(world.get(ball, Position).x > 11);
});

Deno.test("a body that starts in a wall takes the nearest way out, but never off the field", () => {
  const world = field(20, 20);
  wall(world, 0, 0, 6, 20);
  world.spawn(Position.at(0.25, 10), Body(), Separable());
  world.spawn(Position.at(25, -3), Body(), Separable({ fixed: true }));
  for (let i = 0; i < 9; i++) world.spawn(Position.at(10 + i % 3, 10 + Math.floor(i / 3)), Body());
  world.spawn(Position.at(11.25, 11), Body(), Separable());
  world.step([separate]);
  assert.deepEqual(places(world), [{ x: 6, y: 10 }, { x: 19, y: 0 }, { x: 13, y: 11 }]);
});

Deno.test("a moving body shoves a crowd, but not through a wall", () => {
  for (const circle of [true, false]) {
    const world = field(20, 20);
    wall(world, 10, 0, 1, 20);
    world.spawn(
      Position.at(0, 7),
      Velocity.of(0.1, 0),
      Body({ width: 6, height: 6 }),
      BodyShape({ circle }),
    );
    const one = world.spawn(Position.at(7, 9.5), Body(), ROUND, Separable());
    play(world, 20, movement, separate);
    assert.equal(xOf(world, one), 8);
    for (let tick = 0; tick < 60; tick++) {
      world.step([movement, separate]);
      assert.ok(xOf(world, one) <= 9);
    }
  }
});

Deno.test("a one-way floor holds up what is pushed down on it, and masks leave out walls", () => {
  const world = field(20, 20);
  tileLayers(world).add("floor").fill({ x: 0, y: 10, width: 20, height: 1 }, 1);
  setSolid(world, "floor", [{ oneWay: [1] }, { solid: [1], layer: 2 }]);
  for (const y of [9, 8.6]) world.spawn(Position.at(5, y), Body({ mask: 1 }), Separable());
  world.spawn(Position.at(15, 9.8), Body({ mask: 1 }), Separable());
  play(world, 5, separate);
  assert.deepEqual(places(world).map(({ y }) => +y.toFixed(2)), [9, 8, 9.8]);
});

Deno.test("a shaped crowd plays on the same after a seek, and after a save", () => {
  const game = defineGame({
    name: "crowd",
    field: { width: 16, height: 12, wrap: ["left", "right"] },
    setup(world) {
      wall(world, 7, 0, 1, 8);
      world.spawn(Position.at(9, 8), Body({ width: 2, height: 2 }), ROUND);
      for (let i = 0; i < 80; i++) {
        const shape = BodyShape({ offsetY: world.random.float(), circle: i % 5 > 0 });
        world.spawn(Position.at(2, 5), Velocity(), SMALL, shape, Separable());
      }
    },
    systems: [chase(10, 9, 0.2), movement, separate],
  });
  const run = simulate(game, { checkWrites: true }).step(20);
  const middle = run.world.hash(), save = run.save(), end = run.step(30).world.hash();
  assert.equal(run.seek(20).world.hash(), middle);
  assert.equal(run.seek(50).world.hash(), end);
  assert.equal(resume(game, save).step(30).world.hash(), end);
});
