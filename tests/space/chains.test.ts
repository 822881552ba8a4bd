import assert from "node:assert/strict";
import { Body, Contact, createRandom, Position, sweep, Velocity, World } from "../../mod.ts";

const UNITS = 7200, LENGTH = 1000;
const RESPONSES = ["slide", "stop", "bounce"] as const;
const WAYS = [["x", 1], ["x", -1], ["y", 1], ["y", -1]] as const;

interface Chain {
  count: number;
  kinds?: readonly typeof RESPONSES[number][];
  heading?: typeof WAYS[number];
  gap?: number;
  speed?: number;
  /** Toward the pusher, and toward the floor that the chain lies on. */
  gravity?: [back: number, down: number];
  /** The room between the last crate and a wall. */
  room?: number;
  wrap?: boolean;
  ticks?: number;
  seed?: number;
  revision?: number;
}

/** Pushes a row of crates, spawned in any order. Returns each tick's places in units, the pusher's first. */
function shove(chain: Chain) {
  const { count, kinds = ["slide"], heading: [axis, way] = WAYS[0], gap = 0, speed = 0.3 } = chain;
  const { gravity = [0, 0], room, wrap = false, ticks = 20, seed = 0, revision } = chain;
  const world = new World({ field: { width: LENGTH, height: LENGTH, wrap }, revision });
  const across = axis === "x" ? "y" : "x", start = wrap ? LENGTH - 3 : 5;
  const at = (place: number) => {
    const along = way > 0 ? start + place : LENGTH - 1 - start - place;
    return Position({ [axis]: (along + LENGTH) % LENGTH, [across]: LENGTH - 1 });
  };
  const parts = Array.from({ length: count + 1 }, (_, i) => [
    at(i * (1 + gap)),
    Velocity({ [axis]: i ? 0 : speed * way }),
    Body(i ? { response: kinds[i % kinds.length] } : { response: "pass", mask: 0 }),
  ]);
  const random = createRandom(seed), entities = parts.map(() => world.spawn());
  for (let i = count; i > 0; i--) {
    const j = random.range(0, i);
    [entities[i], entities[j]] = [entities[j], entities[i]];
  }
  parts.forEach((own, i) => own.forEach((part) => world.add(entities[i], part)));
  if (room !== undefined) world.spawn(at(count * (1 + gap) + 1 + room), Body());

  return Array.from({ length: ticks }, () => {
    for (const crate of entities.slice(1)) {
      const now = world.get(crate, Velocity);
      world.set(crate, Velocity, {
        [axis]: now[axis] - gravity[0] * way,
        [across]: now[across] + gravity[1],
      });
    }
    world.step([sweep]);
    return entities.map((entity) => {
      const along = world.get(entity, Position)[axis];
      const place = way > 0 ? along - start : LENGTH - 1 - start - along;
      return Math.round((place + LENGTH) * UNITS) % (LENGTH * UNITS);
    });
  });
}

function assertApart(history: number[][], chain: Chain, from = 0) {
  history.forEach((places, tick) => {
    const i = places.findIndex((place, i) => i > from && place - places[i - 1] < UNITS);
    assert.equal(i, -1, `tick ${tick}: crate ${i} is entered in ${JSON.stringify(chain)}`);
  });
}

function* shortChains(): Generator<Chain> {
  let seed = 0;
  for (
    const kinds of [["slide"], ["stop"], ["bounce"], RESPONSES, [
      "bounce",
      "bounce",
      "slide",
    ]] as const
  ) {
    for (const heading of WAYS) {
      for (const gravity of [[0, 0], [0.02, 0], [0, 0.02]] as [number, number][]) {
        for (const gap of [0, 0.13]) {
          yield {
            count: 5,
            kinds,
            heading,
            gravity,
            gap,
            seed,
            wrap: seed++ % 5 < 2 && !gravity[1],
            ticks: 8,
          };
        }
      }
    }
  }
}

Deno.test("a pushed chain moves together, whatever its responses, heading, gaps and ids", () => {
  for (const chain of shortChains()) {
    const history = shove(chain), last = history.at(-1)!;
    assertApart(history, chain);
    assert.equal(last[0], 2.4 * UNITS);
    if (chain.kinds!.includes("bounce")) continue;
    // Rounding may leave a unit between two crates.
    last.forEach((place, i) => assert.ok(place - last[0] - i * UNITS <= i, JSON.stringify(chain)));
  }
});

Deno.test("a chain that meets a wall closes up, and enters neither the wall nor itself", () => {
  for (const short of shortChains()) {
    const chain = { ...short, room: 0.5, ticks: 5 }, history = shove(chain);
    const wall = Math.round((5 * (1 + chain.gap!) + 1.5) * UNITS);
    assertApart(history.map((places) => [...places, wall]), chain, 1);
    assert.ok(history[4][1] >= wall - 5 * UNITS - 5, JSON.stringify(chain));
  }
});

