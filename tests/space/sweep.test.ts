import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  Body,
  Contact,
  type Edge,
  type FieldOptions,
  movement,
  NO_ENTITY,
  Position,
  raycast,
  sweep,
  Trigger,
  TriggerEnter,
  TriggerLeave,
  triggers,
  Velocity,
  World,
  wraparound,
} from "../../mod.ts";
import { soakArenas } from "../support/collision/arenas.ts";
import {
  type RefBody,
  referenceSweep,
  type RefField,
} from "../support/collision/reference_sweep.ts";

type BodyOptions = Parameters<typeof Body>[0];

function arena(field: Partial<FieldOptions> = {}) {
  const world = new World({ field: { width: 100, height: 100, ...field }, checkWrites: true });
  const solid = (x: number, y: number, width = 1, height = 1) =>
    world.spawn(Position.at(x, y), Body({ width, height }));
  const mover = (x: number, y: number, vx: number, vy: number, body: BodyOptions = {}) => {
    const entity = world.spawn(
      Position.at(x, y),
      Velocity.of(vx, vy),
      Body({ response: "bounce", ...body }),
    );
    return {
      entity,
      state: () => [
        ...Object.values(world.get(entity, Position)),
        ...Object.values(world.get(entity, Velocity)),
      ],
    };
  };
  const step = () => {
    world.step([movement, sweep, wraparound, triggers]);
    return world.events(Contact).map(({ other, normalX, normalY }) => [other, normalX, normalY]);
  };
  return { world, solid, mover, step };
}

Deno.test("a fast body hits a thin wall, and spends the rest of the tick by its response", () => {
  const ends = {
    bounce: [97, 10, -100, 0],
    slide: [148, 10, 0, 0],
    stop: [148, 10, 0, 0],
    pass: [199, 10, 100, 0],
  };
  for (const response of ["bounce", "slide", "stop", "pass"] as const) {
    const { world, solid, mover, step } = arena({ width: 300 });
    const wall = solid(150, 0, 1, 50),
      ball = mover(99, 10, 100, 0, { width: 2, height: 2, response });
    assert.deepEqual(step(), [[wall, -1, 0]]);
    assert.deepEqual([world.events(Contact)[0].x, ball.state()], [148, ends[response]]);
  }
});

Deno.test("slide keeps the motion along a surface, and stop does not", () => {
  for (const [response, end] of [["slide", [14, 9, 4, 0]], ["stop", [12, 9, 0, 0]]] as const) {
    const { solid, mover, step } = arena();
    solid(0, 10, 50, 1);
    const body = mover(10, 7, 4, 4, { response });
    step();
    assert.deepEqual(body.state(), end);
  }
});

Deno.test("a ball in a corner comes straight back", () => {
  const { mover, step } = arena();
  const ball = mover(94, 94, 10, 10, { width: 2, height: 2 });
  assert.deepEqual(step(), [[NO_ENTITY, -1, 0], [NO_ENTITY, 0, -1]]);
  assert.deepEqual(ball.state(), [92, 92, -10, -10]);
});

Deno.test("a ball at the joint of two bricks hits both and turns once, even corner first", () => {
  for (const [x, vx] of [[13.5, 0], [11, 4]]) {
    const { solid, mover, step } = arena();
    const bricks = [solid(10, 10, 4, 2), solid(14, 10, 4, 2)], ball = mover(x, 14, vx, -4);
    assert.deepEqual(step(), bricks.map((brick) => [brick, 0, 1]));
    assert.deepEqual(ball.state(), [x + vx, 14, vx, 4]);
  }
});

Deno.test("a side hit turns the ball sideways", () => {
  const { solid, mover, step } = arena();
  const brick = solid(10, 10, 4, 4), ball = mover(8, 11, 2, 1);
  assert.deepEqual([step(), ball.state()], [[[brick, -1, 0]], [8, 12, -2, 1]]);
});

Deno.test("a body slides along a row of tiles under gravity without catching", () => {
  const { world, solid, mover, step } = arena();
  for (let x = 0; x < 10; x++) solid(x, 5);
  const body = mover(0, 4, 0.125, 0, { response: "slide" });
  for (let tick = 0; tick < 60; tick++) {
    world.set(body.entity, Velocity, { y: 0.05 });
    const normals = step().map(([, x, y]) => `${x},${y}`);
    assert.deepEqual([...new Set(normals)], ["0,-1"]);
  }
  assert.deepEqual(body.state(), [7.5, 4, 0.125, 0]);
});

