import assert from "node:assert/strict";
import {
  bodiesWithin,
  Body,
  bodyBox,
  BodyShape,
  centeredCircle,
  centerOf,
  Contact,
  createRandom,
  defineCache,
  defineComponent,
  defineGrid,
  defineTerrain,
  movement,
  nearestBody,
  type Point,
  Position,
  Separable,
  separate,
  setSolid,
  solidAt,
  sweep,
  Trigger,
  TriggerEnter,
  triggers,
  Velocity,
  World,
} from "@quadrille/core";

const Land = defineGrid("Land", [".", "#", "~"]), Tower = defineComponent("Tower");
const Ground = [false, true].map((diagonals) => defineTerrain({ diagonals }));
const field = (width: number, height: number, wrap = false) =>
  new World({ field: { width, height, wrap } });

/** A square world, turned so that its left is on one of the four sides. */
function turned(text: string, side: number) {
  const rows = text.split(" "), last = rows.length - 1, world = field(last + 1, last + 1);
  const turn = ({ x, y }: Point) =>
    [{ x, y }, { x: last - x, y }, { x: y, y: x }, { x: y, y: last - x }][side];
  Land(world).load(rows.join("\n"));
  rows.forEach((row, y) => [...row].forEach((at, x) => Land(world).put(turn({ x, y }), at as ".")));
  setSolid(world, Land, { solid: ["#"] });
  return { world, turn };
}

const DOOR = "....#.. ....#.. ....#.. ....... ....#.. ....#.. ....#..";
const JUNCTIONS = "...#... .#.#.#. .#...#. ...###. .#.#... .#.#.## ...#...";

Deno.test("a crowd of any size and kind gets through one-cell gaps from each side", () => {
  for (let seed = 0; seed < 64; seed++) {
    const random = createRandom(seed), size = [0.6, 0.8, 0.95, 1][seed >> 2 & 3];
    const { world, turn } = turned(seed % 3 ? DOOR : JUNCTIONS, seed & 3);
    const ways = random.pick(Ground)(world).distancesTo(turn({ x: 6, y: 6 }));
    const starts = Land(world).cells(".").filter((cell) => ways.distance(cell) > 6);
    for (const { x, y } of random.shuffle(starts).slice(0, 8)) {
      world.spawn(
        Position.at(x + random.float() * (1 - size), y + random.float() * (1 - size)),
        Body({ width: size, height: size, response: seed & 16 ? "slide" : "none" }),
        BodyShape({ circle: seed >= 32 }),
        Velocity(),
        Separable(),
      );
    }
    assert.equal(world.count(Body), 8);
    while (world.count(Body) > 0) {
      assert.ok(world.tick < 600, `seed ${seed} jams`);
      for (const one of world.each(Body)) {
        assert.equal(solidAt(world, bodyBox(world, one)), undefined, `seed ${seed}`);
        if (ways.distance(one) < 1) world.despawn(one);
        else world.set(one, Velocity, ways.velocity(one, 0.2));
      }
      world.step([movement, sweep, separate]);
    }
  }
});

Deno.test("a body of one cell finds a door of one cell, from anywhere and at any speed", () => {
  for (let seed = 0; seed < 64; seed++) {
    const random = createRandom(seed), { world, turn } = turned(DOOR, seed & 3);
    // The goal is off the middle of its cell, and may be in plain view.
    const goal = turn({ x: 6, y: random.pick([0, 3]) }),
      speed = random.pick([0.07, 1 / 3, 0.9, 2.5]);
    const ways = random.pick(Ground)(world).distancesTo({ x: goal.x + 0.1, y: goal.y + 0.99999 });
    const one = world.spawn(
      Position(turn({ x: 3 * random.float(), y: 6 * random.float() })),
      Body({ response: seed & 4 ? "slide" : "none" }),
      Velocity(),
      ...seed & 8 ? [Separable()] : [],
    );
    while (ways.distance(one) > 0) {
      assert.ok(world.tick < 16 / speed + 10, `seed ${seed}`);
      world.set(one, Velocity, ways.velocity(one, speed));
      world.step([movement, sweep, separate]);
    }
  }
});

Deno.test("the sweep leaves two sliding members to separate, but stops them at a fixed one", () => {
  for (const fixed of [false, true]) {
    const world = field(9, 1), body = Body({ response: "slide" });
    world.spawn(Position.at(0, 0), Velocity.of(1.5, 0), body, Separable());
    world.spawn(Position.at(2, 0), Velocity(), body, Separable({ fixed }));
    world.step([sweep]);
    assert.equal(world.events(Contact).length > 0, fixed);
  }
});

Deno.test("a follower enters no dear ground that its way goes round", () => {
  let walks = 0;
  for (let seed = 0; seed < 80; seed++) {
    const random = createRandom(seed), world = field(8, 8), size = random.pick([0.1, 0.6, 1]);
    const row = () => Array.from({ length: 8 }, () => random.pick([..."...~"])).join("");
    Land(world).load(Array.from({ length: 8 }, row).join("\n"));
    const [start, goal] = random.shuffle(Land(world).cells("."));
    const ways = defineTerrain({ over: Land, costs: { "~": 100 }, diagonals: seed % 4 > 0 })(world)
      .distancesTo(goal);
    if (ways.distance(start) >= 100) continue;
    setSolid(world, Land, { solid: ["~"], layer: 2 });
    const one = world.spawn(Position(start), Velocity(), Body({ width: size, height: size }));
    for (walks++; ways.distance(one) > 0;) {
      world.set(one, Velocity, ways.velocity(one, 0.1));
      world.step([movement]);
      const { x, y } = bodyBox(world, one), inner = size - 0.002;
      const box = { x: x + 0.001, y: y + 0.001, width: inner, height: inner };
      assert.equal(solidAt(world, box), undefined, `seed ${seed}`);
      assert.ok(world.tick < 400, `seed ${seed}`);
    }
  }
  assert.ok(walks > 50);
});

