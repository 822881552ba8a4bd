import assert from "node:assert/strict";
import * as q from "../../mod.ts";

const UNITS = 7200, CELLS = 16, SIDE = CELLS * UNITS;
const BLOCKED = ["slide", "stop", "bounce"] as const;

type Pair = number[];

/** In units. */
interface Piece {
  at: Pair;
  size: Pair;
  velocity: Pair;
  response: "none" | "pass" | typeof BLOCKED[number];
  layer?: number;
  mask?: number;
  oneWay?: boolean;
}

interface Scene {
  /** For each axis: whether its low edge is open, and its high one. */
  open: boolean[][];
  pieces: Piece[];
}

const CLOSED = [[false, false], [false, false]];

/** Still movers in a heap that only meet each other, and one over the whole field that meets all. */
const CROWD_MAKERS: Piece[] = Array.from({ length: 33 }, (_, i) => ({
  at: [0, 0],
  size: [SIDE, SIDE],
  velocity: [0, 0],
  response: "pass",
  layer: 0,
  mask: i ? 0 : 0xff,
  ...i && { layer: 0x80 },
}));

const inCrowd = (scene: Scene) => ({
  ...scene,
  pieces: [...scene.pieces.map((piece) => ({ mask: 1, ...piece })), ...CROWD_MAKERS],
});

/** Sets up a mirror image of a scene. All that goes in and comes out is as in the scene itself. */
function stage({ open, pieces }: Scene, flips = [false, false], swap = false) {
  const swapped = <T>(pair: T[]) => swap ? pair.toReversed() : pair;
  const flipped = (at: Pair, size = [0, 0], side = SIDE) =>
    at.map((n, axis) => (flips[axis] ? side - n - size[axis] : n) + 0);
  const vector = (pair: Pair) => flipped(pair, [0, 0], 0);
  const point = (pair: Pair) => ({ x: swapped(pair)[0] / UNITS, y: swapped(pair)[1] / UNITS });
  const units = ({ x, y }: q.Point) => swapped([x, y]).map((n) => Math.round(n * UNITS));
  const place = (at: q.Point, i: number) =>
    flipped(units(at), pieces[i].size).map((n, axis) =>
      open[axis].includes(true) ? (n + SIDE) % SIDE : n
    );
  const ends = swapped(open.map((ends, axis) => flips[axis] ? ends.toReversed() : ends)).flat();
  const wrap = (["left", "right", "top", "bottom"] as const).filter((_, i) => ends[i]);
  const world = new q.World({ field: { width: CELLS, height: CELLS, wrap } });
  const entities = pieces.map(({ at, size, velocity, ...body }) =>
    world.spawn(
      q.Position(point(flipped(at, size))),
      q.Velocity(point(vector(velocity))),
      q.Body({ width: point(size).x, height: point(size).y, ...body }),
    )
  );
  const numbers = new Map(entities.map((entity, i) => [entity, i]));
  function step(velocities: Pair[] = []) {
    velocities.forEach((pair, i) => world.set(entities[i], q.Velocity, point(vector(pair))));
    world.step([q.sweep]);
    return {
      places: entities.map((entity, i) => place(world.get(entity, q.Position), i)),
      velocities: entities.map((entity) => vector(units(world.get(entity, q.Velocity)))),
      contacts: world.events(q.Contact).map((contact) => [
        numbers.get(contact.entity)!,
        numbers.get(contact.other) ?? -1,
        ...vector(swapped([contact.normalX, contact.normalY])),
        ...place(contact, numbers.get(contact.entity)!),
      ]),
    };
  }
  return { world, step };
}

function overlap(open: boolean[][], a: Pair, aSize: Pair, b: Pair, bSize: Pair) {
  return [0, 1].every((axis) =>
    (open[axis].includes(true) ? [-SIDE, 0, SIDE] : [0]).some((lap) =>
      a[axis] < b[axis] + lap + bSize[axis] && b[axis] + lap < a[axis] + aSize[axis]
    )
  );
}

/** Boxes that start apart, on both sides of a wall one unit thick. On a grid, corners coincide. */
function randomCrowd(seed: number, grains = [3600, 1800, 1], most = 150) {
  const random = q.createRandom(seed), grain = random.pick(grains);
  const length = (min: number, max: number) =>
    random.range(Math.ceil(min * UNITS / grain), Math.floor(max * UNITS / grain)) * grain;
  const open = [[false, false], random.pick([[false, false], [true, true], [true, false]])];
  const kinds = random.pick([["slide"], ["bounce"], BLOCKED, BLOCKED] as const);
  const pieces: Piece[] = [
    { at: [SIDE / 2, 0], size: [1, SIDE], velocity: [0, 0], response: "none" },
  ];
  for (let tries = 0; tries < 4 * most && pieces.length <= most; tries++) {
    const at = [length(0, 15), length(0, 15)], size = [length(0.5, 1), length(0.5, 1)];
    if (pieces.some((other) => overlap(open, at, size, other.at, other.size))) continue;
    const response = random.float() < 0.1 ? "none" : random.pick<Piece["response"]>(kinds);
    pieces.push({ at, size, velocity: [0, 0], response });
  }
  const top = random.pick([0.5, 0.5, 2]), fast = random.pick([1, 1, 40]);
  const velocities = () =>
    pieces.map(() => [0, 1].map(() => length(-top, top) * (random.float() < 0.05 ? fast : 1)));
  return { open, pieces, random, length, velocities };
}