Deno.test("two bouncing bodies exchange momentum, down a touching row too", () => {
  const { mover, step } = arena();
  const pair = [mover(10, 10, 3, 1), mover(13, 10, -1, 1)];
  const row = [mover(10, 50, 4, 0), mover(13, 50, 0, 0), mover(14, 50, 0, 0)];
  step();
  assert.deepEqual(pair.map(({ state }) => state()), [[11, 11, -1, 1], [14, 11, 3, 1]]);
  assert.deepEqual(row.map(({ state }) => state()), [[12, 50, 0, 0], [13, 50, 0, 0], [
    16,
    50,
    4,
    0,
  ]]);
});

Deno.test("a body is swept across a wrapping edge", () => {
  const { solid, mover, step } = arena({ width: 10, wrap: true });
  const wall = solid(2, 0, 1, 9), ball = mover(8, 3, 5, 0);
  assert.deepEqual([step(), ball.state()], [[[wall, -1, 0]], [9, 3, -5, 0]]);
});

Deno.test("a contact between units rounds toward the start", () => {
  const { world, solid, mover, step } = arena();
  solid(11 + 1 / 7200, 0, 1, 50);
  mover(10, 10, 3 / 7200, -5 / 7200, { response: "stop" });
  step();
  assert.equal(Math.round((world.events(Contact)[0].y - 10) * 7200), -1, "a third of -5 units");
});

Deno.test("a body that starts inside another may leave, but not go deeper", () => {
  const { solid, mover, step } = arena();
  solid(10, 10, 10, 10);
  const leaving = mover(9.5, 12, -1, 0), entering = mover(9.5, 16, 1, 0);
  step();
  assert.deepEqual([leaving.state(), entering.state()], [[8.5, 12, -1, 0], [8.5, 16, -1, 0]]);
});

Deno.test("a ball squeezed between paddle and wall stays in the field, and slips out along them", () => {
  const { mover, step } = arena();
  const ball = mover(1, 10, -0.2, 0.5, { layer: 2 });
  const paddle = mover(3, 10, -1, 0, { width: 8, height: 3, mask: 0, response: "slide" });
  for (let tick = 0; tick < 10; tick++) {
    assert.ok(step().length < 50);
    assert.ok(ball.state()[0] >= 0 && Math.abs(ball.state()[2]) <= 1);
  }
  assert.deepEqual([paddle.state()[0], ball.state()[1]], [0, 15]);
});

Deno.test("a fast body enters and leaves each trigger on its path, and none beside it", () => {
  for (const response of ["none", "bounce"] as const) {
    const { world, mover, step } = arena();
    const [on] = [[20, 20], [20, 5]].map(([x, y]) =>
      world.spawn(Position.at(x, y), Trigger({ width: 0.1, height: 0.1 }))
    );
    for (let i = 0; i < 20; i++) world.spawn(Position.at(90, i), Trigger());
    const { entity } = mover(0, 0, 0, 0, { response });
    step();
    world.set(entity, Velocity, { x: 40, y: 40 });
    step();
    assert.deepEqual([world.events(TriggerEnter), world.events(TriggerLeave)], [[{
      trigger: on,
      entity,
    }], [{ trigger: on, entity }]]);
  }
});

Deno.test("a trigger is met on the way to a bounce, and not behind the wall", () => {
  const { world, solid, mover, step } = arena();
  const [before] = [15, 25].map((x) => world.spawn(Position.at(x, 5), Trigger()));
  solid(21, 0, 1, 20);
  mover(5, 5, 30, 0);
  step();
  assert.deepEqual(world.events(TriggerEnter).map(({ trigger }) => trigger), [before]);
});

Deno.test("a ray finds the first body, by mask, along a joint and across an edge", () => {
  const { world, solid } = arena({ width: 20, wrap: true });
  solid(0.5, 4.5);
  const [, lower, far] = [
    solid(6, 4),
    solid(6, 5),
    world.spawn(Position.at(9, 5), Body({ layer: 2 })),
  ];
  const { fraction, ...hit } = raycast(world, { x: 1, y: 5 }, { x: 11, y: 5 })!;
  assert.deepEqual([hit, fraction.toFixed(3)], [{
    entity: lower,
    x: 6,
    y: 5,
    normalX: -1,
    normalY: 0,
  }, "0.500"]);
  assert.equal(raycast(world, { x: 1, y: 5 }, { x: 11, y: 5 }, 2)?.entity, far);
  assert.equal(raycast(world, { x: 1, y: 5 }, { x: -15, y: 5 })?.x, -10);
  assert.equal(raycast(world, { x: 1, y: 5 }, { x: 5, y: 5 }), undefined);
});