Deno.test("blocked walls off each cell that a place covers, and takes any iterable", () => {
  const world = field(6, 2), terrain = Ground[0](world), from = { x: 0, y: 0 }, to = { x: 5, y: 0 };
  const tower = world.spawn(Position.at(2, 0), Body({ width: 2, height: 2 }));
  const cases = [
    [() => [tower], Infinity],
    [() => world.each(Body), Infinity],
    [() => new Set([{ x: 2, y: 0.9, width: 0.2, height: 0.2 }]), Infinity],
    [() => [{ x: 2, y: -5000, width: 1, height: 5001 }], 7],
    [() => [{ x: 2.5, y: 0.99 }, { x: -1, y: 1 }], 7],
  ] as const;
  for (const [list, distance] of cases) {
    assert.equal(terrain.distancesTo(to, { blocked: list() }).distance(from), distance);
    assert.equal(terrain.findPath(from, to, { blocked: list() }).distance, distance);
  }
  const overEdge = [{ x: 5.5, y: 0, width: 1, height: 1 }], loop = Ground[0](field(6, 1, true));
  const ways = loop.distancesTo({ x: 2, y: 0 }, { blocked: overEdge });
  assert.deepEqual([0, 1, 4, 5].map((x) => ways.distance({ x, y: 0 })), [Infinity, 1, 2, Infinity]);
  assert.throws(() => terrain.findPath(from, to, { blocked: tower as never }), /list of places/);
  const blocked = [{ x: 0, y: 0, width: 900, height: 900 }];
  assert.throws(() => Ground[0](field(900, 900)).findPath(from, to, { blocked }), /at most 262144/);
});

Deno.test("a terrain's walls follow their entities through each change and each restore", () => {
  const world = field(40, 3), Lawn = defineTerrain({ walls: Tower });
  const from = { x: 0, y: 0 }, to = { x: 39, y: 0 }, history: [unknown, number][] = [];
  const cached = defineCache(
    [Tower, Position, Body, BodyShape],
    (world) => Lawn(world).findPath(from, to).distance,
  );
  const check = (distance: number) => {
    assert.deepEqual([Lawn(world).distancesTo(to).distance(from), cached(world)], [
      distance,
      distance,
    ]);
    history.push([world.snapshot(), distance]);
  };
  const tower = world.spawn(Position.at(31, 0));
  check(39);
  world.add(tower, Tower()), check(41);
  world.add(tower, Body({ width: 2, height: 2 })), check(43);
  world.set(tower, Position, { y: 1 }), check(39);
  world.add(tower, BodyShape({ offsetY: -0.5 })), check(Infinity);
  world.despawn(tower), check(39);
  for (const [snapshot, distance] of createRandom(1).shuffle([...history])) {
    world.restore(snapshot as never);
    check(distance);
  }
  const forgetful = defineCache(
    [Position, Body, BodyShape],
    (world) => Lawn(world).findPath(from, to),
  );
  assert.throws(() => forgetful(world), /uses Tower/);
  assert.throws(() => defineTerrain({ walls: 8 as never }), /walls must be a component, not 8/);
});

Deno.test("an entity stands for its middle in look-ups, and is left out of them", () => {
  const world = field(20, 20);
  const tower = world.spawn(Position.at(2, 2), Body({ width: 2 }), BodyShape({ offsetY: 3 }));
  const bare = world.spawn(Position.at(9, 5)), creep = world.spawn(Position.at(6, 5), Body());
  assert.deepEqual([centerOf(world, tower), centerOf(world, bare)], [{ x: 3, y: 5.5 }, {
    x: 9.5,
    y: 5.5,
  }]);
  assert.deepEqual([2.9, 3].map((radius) => bodiesWithin(world, tower, radius)), [[], [creep]]);
  assert.deepEqual([tower, bare, creep].map((one) => nearestBody(world, one)), [
    creep,
    creep,
    tower,
  ]);
  assert.equal(nearestBody(world, tower, { except: creep }), undefined);
  world.despawn(bare);
  assert.throws(() => nearestBody(world, bare), /not alive/);
});

Deno.test("a centred circle is round about its position, as a body or a trigger", () => {
  const world = field(20, 20);
  const ball = (x: number, y: number, layer: number) =>
    world.spawn(Position.at(x, y), ...centeredCircle(Body, 0.5, { layer }));
  const inside = ball(3.1, 5, 2);
  ball(6.5, 6.5, 2), ball(5, 5, 1);
  world.spawn(Position.at(5, 5), ...centeredCircle(Trigger, 1.5, { mask: 2 }));
  world.step([triggers]);
  assert.deepEqual(world.events(TriggerEnter).map(({ entity }) => entity), [inside]);
  assert.deepEqual(centerOf(world, inside), { x: 3.1, y: 5 });
  assert.throws(() => centeredCircle(Body, 0), /radius above 0, not 0/);
  assert.throws(() => centeredCircle(Position as never, 1), /Body or a Trigger, not Position/);
});
