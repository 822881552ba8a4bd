import assert from "node:assert/strict";
import {
  Body,
  BodyShape,
  createRandom,
  defineCache,
  defineGrid,
  defineTerrain,
  DIRECTIONS,
  findRoute,
  length,
  movement,
  neighbour,
  type Point,
  Position,
  type Random,
  setSolid,
  solidAt,
  sweep,
  tileLayers,
  TileSolids,
  Velocity,
  World,
  wraparound,
} from "../../../mod.ts";

const Maze = defineGrid("Maze", [".", "#", "~", "^", "_"]);
const COSTS: Record<string, number> = { ".": 1, "#": Infinity, "~": 3, "^": 100, _: 1 };
const Solid = defineTerrain(), Diagonal = defineTerrain({ diagonals: true });
const Costly = [false, true].map((diagonals) =>
  defineTerrain({ over: Maze, costs: { "~": 3, "^": 100 }, diagonals })
);
const WRAPS = [false, false, true, ["left", "right"], ["bottom"], ["left", "top"]] as const;

function mazeWorld(text: string, wrap: typeof WRAPS[number] = false) {
  const rows = text.trim().split(/\s+/);
  const world = new World({ field: { width: rows[0].length, height: rows.length, wrap } });
  Maze(world).load(rows.join("\n"));
  setSolid(world, Maze, { solid: ["#"], oneWay: ["_"] });
  return world;
}

function randomWorld(random: Random, letters: string, least = 1) {
  const width = random.pick([random.range(least, 12), 35]), height = random.range(least, 9);
  const row = () => Array.from({ length: width }, () => random.pick([...letters])).join("");
  return mazeWorld(Array.from({ length: height }, row).join("\n"), random.pick(WRAPS));
}

const cellsOf = (world: World) => Maze(world).cells(".", "#", "~", "^", "_");
const keyOf = ({ x, y }: Point) => `${x},${y}`;

/** The steps out of a cell with their costs in tenths, said as plainly as can be. */
function stepsFrom(world: World, from: Point, diagonals: boolean, blocked: Point[]) {
  const step = (cell: Point | undefined, way: typeof DIRECTIONS[number]) => {
    const to = cell && neighbour(world, cell, way), letter = to && Maze(world).at(to);
    const barred = letter === "#" || (letter === "_" && way === "down");
    return !to || barred || blocked.some((each) => keyOf(each) === keyOf(to)) ? undefined : to;
  };
  return DIRECTIONS.flatMap((way, i) => {
    const turn = DIRECTIONS[(i + 1) % 4], straight = step(from, way);
    const end = diagonals && step(step(from, turn), way) && step(straight, turn);
    const costOf = (cell?: Point) => COSTS[Maze(world).at(cell!)!];
    const corner = end && Math.max(costOf(straight), costOf(step(from, turn))) <= costOf(end) &&
      end;
    return ([[straight, 10], [corner, 14]] as const)
      .flatMap(([to, size]) => to ? [{ to, cost: size * COSTS[Maze(world).at(to)!] }] : []);
  });
}

/** Plain Dijkstra, forward from a cell. */
function dijkstra(world: World, from: Point, diagonals: boolean, blocked: Point[]) {
  const done = new Map<string, number>(), open = [{ to: from, cost: 0 }];
  while (open.length > 0) {
    const { to: cell, cost } = open.sort((a, b) => b.cost - a.cost).pop()!;
    if (done.has(keyOf(cell))) continue;
    done.set(keyOf(cell), cost);
    for (const step of stepsFrom(world, cell, diagonals, blocked)) {
      open.push({ to: step.to, cost: cost + step.cost });
    }
  }
  return (to: Point) => (done.get(keyOf(to)) ?? Infinity) / 10;
}

