import assert from "node:assert/strict";
import {
  bodiesIn,
  bodiesWithin,
  Body,
  bodyBox,
  BodyShape,
  collision,
  Contact,
  createRandom,
  defineCache,
  defineComponent,
  EdgeHit,
  type Entity,
  follow,
  isGrounded,
  movement,
  nearestBody,
  Overlap,
  Position,
  query,
  raycast,
  setSolid,
  sweep,
  TileContact,
  tileLayers,
  Trigger,
  TriggerEnter,
  triggers,
  triggersAt,
  TriggerShape,
  Velocity,
  World,
  wraparound,
  write,
} from "@quadrille/core";

const WIDTH = 12, HEIGHT = 9, ROUND = BodyShape({ circle: true });
type Figure = { x: number; y: number; width: number; height: number; circle: boolean };

// Scenes are on eighths of a cell, so the plain arithmetic here is exact, and touching is common.
function figureOf(world: World, entity: Entity, part: typeof Body | typeof Trigger = Body): Figure {
  const Shape = part === Body ? BodyShape : TriggerShape, { x, y } = world.get(entity, Position);
  const { width, height, cell } = world.get(entity, part as typeof Body);
  const { offsetX = 0, offsetY = 0, circle = false } = world.has(entity, Shape)
    ? world.get(entity, Shape)
    : {};
  return {
    x: (cell ? Math.floor(x) : x) + offsetX,
    y: (cell ? Math.floor(y) : y) + offsetY,
    width,
    height,
    circle,
  };
}

function copies({ field }: World, figure: Figure): Figure[] {
  const laps = field.open.left ? [-2, -1, 0, 1, 2] : [0];
  return laps.flatMap((i) =>
    laps.map((j) => ({ ...figure, x: figure.x + i * WIDTH, y: figure.y + j * HEIGHT }))
  );
}

const radius = ({ width, height }: Figure) => Math.min(width, height) / 2;
const centre = ({ x, y, width, height }: Figure) => ({ x: x + width / 2, y: y + height / 2 });

function distance({ x, y }: { x: number; y: number }, to: Figure) {
  const length = (x: number, y: number) => Math.sqrt(x * x + y * y);
  if (to.circle) return Math.max(0, length(centre(to).x - x, centre(to).y - y) - radius(to));
  return length(
    Math.max(0, to.x - x, x - to.x - to.width),
    Math.max(0, to.y - y, y - to.y - to.height),
  );
}

function overlap(world: World, a: Figure, other: Figure) {
  return copies(world, other).some((b) =>
    a.circle
      ? distance(centre(a), b) < radius(a)
      : b.circle
      ? distance(centre(b), a) < radius(b)
      : a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
  );
}

function sceneOf(seed: number) {
  const random = createRandom(seed),
    eighths = (low: number, high: number) => random.range(low * 8, high * 8) / 8;
  const world = new World({ field: { width: WIDTH, height: HEIGHT, wrap: seed % 2 === 0 } });
  const point = () => ({ x: eighths(0, WIDTH), y: eighths(0, HEIGHT) });
  const box = () => ({
    width: eighths(0.25, 2),
    height: eighths(0.25, 2),
    cell: random.float() < 0.15,
  });
  const shape = () => ({
    offsetX: eighths(-2, 2),
    offsetY: eighths(-2, 2),
    circle: random.float() < 0.7,
  });
  for (let i = 0; i < 24; i++) {
    world.spawn(Position(point()), Body({ ...box(), layer: random.range(1, 3) }));
  }
  for (let i = 0; i < 4; i++) world.spawn(Position(point()), Trigger(box()));
  return { random, world, point, box, shape, eighths };
}