// Mostly on a coarse grid, where contacts coincide; sometimes anywhere at all.
const units = (min: number, max: number) =>
  fc.oneof({
    weight: 3,
    arbitrary: fc.integer({ min: min * 2, max: max * 2 }).map((n) => n * 3600),
  }, { weight: 1, arbitrary: fc.integer({ min: min * 7200, max: max * 7200 }) });
const speed = fc.oneof(
  units(-3, 3),
  units(-3, 3),
  fc.integer({ min: -3, max: 3 }),
  units(-100, 100),
);
const anyBody = fc.record({
  at: fc.tuple(units(0, 10), units(0, 10)),
  size: fc.tuple(units(0.5, 3), units(0.5, 3)),
  velocity: fc.tuple(speed, speed),
  layer: fc.constantFrom(1, 1, 2),
  mask: fc.constantFrom(3, 3, 3, 1, 0),
  response: fc.constantFrom("none", "none", "none", "bounce", "bounce", "slide", "stop", "pass"),
});

// Whole cells and diagonals, so that corners meet corners.
const diagonalBody = fc.tuple(
  anyBody,
  fc.tuple(fc.nat(10), fc.nat(10)),
  fc.constantFrom(-3, 3),
  fc.constantFrom(-3, 3),
)
  .map(([body, [x, y], vx, vy]) => ({
    ...body,
    at: [x * 7200, y * 7200],
    size: [7200, 7200],
    velocity: [vx * 7200, vy * 7200],
  }));
const scenes = fc.oneof(
  ...[anyBody, anyBody, diagonalBody].map((body) =>
    fc.array<Arbitrary<typeof diagonalBody>>(body, { minLength: 2, maxLength: 8 })
  ),
);
type Arbitrary<T> = T extends fc.Arbitrary<infer Value> ? Value : never;

async function agreeWithReference(revision: number) {
  const seen = { contacts: 0, mutual: 0, corners: 0 };
  const edges = fc.oneof(
    fc.constant([] as Edge[]),
    fc.subarray<Edge>(["left", "right", "top", "bottom"]),
  );
  await fc.assert(
    fc.property(edges, scenes, (wrap, given) => {
      const world = new World({ field: { width: 14, height: 13, wrap }, revision }),
        { open } = world.field;
      const field: RefField = {
        revision,
        span: [14n * 7200n, 13n * 7200n],
        open: [[open.left, open.right], [open.top, open.bottom]],
      };
      const entities = given.map(({ at, size, velocity, ...body }) =>
        world.spawn(
          Position.at(at[0] / 7200, at[1] / 7200),
          Velocity.of(velocity[0] / 7200, velocity[1] / 7200),
          Body({ width: size[0] / 7200, height: size[1] / 7200, ...body }),
        )
      );
      let bodies = given.map((body) => ({
        ...body,
        at: body.at.map(BigInt),
        size: body.size.map(BigInt),
        velocity: body.velocity.map(BigInt),
      })) as RefBody[];
      const exact = ({ x, y }: { x: number; y: number }) =>
        [x, y].map((cells) => Math.round(cells * 7200));

      for (let tick = 0; tick < 2; tick++) {
        const expected = referenceSweep(field, bodies);
        bodies = expected.bodies;
        world.step([sweep]);
        const contacts = world.events(Contact).map((
          c,
        ) => [
          entities.indexOf(c.entity),
          entities.indexOf(c.other),
          c.normalX,
          c.normalY,
          ...exact(c),
        ]);
        assert.deepEqual(contacts, expected.contacts);
        assert.deepEqual(
          entities.map((
            entity,
          ) => [exact(world.get(entity, Position)), exact(world.get(entity, Velocity))]),
          bodies.map(({ at, velocity }) => [at.map(Number), velocity.map(Number)]),
        );
        seen.contacts += contacts.length;
        seen.mutual += contacts.filter(([, other]) =>
          other >= 0 && given[other].response !== "none"
        ).length;
        seen.corners += contacts.filter(([, , x, y]) => x && y).length;
      }
    }),
    { seed: 3, numRuns: 1000 },
  );
  assert.ok(seen.contacts > 3000 && seen.mutual > 500 && seen.corners > 5, JSON.stringify(seen));
}

for (const revision of [1, 2]) {
  Deno.test(`contacts, their order and the final motion agree with a reference in exact fractions, in revision ${revision}`, () =>
    agreeWithReference(revision));
}

Deno.test("no ball leaves a closed arena or ends inside a solid", () => {
  assert.equal(soakArenas(0, 30, 100), 3000);
});