Deno.test("distance fields and A* agree with a plain Dijkstra", () => {
  const outcomes = new Set<string>();
  for (let seed = 0; seed < 120; seed++) {
    const random = createRandom(seed), world = randomWorld(random, "......##~~^_");
    const diagonals = seed % 2 === 1, terrain = Costly[+diagonals](world);
    const open = random.shuffle(Maze(world).cells(".", "~", "^", "_"));
    const blocked = open.splice(0, random.pick([0, 0, 2]));
    if (open.length === 0) continue;
    const goals = Array.from({ length: random.range(1, 3) }, () => random.pick(open));
    const maxDistance = random.pick([Infinity, Infinity, 0, 2, 4.2, 9]);
    const field = terrain.distancesTo(goals, { maxDistance, blocked });
    const walk = (from: Point, cells: Point[]) =>
      cells.reduce((sum, cell, i) => {
        const steps = stepsFrom(world, cells[i - 1] ?? from, diagonals, blocked);
        return sum +
          Math.min(...steps.filter((s) => keyOf(s.to) === keyOf(cell)).map((s) => s.cost));
      }, 0) / 10;
    const bounded = (distance: number) => distance <= maxDistance ? distance : Infinity;
    for (const from of open.slice(0, 4)) {
      const what = `seed ${seed}, from ${keyOf(from)}`;
      const truth = dijkstra(world, from, diagonals, blocked);
      const nearest = bounded(Math.min(...goals.map(truth))), followed: Point[] = [];
      assert.equal(field.distance(from), nearest, what);
      for (let at = field.next(from); at; at = field.next(at)) followed.push(at);
      assert.equal(walk(from, followed), nearest < Infinity ? nearest : 0, what);

      const to = random.pick(cellsOf(world));
      const { outcome, cells, distance } = terrain.findPath(from, to, { maxDistance, blocked });
      outcomes.add(outcome);
      assert.equal(distance, bounded(truth(to)), what);
      assert.equal(outcome === "found", distance < Infinity, what);
      if (outcome === "none") assert.equal(truth(to), Infinity, what);
      if (outcome === "limit") assert.ok(maxDistance < Infinity, what);
      if (outcome !== "found") continue;
      assert.deepEqual([cells.at(-1) ?? from, walk(from, cells)], [to, distance], what);
    }
  }
  assert.equal(outcomes.size, 3);
});

Deno.test("the default terrain has the walls of findRoute, for tiles of any size and shape", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = createRandom(seed), size = random.pick([1, 0.5, 8 / 7, 2]);
    const world = new World({ field: { width: 36, height: 6, wrap: random.pick(WRAPS) } });
    const tiles = Array.from({ length: 800 }, () => random.float() < 0.1 ? random.range(1, 3) : 0);
    tileLayers(world)
      .add("rock", { x: -2, width: 80, height: 10, tiles, tileWidth: size, tileHeight: size });
    const boxes = { 3: [{ x: 0.25, y: -0.5, width: 0.5, height: 1 }] };
    setSolid(world, "rock", [{ solid: [1], boxes, offsetX: 0.25 }, { oneWay: [2], layer: 2 }]);
    const mask = random.range(1, 3), terrain = defineTerrain({ mask })(world);
    for (let i = 0; i < 6; i++) {
      const [from, to] = [0, 18].map((x) => ({
        x: x + random.range(0, 17),
        y: random.range(0, 5),
      }));
      const route = findRoute(world, from, (cell) => keyOf(cell) === keyOf(to), () => true, mask);
      assert.equal(terrain.findPath(from, to).distance, route?.length ?? Infinity, `seed ${seed}`);
    }
  }
});

