import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { platformsGame } from "../../support/everything/platforms.ts";

const GRAVITY = 0.02, SOLID = 1, RIDER = 2;
const units = (cells: number) => Math.round(cells * q.UNITS_PER_CELL);
const Falls = q.defineComponent("Falls");
const at = (world: q.World, entity: q.Entity) => world.get(entity, q.Position);

function fall(world: q.World) {
  for (const entity of world.each(Falls)) {
    world.set(entity, q.Velocity, { y: world.get(entity, q.Velocity).y + GRAVITY });
  }
}

const rider = (world: q.World, x: number, y: number, body = {}) =>
  world.spawn(
    q.Position.at(x, y),
    q.Velocity(),
    q.Body({ response: "slide", layer: RIDER, ...body }),
    Falls(),
  );

/** A way to move a platform: its parts, and how it takes one step. */
interface Drive {
  parts(body: object, x: number, y: number): q.Part[];
  step(world: q.World, platform: q.Entity, speed: q.Point): void;
}

const DRIVES: Record<string, Drive> = {
  swept: {
    parts: (body) => [q.Velocity(), q.Body({ ...body, response: "pass", mask: 0 }), q.Carrier()],
    step: (world, platform, speed) => world.set(platform, q.Velocity, speed),
  },
  movement: {
    parts: (body) => [q.Velocity(), q.Body(body), q.Carrier()],
    step(world, platform, speed) {
      world.set(platform, q.Velocity, speed);
      q.movement(world);
    },
  },
  placed: {
    parts: (body, x, y) => [q.Body(body), q.Carrier.at(x, y)],
    step(world, platform, speed) {
      const { x, y } = at(world, platform);
      world.set(platform, q.Position, { x: x + speed.x, y: y + speed.y });
    },
  },
};

function scene({ drive = "swept", x = 50, y = 50, width = 4, oneWay = false, field = {} } = {}) {
  const world = new q.World({ field: { width: 100, height: 100, ...field } });
  const { parts, step } = DRIVES[drive];
  const platform = world.spawn(q.Position.at(x, y), ...parts({ width, oneWay }, x, y));
  const tick = (x: number, y: number, ...rules: q.System[]) =>
    world.step([() => step(world, platform, { x, y }), fall, ...rules, q.sweep]);
  /** Where a body is from the platform, in units, the shorter way round. */
  const offset = (entity: q.Entity) =>
    ([["x", "width"], ["y", "height"]] as const).map(([axis, side]) => {
      const span = units(world.field[side]);
      const apart = units(at(world, entity)[axis]) - units(at(world, platform)[axis]);
      return apart - Math.round(apart / span) * span + 0;
    });
  return { world, platform, tick, offset };
}

Deno.test("a carrier holds its stacks whichever way it turns, however it is moved", () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = q.createRandom(seed), drive = Object.keys(DRIVES)[seed % 3];
    // Every tenth has so many riders that they are swept as a crowd.
    const columns = seed % 10 === 9 ? 12 : 2, wrap = seed % 2 === 0;
    const field = wrap ? { width: 30, height: 12, wrap } : { width: 300, height: 300 };
    const [x, y] = wrap ? [27, 4] : [150, 150];
    const oneWay = random.float() < 0.5;
    const { world, tick, offset } = scene({ drive, x, y, width: columns, oneWay, field });
    const riders = random.shuffle(Array.from({ length: 3 * columns }, (_, i) => i)).map((i) =>
      rider(world, x + i % columns, y - 1 - Math.floor(i / columns), {
        response: random.pick(["slide", "slide", "stop"]),
      })
    );
    const offsets = riders.map(offset), speed = () => random.pick([0, 6 * random.float() - 3]);
    const grounded = () => assert.ok(riders.every((each) => q.isGrounded(world, each)), `${seed}`);
    for (let i = 0; i < 25; i++) {
      tick(speed(), speed(), ...drive === "movement" && i === 0 ? [] : [grounded]);
      assert.deepEqual(riders.map(offset), offsets, `seed ${seed}, tick ${world.tick}`);
      grounded();
      for (const each of riders) assert.deepEqual(world.get(each, q.Velocity), { x: 0, y: 0 });
      assert.equal(world.events(q.Contact).length, riders.length);
    }
  }
});

Deno.test("a carrier that bounces in the middle of a tick keeps its riders", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = q.createRandom(seed), world = new q.World({ field: { width: 14, height: 20 } });
    const CEILING = 4, speed = () => random.pick([0, 3, 3]) * (random.float() - 0.5);
    world.spawn(q.Position.at(0, 5), q.Body({ width: 14, layer: CEILING }));
    const platform = world.spawn(
      q.Position.at(5, 12),
      q.Velocity.of(speed(), speed()),
      q.Body({ width: 5, response: "bounce", oneWay: seed % 2 === 0 }),
      q.Carrier(),
    );
    const places = [[1.5, -1], [2.5, -1], [2, -2]];
    const riders = places.map(([x, y]) => rider(world, 5 + x, 12 + y, { mask: SOLID | RIDER }));
    const { x, y } = world.get(platform, q.Velocity);
    for (let i = 0; i < 60; i++) {
      world.step([fall, q.sweep]);
      const base = at(world, platform), now = world.get(platform, q.Velocity);
      assert.deepEqual(
        riders.map((each) => [at(world, each).x - base.x, at(world, each).y - base.y].map(units)),
        places.map((place) => place.map(units)),
        `seed ${seed}, tick ${world.tick}`,
      );
      assert.deepEqual([now.x, now.y].map(Math.abs), [x, y].map(Math.abs));
    }
  }
});