Deno.test("overlaps, triggers and look-ups agree with brute force as shapes come, change and go", () => {
  let pairs = 0, held = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const { random, world, point, box, shape, eighths } = sceneOf(seed);
    const bodies = [...world.each(Body)], zones = [...world.each(Trigger)];
    let snapshot = world.snapshot();
    for (let round = 0; round < 16; round++) {
      world.step([collision, triggers]);
      const figures = new Map(bodies.map((body) => [body, figureOf(world, body)]));
      const touching = (figure: Figure) =>
        bodies.filter((body) => overlap(world, figure, figures.get(body)!));
      const expected = bodies.flatMap((a) =>
        touching(figures.get(a)!).filter((b) => b > a).map((b) => ({ a, b }))
      );
      assert.deepEqual(world.events(Overlap), expected, `seed ${seed}, round ${round}`);
      pairs += expected.length;
      for (const zone of zones) {
        const { inside } = world.get(zone, Trigger);
        assert.deepEqual(inside, touching(figureOf(world, zone, Trigger)));
        held += inside.length;
      }
      const at = point(), area = { ...at, ...box(), circle: false };
      const cell = { x: Math.floor(at.x), y: Math.floor(at.y), width: 1, height: 1, circle: false };
      assert.deepEqual(bodiesIn(world, area), touching(area));
      assert.deepEqual(
        triggersAt(world, at),
        zones.filter((zone) => overlap(world, cell, figureOf(world, zone, Trigger))),
      );

      const far = (body: Entity) =>
        Math.min(...copies(world, figures.get(body)!).map((copy) => distance(at, copy)));
      const mask = random.range(1, 3),
        within = random.pick([0, eighths(0, 3), eighths(0, 20), Infinity]);
      const near = bodies.filter((body) =>
        world.get(body, Body).layer & mask && far(body) <= within
      );
      assert.deepEqual(bodiesWithin(world, at, within, mask), near);
      const [first, second] = near.sort((a, b) => far(a) - far(b));
      assert.equal(nearestBody(world, at, { mask, within }), first);
      assert.equal(nearestBody(world, at, { mask, within, except: first }), second);

      for (let i = random.pick([1, 2, 30]); i > 0; i--) {
        random.pick<() => unknown>([
          () => world.add(random.pick(bodies), BodyShape(shape())),
          () => world.add(random.pick(bodies), BodyShape(shape())),
          () => world.add(random.pick(zones), TriggerShape(shape())),
          () => world.remove(random.pick(bodies), BodyShape),
          () => world.set(random.pick(bodies), Position, point()),
          () => world.forEach(query(write(BodyShape)), (_, shape) => void (shape.offsetX *= -1)),
        ])();
      }
      if (round === 4) snapshot = world.snapshot();
      if (round === 10) world.restore(snapshot);
    }
  }
  assert.ok(pairs > 1000 && held > 200);
});

Deno.test("circles that touch do not overlap, and one unit nearer they do, at any size", () => {
  for (const size of [5, 50_000]) {
    const world = new World({ field: { width: 10, height: 10 } }),
      body = Body({ width: size, height: size });
    world.spawn(Position.at(0, 0), body, ROUND);
    const other = world.spawn(Position.at(size * 3 / 5, size * 4 / 5), body, ROUND);
    world.step([collision]);
    assert.equal(world.events(Overlap).length, 0);
    world.set(other, Position, { x: size * 3 / 5 - 1 / 7200 });
    world.step([collision]);
    assert.equal(world.events(Overlap).length, 1);
  }
});

Deno.test("a ray meets a circle on its outline, with the normal there", () => {
  for (const revision of [1, 2] as const) {
    const world = new World({ field: { width: 40, height: 20, wrap: true }, revision });
    const entity = world.spawn(
      Position.at(9, 3),
      Body({ width: 10, height: 10 }),
      BodyShape({ offsetX: 1, offsetY: 2, circle: true }),
    );
    const ray = (x: number, y: number, toX: number, toY: number) =>
      raycast(world, { x, y }, { x: toX, y: toY });
    assert.deepEqual(ray(1, 7, 21, 7), {
      entity,
      x: 11,
      y: 7,
      normalX: -0.8,
      normalY: -0.6,
      fraction: 0.5,
    });
    assert.equal(ray(30, 10, 60, 10)?.x, 50, "across the joined edge");
    assert.equal(ray(0, 5, 30, 5)?.x, 15, "a graze");
    assert.equal(ray(0, 10, 10, 10)?.fraction, 1);
    assert.equal(ray(10, 10, 11, 10)?.fraction, 0);
    assert.equal(ray(0, 10, 10 - 1 / 7200, 10), undefined);
    assert.equal(ray(10, 10, 5, 10), undefined, "outward");
    assert.equal(ray(14, 10, 25, 10), undefined, "from inside");
    assert.equal(ray(9, 7, 12, 4), undefined, "through the corner of its box");
  }
});