/** Adds bodies that ignore the rest and so push them, and ones that pass through. */
function addPushers({ pieces, random, length }: ReturnType<typeof randomCrowd>) {
  for (let i = 0; i < 4; i++) {
    pieces.push({
      at: [length(0, 12), length(0, 12)],
      size: [length(0.5, 4), length(0.5, 4)],
      velocity: [0, 0],
      response: random.pick(["pass", "slide", "bounce"]),
      mask: 0,
    }, { at: [0, 0], size: [3600, 3600], velocity: [0, 0], response: "pass", layer: 2 });
  }
}

const SEEDS = 24;

Deno.test("in a crowd nothing overlaps, goes through a thin wall or leaves the field", () => {
  let contacts = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const scene = randomCrowd(seed), { open, pieces } = scene, solid = pieces.length;
    if (seed % 2) addPushers(scene);
    const { step } = stage(inCrowd(scene));
    for (let tick = 0; tick < 6; tick++) {
      const { places, ...result } = step(tick % 3 ? [] : scene.velocities());
      contacts += result.contacts.length;
      for (let i = 1; i < solid; i++) {
        const { at, size } = pieces[i], [x, y] = places[i], what = `seed ${seed}, body ${i}`;
        assert.equal(x < SIDE / 2, at[0] < SIDE / 2, what);
        assert.ok(x >= 0 && x + size[0] <= SIDE && y >= 0, what);
        assert.ok(open[1][0] || y + size[1] <= SIDE, what);
        const entered = places.findIndex((place, j) =>
          j < i && overlap(open, places[i], size, place, pieces[j].size)
        );
        assert.equal(entered, -1, what);
      }
    }
  }
  assert.ok(contacts > 20_000, `${contacts}`);
});

Deno.test("a crowd and its mirror images give mirrored results", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    // Off the grid ties between the axes are very rare, so they can be swapped too.
    const offGrid = seed % 3 === 2, scene = randomCrowd(seed, offGrid ? [1] : [3600, 1800], 80);
    if (seed % 2) addPushers(scene);
    const upright = seed % 6 === 1, velocities = scene.velocities();
    if (upright) scene.pieces.forEach((piece, i) => piece.oneWay = i % 5 === 4);
    const play = (flips?: boolean[], swap?: boolean) => {
      const { step } = stage(seed % 4 < 2 ? inCrowd(scene) : scene, flips, swap);
      return [step(velocities), step()].map((tick) => ({
        ...tick,
        contacts: tick.contacts.map(String).sort().join(" "),
      }));
    };
    const expected = play();
    assert.deepEqual(play([true, false]), expected, `seed ${seed}`);
    if (!upright) assert.deepEqual(play([seed % 4 < 2, true]), expected, `seed ${seed}`);
    if (offGrid) assert.deepEqual(play(undefined, true), expected, `seed ${seed}`);
  }
});

Deno.test("a crowd goes on alike from a snapshot, whatever was swept before", () => {
  for (let seed = 0; seed < 6; seed++) {
    const scene = randomCrowd(seed), used = stage(scene), fresh = stage(scene);
    for (let tick = 0; tick < 3; tick++) used.step(scene.velocities());
    const snapshot = used.world.snapshot(), velocities = scene.velocities();
    const expected = used.step(velocities);
    for (const { world, step } of [used, fresh]) {
      world.restore(snapshot);
      assert.deepEqual(step(velocities), expected, `seed ${seed}`);
    }
  }
});

Deno.test("a few bodies do in a crowd what they do by themselves, but for rounding", () => {
  let contacts = 0;
  for (let seed = 0; seed < 12 * SEEDS; seed++) {
    const scene = randomCrowd(seed, [1], 12), { pieces, random, length } = scene;
    // Two movers, since a third makes ties that a crowd takes one by one.
    pieces.forEach((piece, i) => {
      piece.oneWay = i > 2 && random.float() < 0.2;
      piece.response = i === 1 || i === 2 ? random.pick([...BLOCKED, "pass"]) : "none";
      piece.velocity = [length(-9, 9), length(-9, 9)];
    });
    const alone = stage(scene).step(), crowded = stage(inCrowd(scene)).step();
    const own = crowded.contacts.filter(([i]) => i < pieces.length);
    // A body that is squeezed may meet the same surface fewer times.
    const met = (all: Pair[]) => new Set(all.map((contact) => contact.slice(0, 4).join()));
    assert.deepEqual(met(own), met(alone.contacts), `seed ${seed}`);
    for (const i of [1, 2]) {
      assert.deepEqual(crowded.velocities[i], alone.velocities[i], `seed ${seed}`);
      alone.places[i].forEach((n, axis) =>
        assert.ok(Math.abs(n - crowded.places[i][axis]) < UNITS / 100, `seed ${seed}`)
      );
    }
    contacts += own.length;
  }
  assert.ok(contacts > 400, `${contacts}`);
});