Deno.test("a body that lands on a carrier rides it from the next tick, even if it turns", () => {
  for (let seed = 0; seed < 90; seed++) {
    const random = q.createRandom(seed), drive = Object.keys(DRIVES)[seed % 3];
    const { world, tick, offset } = scene({ drive, x: 30, width: 40, oneWay: seed % 4 < 2 });
    const under = seed % 2 ? [rider(world, 40, 49, { width: 20 })] : [];
    const hero = rider(world, 50, 46 + random.float()), y = 0.4 * random.float() - 0.3;
    do tick(0.1, y); while (!world.events(q.Contact).some(({ entity }) => entity === hero));
    const landed = offset(hero);
    assert.equal(landed[1], units(-1 - under.length), `seed ${seed}`);
    for (const way of [-1, 1, -1]) {
      tick(way, -way * Math.sign(-y));
      assert.deepEqual(offset(hero), landed, `seed ${seed}`);
    }
  }
});

Deno.test("a rider walks at its own speed, and is stopped by walls and tiles with its stack", () => {
  for (const wall of ["body", "tile"]) {
    const { world, tick, offset } = scene({ width: 10 });
    if (wall === "body") world.spawn(q.Position.at(58, 49), q.Body());
    else {
      q.tileLayers(world).add("walls").put({ x: 58, y: 49 }, 1);
      q.setSolid(world, "walls");
    }
    const crate = rider(world, 54, 49), hat = rider(world, 54, 48);
    world.set(crate, q.Velocity, { x: 0.25 });
    tick(0.5, 0);
    assert.deepEqual([offset(crate)[0], world.get(crate, q.Velocity).x], [units(4.25), 0.25]);
    for (let i = 0; i < 5; i++) tick(0.7, 0);
    assert.deepEqual([at(world, crate), at(world, hat)], [{ x: 57, y: 49 }, { x: 57, y: 48 }]);
    assert.ok(world.events(q.Contact).some((each) => each.entity === crate && each.normalX < 0));
    tick(-0.5, 0);
    assert.deepEqual([at(world, crate).x, at(world, hat).x], [56.5, 56.5]);
  }
});

Deno.test("a sinking carrier leaves its rider on a ledge, and a rising one picks it up", () => {
  const { world, tick } = scene({ oneWay: true });
  world.spawn(q.Position.at(53.5, 52), q.Body());
  const hero = rider(world, 53, 49);
  for (let i = 0; i < 10; i++) tick(0, 0.7);
  assert.deepEqual(at(world, hero), { x: 53, y: 51 });
  for (let i = 0; i < 10; i++) tick(0, -0.7);
  assert.deepEqual(at(world, hero), { x: 53, y: 49 });
});

Deno.test("a jump leaves a carrier at any speed, and keeps only its speed upward", () => {
  for (const y of [-1, 0, 1]) {
    const { world, tick, offset } = scene(), hero = rider(world, 51, 49);
    tick(0.1, y);
    tick(0.1, y, () => world.set(hero, q.Velocity, { y: -0.25 }));
    assert.deepEqual(world.get(hero, q.Velocity), { x: 0, y: Math.min(0, y) - 0.25 });
    tick(0.1, y);
    assert.ok(!q.isGrounded(world, hero) && offset(hero)[1] < units(-1.4));
  }
});

Deno.test("a carrier that is put far away, or has no Carrier, takes no rider along", () => {
  const { world, platform, tick } = scene({ drive: "placed" }), hero = rider(world, 51, 49);
  tick(-5, 0);
  assert.deepEqual([at(world, hero).x, q.isGrounded(world, hero)], [51, false]);
  const other = rider(world, 46, 49);
  world.remove(platform, q.Carrier);
  tick(0.5, 0);
  assert.deepEqual(at(world, other), { x: 46, y: 49 });
  world.add(platform, q.Carrier(), q.Body({ cell: true }));
  assert.throws(() => tick(0, 0), /cell Body, which cannot be a Carrier/);
});