Deno.test("rays among circles stop at the first outline, and the same in mirror image", () => {
  let hits = 0;
  for (let seed = 1; seed <= 6; seed++) {
    const { world, point, shape } = sceneOf(seed), mirror = sceneOf(seed).world;
    for (const body of world.each(Body)) {
      world.set(body, Body, { cell: false });
      world.add(body, BodyShape({ ...shape(), circle: true }));
      const { x, y, width } = bodyBox(world, body);
      mirror.set(body, Body, { cell: false });
      mirror.add(body, Position.at(WIDTH - x - width, y), ROUND);
    }
    const circles = [...world.each(Body)].flatMap((body) => copies(world, figureOf(world, body)));
    for (let i = 0; i < 40; i++) {
      const from = point(), to = point(), hit = raycast(world, from, to);
      const flipped = raycast(mirror, { ...from, x: WIDTH - from.x }, { ...to, x: WIDTH - to.x });
      assert.deepEqual([flipped?.entity, flipped?.fraction, flipped?.y], [
        hit?.entity,
        hit?.fraction,
        hit?.y,
      ]);
      const ahead = circles.filter((circle) => distance(from, circle) > 0);
      for (let share = 0; share < (hit?.fraction ?? 1) - 1e-9; share += 1 / 16) {
        const on = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        assert.ok(ahead.every((circle) => distance(on, circle) > 0));
      }
      if (!hit) continue;
      hits++;
      assert.equal(flipped!.normalX, 0 - hit.normalX);
      assert.ok(
        copies(world, figureOf(world, hit.entity)).some((circle) =>
          Math.hypot(
            centre(circle).x + hit.normalX * radius(circle) - hit.x,
            centre(circle).y + hit.normalY * radius(circle) - hit.y,
          ) < 1e-3
        ),
      );
    }
  }
  assert.ok(hits > 60);
});

Deno.test("a fast body enters a trigger on its way only if their shapes meet", () => {
  const enters = (round: boolean, roundZone: boolean, aside: number, response: "none" | "pass") => {
    const world = new World({ field: { width: 60, height: 60 } });
    world.spawn(
      Position.at(19, 17),
      Trigger({ width: 2, height: 2 }),
      TriggerShape({ offsetY: 2, circle: roundZone }),
    );
    world.spawn(
      Position.at(7.5 + aside, 9.5),
      Velocity.of(20, 20),
      Body({ response }),
      BodyShape({ offsetX: 2, circle: round }),
    );
    world.step([movement, sweep, triggers]);
    return world.events(TriggerEnter).length === 1;
  };
  // How far to one side of a diagonal path the two just touch.
  const cases = [
    [false, false, 3],
    [true, false, 2 + Math.SQRT1_2],
    [false, true, 1 + Math.SQRT2],
    [true, true, 1.5 * Math.SQRT2],
  ] as const;
  for (const [round, roundZone, limit] of cases) {
    for (const response of ["none", "pass"] as const) {
      for (const way of [1, -1]) {
        assert.ok(enters(round, roundZone, way * (limit - 0.001), response));
        assert.ok(!enters(round, roundZone, way * (limit + 0.001), response));
      }
    }
  }
});