/** A body that is stopped two thirds of the way through its step of one unit down. */
const ROUNDED: Piece[] = [
  { at: [UNITS, UNITS], size: [UNITS, UNITS], velocity: [3, 1], response: "stop" },
  { at: [2 * UNITS + 2, 0], size: [UNITS, 3 * UNITS], velocity: [0, 0], response: "none" },
];

Deno.test("a group of 32 rounds toward the start, and one of 33 is a crowd and rounds to the nearest", () => {
  const fall = (pieces: Piece[]) => stage({ open: CLOSED, pieces }).step().places[0][1] - UNITS;
  const { pieces } = inCrowd({ open: CLOSED, pieces: ROUNDED });
  assert.deepEqual([fall(pieces.slice(0, -2)), fall(pieces.slice(0, -1))], [0, 1]);
  const apart = CROWD_MAKERS.map((piece) => ({ ...piece, at: [8 * UNITS, 0], size: [9, 9] }));
  assert.equal(fall([...ROUNDED, ...apart]), 0, "a crowd elsewhere changes nothing");
});

function row(count: number, response: typeof BLOCKED[number], gap = 0) {
  const world = new q.World({ field: { width: 3 * count, height: 3 } });
  const crates = q.createRandom(count).shuffle(Array.from({ length: count }, () => world.spawn()));
  crates.forEach((crate, i) => {
    world.add(crate, q.Position.at(1 + i * (1 + gap), 1), q.Velocity(), q.Body({ response }));
  });
  return { world, crates, places: () => crates.map((crate) => world.get(crate, q.Position).x) };
}

Deno.test("a pushed row of any length moves together, with a few contacts for each crate", () => {
  for (const response of BLOCKED) {
    const { world, crates, places } = row(2000, response);
    world.spawn(q.Position.at(0, 1), q.Velocity.of(0.25, 0), q.Body({ response: "pass", mask: 0 }));
    world.spawn(q.Position.at(2001.5, 1), q.Body());
    for (const moved of [0.25, 0.5, 0.5]) {
      world.step([q.sweep]);
      assert.deepEqual(places(), crates.map((_, i) => 1 + i + moved));
      assert.ok(world.events(q.Contact).length <= (response === "bounce" ? 70 : 5) * 2000);
    }
  }
});

Deno.test("a queue in which each is faster than the one ahead takes one contact for each", () => {
  const { world, crates, places } = row(2000, "slide");
  crates.forEach((crate, i) => world.set(crate, q.Velocity, { x: 0.25 + (1999 - i) / UNITS }));
  world.step([q.sweep]);
  assert.deepEqual(places(), crates.map((_, i) => 1.25 + i));
  assert.equal(world.events(q.Contact).length, 2 * 1999);
});

Deno.test("a speed is handed down a row from a crowd to bodies that were out of its reach", () => {
  const { world, crates, places } = row(200, "bounce", 0.125);
  world.set(crates[0], q.Velocity, { x: 30 });
  const trigger = world.spawn(q.Position.at(226.5, 1), q.Trigger());
  world.step([q.sweep, q.triggers]);
  assert.deepEqual(places(), crates.map((_, i) => i < 199 ? 1.125 + i * 1.125 : 230));
  assert.deepEqual(world.events(q.TriggerLeave), [{ trigger, entity: crates[199] }]);
});

Deno.test("a fast body changes nothing away from its path, whatever its response", () => {
  const play = (response?: Piece["response"]) => {
    const world = new q.World({ field: { width: 81, height: 81 } }), random = q.createRandom(1);
    const drift = () => random.float() * 0.4 - 0.2;
    const bodies = Array.from({ length: 1600 }, (_, i) =>
      world.spawn(
        q.Position.at(i % 40 * 2 + random.float(), Math.floor(i / 40) * 2 + random.float()),
        q.Velocity.of(drift(), drift()),
        q.Body({ response: "bounce" }),
      ));
    if (response) world.spawn(q.Position.at(2, 2), q.Velocity.of(3, 3), q.Body({ response }));
    world.step([q.sweep]);
    return bodies.slice(800).map((body) => world.get(body, q.Position));
  };
  // In one group with it, each would be rounded at every hit of every other.
  const calm = play();
  for (const response of ["pass", ...BLOCKED] as const) assert.deepEqual(play(response), calm);
});

Deno.test("a crowd stops at the limit of positions", () => {
  const world = new q.World({ field: { width: 9, height: 9, wrap: true, crossing: "border" } });
  const bodies = Array.from(
    { length: 40 },
    (_, i) =>
      world.spawn(q.Position.at(89_999 - i, 0), q.Velocity.of(5, 0), q.Body({ response: "slide" })),
  );
  world.step([q.sweep]);
  assert.deepEqual(
    bodies.map((body) => world.get(body, q.Position).x),
    bodies.map((_, i) => 90_000 - i),
  );
  assert.ok(world.events(q.Contact).every(({ other }) => bodies.includes(other)));
});