Deno.test("a follower of any size up to a cell reaches the goal, with no snag and no long way round", () => {
  let walks = 0;
  for (let seed = 0; seed < 150; seed++) {
    const random = createRandom(seed), world = randomWorld(random, "......##", 3);
    const [start, goal] = random.shuffle(Maze(world).cells("."));
    const field = random.pick([Solid, Diagonal])(world).distancesTo(goal);
    if (field.distance(start) === Infinity) continue;
    const size = random.pick([0.2, 0.6, 0.9, 1]), speed = random.pick([0.13, 0.25, 0.4]);
    const swept = seed % 2 === 0, ticks = (field.distance(start) + 1) * (1.15 / speed + 1);
    const [x, y] = [start.x, start.y].map((at) => at + random.float() * (1 - size));
    const body = Body({ width: size, height: size, response: swept ? "slide" : "none" });
    const follower = world.spawn(Position.at(x, y), Velocity(), body);
    for (let tick = 0; tick < ticks; tick++) {
      world.set(follower, Velocity, field.velocity(follower, speed));
      world.step(swept ? [sweep, wraparound] : [movement, wraparound]);
      // With no sweep to stop it, it keeps out of the walls by itself.
      const at = world.get(follower, Position), inner = size - 0.002;
      const box = { x: at.x + 0.001, y: at.y + 0.001, width: inner, height: inner };
      assert.equal(solidAt(world, box), undefined, `seed ${seed}, tick ${tick}`);
    }
    const at = world.get(follower, Position), margin = (1 - size) / 2;
    assert.ok(length(at.x - margin - goal.x, at.y - margin - goal.y) < 0.001, `seed ${seed}`);
    walks++;
  }
  assert.ok(walks > 80);
});

Deno.test("a follower with an offset body arrives over dear ground and one-way tiles", () => {
  let walks = 0;
  for (let seed = 0; seed < 150; seed++) {
    const random = createRandom(seed), world = randomWorld(random, "......##~^__", 4);
    const [start, goal] = random.shuffle(Maze(world).cells("."));
    const field = random.pick(Costly)(world).distancesTo(goal), size = random.pick([0.8, 1]);
    if (field.distance(start) === Infinity) continue;
    const follower = world.spawn(
      Position.at(start.x - 0.25, start.y - 0.75),
      BodyShape({ offsetX: 0.25, offsetY: 0.75 }),
      Body({ width: size, height: size, response: "slide" }),
      Velocity(),
    );
    while (field.distance(follower) > 0) {
      world.set(follower, Velocity, field.velocity(follower, 0.3));
      world.step([sweep, wraparound]);
      assert.ok(world.tick < 600, `seed ${seed}`);
    }
    walks++;
  }
  assert.ok(walks > 80);
});

Deno.test("in the open a follower heads straight for the goal, the short way round", () => {
  const world = new World({ field: { width: 60, height: 30, wrap: ["left", "right"] } });
  const hero = world.spawn(Position.at(2, 9.25), Body({ width: 0.5, height: 0.5 }));
  const field = Solid(world).distancesTo(hero);
  for (const [x, y, dx, dy] of [[14.25, 4.5, -12, 5], [58.25, 12.5, 4, -3], [2.75, 9.5, -1, 0]]) {
    const way = field.velocity({ x, y }), far = length(dx, dy);
    assert.ok(length(way.x - dx / far, way.y - dy / far) < 1e-12);
  }
  assert.deepEqual(field.velocity({ x: 2.75, y: 9.5 }, 3), { x: -0.5, y: 0 });
  assert.deepEqual(field.velocity(hero, 3), { x: 0, y: 0 });
});

Deno.test("a follower goes round dear ground, leaves a wall, and comes in from outside", () => {
  const world = mazeWorld("....... .^^^^^. ####### ####### .......");
  const field = Costly[1](world).distancesTo({ x: 6, y: 1 });
  assert.equal(field.velocity({ x: 1.5, y: 0.5 }).y, 0);
  assert.deepEqual(field.velocity({ x: 3.5, y: 2.5 }), { x: 0, y: -1 });
  assert.deepEqual(field.next({ x: 3, y: 3 }), { x: 3, y: 4 });
  assert.deepEqual(field.velocity({ x: -20, y: 0.5 }), { x: 1, y: 0 });
  const cutOff = { x: 3, y: 4 };
  assert.deepEqual(
    [field.distance(cutOff), field.next(cutOff), field.direction(cutOff), field.velocity(cutOff)],
    [Infinity, undefined, undefined, { x: 0, y: 0 }],
  );
  assert.equal(Solid(world).distancesTo({ x: 0, y: 2 }).distance({ x: 0, y: 0 }), 2);
  assert.equal(Solid(world).distancesTo([]).distance({ x: 0, y: 0 }), Infinity);
  const tower = { x: 6, y: 1 };
  assert.equal(Solid(world).distancesTo(tower, { blocked: [tower] }).distance(tower), Infinity);
});