Deno.test("a chain that is a crowd moves together too, and closes up at a wall", () => {
  for (const short of shortChains()) {
    const chain = { ...short, count: 40, gap: short.gap! / 10, ticks: 4 }, history = shove(chain);
    assertApart(history, chain);
    const last = history[3], wall = Math.round((40 * (1 + chain.gap) + 1.25) * UNITS);
    if (!chain.kinds!.includes("bounce")) {
      assert.deepEqual(last, last.map((_, i) => (1.2 + i) * UNITS).map(Math.round));
    }
    const walled = shove({ ...chain, room: 0.25 });
    assertApart(walled.map((places) => [...places, wall]), chain, 1);
  }
});

Deno.test("a chain may be longer than a body's hits in a tick", () => {
  const chains: Chain[] = [
    { count: 300, heading: ["y", -1], gravity: [0.02, 0], ticks: 2 },
    { count: 300, kinds: ["stop"], gap: 0.001, speed: 0.5, ticks: 1 },
    { count: 300, kinds: ["bounce"], heading: ["x", -1], wrap: true, ticks: 1 },
  ];
  for (const chain of chains) assertApart(shove(chain), chain);
});

Deno.test("in revision 1 the pusher goes into the first of two crates", () => {
  assert.deepEqual(shove({ count: 2, speed: 0.5, ticks: 1, revision: 1 }), [[3600, 7200, 14400]]);
  assert.deepEqual(shove({ count: 2, speed: 0.5, ticks: 1 }), [[3600, 10800, 18000]]);
});

function crate(world: World, x: number, y: number, response: typeof RESPONSES[number] = "slide") {
  return world.spawn(Position.at(x, y), Velocity(), Body({ response }));
}

Deno.test("a crate that rests on the chain, corner to corner with a link, does not jam it", () => {
  const world = new World({ field: { width: 20, height: 10 } });
  world.spawn(Position.at(0, 9), Velocity.of(0.25, 0), Body({ response: "pass", mask: 0 }));
  const crates = [crate(world, 1, 9), crate(world, 2, 9), crate(world, 2, 8)];
  for (const each of crates) world.set(each, Velocity, { y: 0.02 });
  world.step([sweep]);
  assert.deepEqual(crates.map((each) => world.get(each, Position)), [
    { x: 1.25, y: 9 },
    { x: 2.25, y: 9 },
    { x: 2, y: 8 },
  ]);
});

Deno.test("a stopping body is moved by a lift and a pusher at once", () => {
  const world = new World({ field: { width: 20, height: 20 } });
  const ignoring = { response: "pass", mask: 0 } as const;
  world.spawn(Position.at(0, 10), Velocity.of(0, -0.5), Body({ width: 20, ...ignoring }));
  world.spawn(Position.at(3.75, 0), Velocity.of(0.5, 0), Body({ height: 10, ...ignoring }));
  const box = crate(world, 5, 9, "stop");
  world.step([sweep]);
  assert.deepEqual(world.get(box, Position), { x: 5.25, y: 8.5 });
});

Deno.test("a body stops at the limit of positions, with no contact, and so does one behind it", () => {
  for (const response of ["pass", ...RESPONSES] as const) {
    for (const [axis, way] of WAYS) {
      const world = new World({ field: { width: 9, height: 9, wrap: true, crossing: "border" } });
      const [first, second] = [0, 1].map((i) =>
        world.spawn(Position({ [axis]: -5 * i * way }), Velocity(), Body({ response }))
      );
      for (let tick = 0; tick < 300; tick++) {
        for (const body of [first, second]) {
          world.set(body, Velocity, { [axis]: world.get(body, Velocity)[axis] + 100 * way });
        }
        world.step([sweep]);
        assert.ok(world.events(Contact).every(({ other }) => other === first || other === second));
      }
      assert.equal(world.get(first, Position)[axis], 90_000 * way);
      assert.equal(world.get(first, Velocity)[axis], 0);
      const behind = world.get(second, Position)[axis] * way;
      assert.ok(response === "pass" ? behind === 90_000 : behind <= 89_999);
    }
  }
});

Deno.test("a body that falls round a joined edge is held to the top speed; one in a box is refused", () => {
  const fall = (wrap: boolean, revision: number) => {
    const world = new World({ field: { width: 9, height: 9, wrap }, revision });
    const body = crate(world, 1, 1);
    world.set(body, Velocity, { y: 4001 });
    world.step([sweep]);
    return world.get(body, Velocity).y;
  };
  assert.equal(fall(true, 2), 4000);
  assert.throws(() => fall(false, 2), /too fast/);
  assert.throws(() => fall(true, 1), /too fast/);
});