Deno.test("sweep, wraparound and isGrounded treat an offset body as a plain one at its box", () => {
  let contacts = 0, edges = 0, grounded = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const random = createRandom(seed), wrap = [false, true, ["left", "right"] as const][seed % 3];
    const worlds = [0, 1].map(() => new World({ field: { width: WIDTH, height: HEIGHT, wrap } }));
    const [plain, shifted] = worlds;
    for (const world of worlds) {
      tileLayers(world).add("ground").fill({ x: 2, y: 6, width: 4, height: 1 }, 1);
      setSolid(world, "ground");
    }
    for (let i = 0; i < 8; i++) {
      const x = random.range(0, 10),
        y = random.range(0, 5),
        offsetX = random.range(-8, 8) / 4,
        offsetY = random.range(-8, 8) / 4;
      const parts = [
        Velocity.of(random.range(-4, 4) / 8, random.range(-1, 4) / 8),
        Body({ response: random.pick(["none", "slide", "bounce"] as const), oneWay: i === 0 }),
      ];
      plain.spawn(Position.at(x, y), ...parts);
      shifted.spawn(
        Position.at(x - offsetX, y - offsetY),
        BodyShape({ offsetX, offsetY, circle: i > 4 }),
        ...parts,
      );
    }
    const units = (cells: number, span: number) =>
      (Math.round(cells * 7200) + 9 * span * 7200) % (span * 7200);
    const report = (world: World) => {
      const boxed = ({ entity, x, y, ...rest }: { entity: Entity; x: number; y: number }) => {
        const { offsetX = 0, offsetY = 0 } = world === shifted ? world.get(entity, BodyShape) : {};
        return [entity, units(x + offsetX, WIDTH), units(y + offsetY, HEIGHT), rest];
      };
      return [
        [...world.each(Body)].map((
          entity,
        ) => [boxed({ entity, ...world.get(entity, Position) }), isGrounded(world, entity)]),
        world.events(Contact).map(boxed),
        world.events(TileContact).map(boxed),
        world.events(EdgeHit),
      ];
    };
    for (let tick = 0; tick < 30; tick++) {
      for (const world of worlds) world.step([movement, sweep, wraparound]);
      assert.deepEqual(report(shifted), report(plain), `seed ${seed}, tick ${tick}`);
      contacts += plain.events(Contact).length;
      edges += plain.events(EdgeHit).length;
      grounded += [...plain.each(Body)].filter((body) => isGrounded(plain, body)).length;
    }
  }
  assert.ok(contacts > 100 && edges > 100 && grounded > 100);
});

Deno.test("the camera follows the middle of an offset box", () => {
  const world = new World({ field: { width: 100, height: 100 } });
  const hero = world.spawn(Position.at(50, 50), Body(), BodyShape({ offsetX: 2, offsetY: -1 }));
  const frame = { placeOf: (entity: Entity) => world.get(entity, Position) };
  const { x, y } = follow(world, frame as never, hero, { width: 10, height: 10 });
  assert.deepEqual([x, y], [47.5, 44.5]);
});

Deno.test("a look-up inside a loop sees a body that has moved by just its offset", () => {
  const world = new World({ field: { width: 20, height: 20 } });
  const body = world.spawn(Position.at(2, 2), Body(), BodyShape({ offsetX: 3 }));
  world.columns(query(write(Position)), (ids, { xUnits }) => {
    assert.deepEqual(bodiesWithin(world, { x: 5.5, y: 2.5 }, 0), [body]);
    xUnits[ids[0]] += 3 * 7200;
    assert.deepEqual(bodiesWithin(world, { x: 8.5, y: 2.5 }, 0), [body]);
  });
});

Deno.test("a cache must list shapes once there are some, and a game may keep the name for itself", () => {
  const world = new World({ field: { width: 20, height: 20 } });
  const nearest = (world: World) => nearestBody(world, { x: 0, y: 0 });
  const listed = defineCache([Position, Body, BodyShape], nearest);
  const [a, b] = [1, 3].map((x) => world.spawn(Position.at(x, 0), Body()));
  assert.equal(listed(world), a);
  world.add(a, BodyShape({ offsetX: 5 }));
  assert.equal(listed(world), b);
  assert.throws(() => defineCache([Position, Body], nearest)(world), /uses BodyShape/);

  const other = new World({ field: { width: 20, height: 20 } });
  const Own = defineComponent("BodyShape", { sides: "u8" });
  for (let i = 0; i < 2; i++) other.spawn(Position(), Body(), Own());
  other.step([collision, triggers, sweep]);
  assert.equal(other.events(Overlap).length, 1);
});

Deno.test("look-ups by distance refuse what is no point, distance or option", () => {
  const world = new World({ field: { width: 20, height: 20 } }), at = { x: 1, y: 1 };
  assert.equal(nearestBody(world, at), undefined);
  assert.throws(() => bodiesWithin(world, { x: NaN, y: 0 }, 1), /needs a point/);
  assert.throws(() => bodiesWithin(world, at, -1), /distance of 0 or more/);
  assert.throws(() => nearestBody(world, at, { within: NaN }), /distance of 0 or more/);
  assert.throws(() => nearestBody(world, at, 2 as never), /takes \{ mask/);
  assert.throws(() => nearestBody(world, at, { range: 2 } as never), /range/);
});