Deno.test("a field follows each change and each restore, and one in hand stays as it was", () => {
  const world = mazeWorld("... ... ..."), from = { x: 0, y: 0 }, to = { x: 2, y: 0 };
  const Muddy = defineTerrain({ over: "mud", costs: { 7: 2 } });
  const mud = tileLayers(world).add("mud"), rock = tileLayers(world).add("rock");
  const cached = defineCache(
    [Maze, tileLayers, TileSolids],
    (world) => Muddy(world).findPath(from, to).distance,
  );
  const first = Muddy(world).distancesTo(to), history = [[world.snapshot(), 2] as const];
  const check = (distance: number) => {
    assert.deepEqual([Muddy(world).distancesTo(to).distance(from), cached(world)], [
      distance,
      distance,
    ]);
    history.push([world.snapshot(), distance as 2]);
  };
  mud.put({ x: 1, y: 0 }, 7), check(3);
  Maze(world).put({ x: 1, y: 0 }, "#"), check(4);
  rock.put({ x: 1, y: 1 }, 1), check(4);
  setSolid(world, "rock"), check(6);
  rock.put({ x: 1, y: 2 }, 1), check(Infinity);
  tileLayers(world).remove("rock"), check(4);
  for (const [snapshot, distance] of createRandom(1).shuffle([...history, ...history])) {
    world.restore(snapshot);
    check(distance);
  }
  assert.equal(first.distance(from), 2);
});

Deno.test("a search on a huge field is bounded, or refused", () => {
  const world = new World({ field: { width: 90_000, height: 90_000, wrap: true } });
  const terrain = Diagonal(world), home = { x: 1, y: 1 }, near = { x: 89_998, y: 89_997 };
  assert.throws(() => terrain.distancesTo(home), /at most 4194304 cells.*maxDistance/);
  assert.equal(terrain.distancesTo(home, { maxDistance: 30 }).distance(near), 5.2);
  assert.equal(terrain.findPath(near, { x: 3000, y: 5 }).cells.length, 3002);
  assert.deepEqual(terrain.findPath(home, { x: 3000, y: 5 }, { maxCells: 100 }), {
    outcome: "limit",
    cells: [],
    distance: Infinity,
  });
});

Deno.test("slips in a terrain or a search are named", () => {
  const world = mazeWorld("..."), cell = { x: 0, y: 0 }, gone = world.spawn(Position());
  world.despawn(gone);
  const slips: [() => unknown, RegExp][] = [
    [() => defineTerrain({ diagonal: true } as never), /option "diagonal": use over/],
    [() => defineTerrain({ costs: { 1: 2 } }), /over a grid or a tile layer/],
    [() => defineTerrain({ over: Maze }), /needs costs/],
    [() => defineTerrain({ over: Maze, costs: { x: 2 } }), /Unknown letter "x"/],
    [() => defineTerrain({ over: Maze, costs: { "#": 0 } }), /cost of "#".*1 to 100, not 0/],
    [() => defineTerrain({ over: "a", costs: { "#": 2 } }), /tile with a cost.*not "#"/],
    [() => defineTerrain({ over: "a", costs: {} })(world).distancesTo(cell), /tile layer "a"/],
    [() => Solid(world).distancesTo(gone), /not alive/],
    [() => Solid(world).distancesTo(undefined as never), /Expected an entity, a point or a box/],
    [() => Solid(world).findPath(cell, { x: NaN, y: 0 }), /Expected an entity/],
    [() => Solid(world).distancesTo(cell, { maxDistance: -1 }), /maxDistance must be 0 or more/],
    [() => Solid(world).distancesTo(cell).velocity(cell, NaN), /speed must be 0 or more/],
  ];
  for (const [slip, message] of slips) assert.throws(slip, message);
});