Deno.test("no rider is carried into a wall", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = q.createRandom(seed), drive = Object.keys(DRIVES)[seed % 3];
    const field = { width: 20, height: 20, wrap: true };
    const { world, tick } = scene({ drive, x: 5, y: 10, width: 10, oneWay: true, field });
    const tiles = Array.from({ length: 400 }, () => +(random.float() < 0.08));
    q.tileLayers(world).add("walls", { tiles }).fill({ x: 5, y: 8, width: 10, height: 2 }, 0);
    q.setSolid(world, "walls");
    const riders = [6, 7, 9, 12].flatMap((x) => [rider(world, x, 9), rider(world, x + 0.3, 8)]);
    for (let i = 0; i < 30; i++) {
      world.set(random.pick(riders), q.Velocity, { x: random.float() - 0.5 });
      tick(4 * random.float() - 2, 2 * random.float() - 1);
      for (const each of riders) {
        const box = { ...at(world, each), width: 1, height: 1 };
        assert.equal(q.solidAt(world, box), undefined, `seed ${seed}`);
        assert.deepEqual(q.bodiesIn(world, box, RIDER), [each], `seed ${seed}`);
      }
    }
  }
});

Deno.test("a drop goes through the one-way floor that is stood on, and lands on the next", () => {
  for (const kind of ["bodies", "tiles"]) {
    const world = new q.World({ field: { width: 6, height: 10 } });
    const floors = q.tileLayers(world).add("floors", { tileHeight: 0.25 });
    q.setSolid(world, "floors", { oneWay: [1], solid: [2] });
    for (const [x, y, tile] of [[1, 3, 1], [2, 3, 1], [1, 3.25, 1], [1, 6, 1], [2, 6, 2]]) {
      if (kind === "tiles") floors.put({ x, y: 4 * y }, tile);
      else world.spawn(q.Position.at(x, y), q.Body({ height: 0.25, oneWay: tile === 1 }));
    }
    const hero = rider(world, 1.5, 2);
    const drop = () => {
      const dropped = q.dropThrough(world, hero);
      assert.equal(q.dropThrough(world, hero), false);
      for (let i = 0; i < 40; i++) world.step([fall, q.sweep]);
      return [dropped, at(world, hero).y];
    };
    assert.deepEqual([drop(), drop(), drop()], [[true, 2.25], [true, 5], [false, 5]]);
    world.set(hero, q.Position, { x: 1 });
    assert.deepEqual([drop(), drop()], [[true, 9], [false, 9]]);
    world.set(hero, q.Velocity, { y: -0.56 });
    for (let i = 0; i < 60; i++) world.step([fall, q.sweep]);
    assert.equal(at(world, hero).y, 2);
  }
});

Deno.test("a drop leaves a carrier, even one that sinks away in that tick", () => {
  for (const drive in DRIVES) {
    for (const [before, after] of [[-0.3, 0.3], [0.3, 0.3], [0.3, -0.3], [0, 0]]) {
      const { world, tick, offset } = scene({ drive, oneWay: true, y: 20 });
      const hero = rider(world, 51, 19);
      tick(0, before);
      tick(0, after, () => assert.ok(q.dropThrough(world, hero)));
      for (let i = 0; i < 50; i++) tick(0, after);
      assert.ok(offset(hero)[1] > units(1), `${drive} ${before} ${after}`);
    }
  }
});

Deno.test("a game's own Carrier, and a cache that asks isGrounded, are left alone", () => {
  const world = new q.World({ field: { width: 4, height: 4 } });
  const hero = rider(world, 1, 1);
  world.spawn(q.Position.at(1, 2), q.Body(), q.defineComponent("Carrier", { load: "u8" })());
  world.step([fall, q.sweep]);
  assert.ok(q.defineCache([q.Position, q.Body], (world) => q.isGrounded(world, hero))(world));
});

Deno.test("a body with an offset rides, and drops, by its box", () => {
  for (const drive in DRIVES) {
    const { world, platform, tick, offset } = scene({ drive, oneWay: true });
    const hero = rider(world, 60, 45);
    world.add(platform, q.BodyShape({ offsetX: 2, offsetY: 1 }));
    world.add(hero, q.BodyShape({ offsetX: -7, offsetY: 5 }));
    for (const way of [1, -1, -1]) tick(way, way);
    assert.deepEqual(offset(hero), [10, -5].map(units));
    assert.ok(q.dropThrough(world, hero));
    for (let i = 0; i < 20; i++) tick(0, 0);
    assert.ok(offset(hero)[1] > units(-3));
  }
});

Deno.test("rides, drops and turns are the same after a seek, and from a save of any tick", () => {
  let drops = 0;
  for (let seed = 0; seed < 6; seed++) {
    const game = platformsGame(seed), run = q.simulate(game, { seed, checkWrites: true });
    const stateOf = ({ world }: typeof run) => [q.checksum(world), world.events(q.Contact)];
    const states = [stateOf(run)];
    while (run.tick < 30) {
      const resumed = q.resume(game, run.save()).step();
      states.push(stateOf(run.step()));
      assert.deepEqual(stateOf(resumed), states.at(-1), `seed ${seed}, tick ${run.tick}`);
    }
    drops += run.score!;
    for (const tick of [7, 29, 18]) assert.deepEqual(stateOf(run.seek(tick)), states[tick]);
  }
  assert.ok(drops > 5);
});
