import assert from "node:assert/strict";
import * as q from "../../mod.ts";

const UNITS = 7200, SIDE = 10 * UNITS;

type Pair = number[];

/** Flips on each axis, and then perhaps a swap of the axes. */
interface Mirror {
  flips: boolean[];
  swap: boolean;
}

/** In units. Mostly on a coarse grid, where faces, corners and depths coincide. */
function randomScene(seed: number, grains = [7200, 3600, 3600, 1]) {
  const random = q.createRandom(seed), grain = random.pick(grains);
  const length = (min: number, max: number) =>
    random.range(Math.ceil(min * UNITS / grain), Math.floor(max * UNITS / grain)) * grain;
  const pair = (min: number, max: number) => [length(min, max), length(min, max)];
  const box = () => ({ at: pair(0, 7), size: pair(0.5, 3) });
  const some = <T>(count: number, make: () => T) => Array.from({ length: count }, make);
  // A scene with one-way bodies is mirrored only from left to right.
  const upright = random.float() < 0.2;
  const bodies = some(random.range(2, 9), () => ({
    ...box(),
    velocity: pair(-3, 3).map((speed) => speed * random.pick([0, 1, 1, 1, 5])),
    response: random.pick(["none", "none", "pass", "stop", "slide", "slide", "bounce"] as const),
    mask: random.pick([1, 1, 1, 0]),
    oneWay: upright && random.float() < 0.4,
  }));
  return {
    upright,
    open: some(2, () => random.pick([[false, false], [false, false], [true, true], [true, false]])),
    bodies,
    zones: some(3, box),
    rays: some(12, () => {
      const from = pair(0, 10), step = pair(-6, 6);
      return [from, from.map((n, axis) => n + step[axis] * random.pick([0, 1, 1]))];
    }),
  };
}

/** Plays a mirror image of a scene, and returns all that happened, mirrored back. */
function play(scene: ReturnType<typeof randomScene>, { flips, swap }: Mirror) {
  const swapped = <T>(pair: T[]) => swap ? pair.toReversed() : pair;
  const flipped = (at: Pair, size = [0, 0], side = SIDE) =>
    at.map((n, axis) => flips[axis] ? side - n - size[axis] : n);
  const point = (pair: Pair) => {
    const [x, y] = swapped(pair);
    return { x: x / UNITS, y: y / UNITS };
  };
  const shape = (size: Pair) => ({ width: point(size).x, height: point(size).y });
  const units = ({ x, y }: q.Point) => swapped([x, y]).map((n) => Math.round(n * UNITS) + 0);
  const vector = (pair: Pair) => flipped(pair, [0, 0], 0).map((n) => n + 0);
  const place = (at: q.Point, size: Pair) =>
    flipped(units(at), size).map((n, axis) =>
      scene.open[axis].includes(true) ? (n % SIDE + SIDE) % SIDE : n
    );

  const open = swapped(scene.open.map((ends, axis) => flips[axis] ? ends.toReversed() : ends))
    .flat();
  const wrap = (["left", "right", "top", "bottom"] as const).filter((_, i) => open[i]);
  const world = new q.World({ field: { width: 10, height: 10, wrap } });
  const bodies = scene.bodies.map(({ at, size, velocity, ...body }) =>
    world.spawn(
      q.Position(point(flipped(at, size))),
      q.Velocity(point(vector(velocity))),
      q.Body({ ...shape(size), ...body }),
    )
  );
  for (const { at, size } of scene.zones) {
    world.spawn(q.Position(point(flipped(at, size))), q.Trigger(shape(size)));
  }
  const sizeOf = (entity: q.Entity) => scene.bodies[bodies.indexOf(entity)].size;

  return [0, 1].map(() => {
    const rays = scene.rays.map(([from, to]) => {
      const hit = q.raycast(world, point(flipped(from)), point(flipped(to)));
      return hit &&
        [
          hit.entity,
          hit.fraction,
          flipped(units(hit)),
          vector(swapped([hit.normalX, hit.normalY])),
        ];
    });
    world.step([q.sweep, q.movement, q.collision, q.triggers]);
    return {
      rays,
      bodies: bodies.map((body) => [
        place(world.get(body, q.Position), sizeOf(body)),
        vector(units(world.get(body, q.Velocity))),
      ]),
      // The contacts of one instant come in order of their normals.
      contacts: world.events(q.Contact).map((contact) =>
        [
          contact.entity,
          contact.other,
          vector(swapped([contact.normalX, contact.normalY])),
          place(contact, sizeOf(contact.entity)),
        ].join(" ")
      ).sort(),
      overlaps: world.events(q.Overlap),
      entered: world.events(q.TriggerEnter),
      left: world.events(q.TriggerLeave),
      grounded: flips[1] || swap ? [] : bodies.map((body) => q.isGrounded(world, body)),
    };
  });
}

const AS_IT_IS = { flips: [false, false], swap: false };

Deno.test("a scene and its mirror images give mirrored results", () => {
  const seen = { contacts: 0, overlaps: 0, entered: 0, rays: 0, fromFaces: 0 };
  for (let seed = 0; seed < 400; seed++) {
    const scene = randomScene(seed), expected = play(scene, AS_IT_IS);
    for (const flips of [[true, false], [false, true], [true, true]]) {
      if (flips[1] && scene.upright) continue;
      assert.deepEqual(
        play(scene, { flips, swap: false }),
        flips[1] ? expected.map((tick) => ({ ...tick, grounded: [] })) : expected,
        `seed ${seed}, flips ${flips}`,
      );
    }
    const [{ contacts, overlaps, entered, rays }] = expected;
    seen.contacts += contacts.length;
    seen.overlaps += overlaps.length;
    seen.entered += entered.length;
    seen.rays += rays.filter(Boolean).length;
    seen.fromFaces += rays.filter((hit) => hit?.[1] === 0).length;
  }
  assert.ok(Object.values(seen).every((count) => count > 100), JSON.stringify(seen));
});

Deno.test("with its axes swapped, a scene gives the same results, but for ties between the axes", () => {
  for (let seed = 0; seed < 400; seed++) {
    // Off the grid no two depths are equal, and no corner meets a corner. Rays have no such rule.
    const exact = seed % 2 === 0, scene = randomScene(seed, [exact ? 1 : 3600]);
    if (scene.upright) continue;
    const [straight, swapped] = [false, true].map((swap) => play(scene, { ...AS_IT_IS, swap }));
    assert.deepEqual(swapped[0].rays, straight[0].rays, `seed ${seed}`);
    if (exact) assert.deepEqual(swapped[0], { ...straight[0], grounded: [] }, `seed ${seed}`);
  }
});

function cast(from: Pair, to: Pair, corners = [[4, 4]], revision?: number) {
  const world = new q.World({ field: { width: 10, height: 10 }, revision });
  for (const [x, y] of corners) world.spawn(q.Position.at(x, y), q.Body({ width: 2, height: 2 }));
  const hit = q.raycast(world, { x: from[0], y: from[1] }, { x: to[0], y: to[1] });
  return hit && [hit.x, hit.y, hit.normalX, hit.normalY, hit.fraction];
}

Deno.test("a ray that starts on a face hits if it points inward, and one that ends on a face hits", () => {
  for (const [normalX, normalY] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
    const out = (cells: number) => [5 + normalX * cells, 5 + normalY * cells];
    assert.deepEqual(cast(out(1), out(0)), [...out(1), normalX, normalY, 0]);
    assert.deepEqual(cast(out(3), out(1)), [...out(1), normalX, normalY, 1]);
    assert.deepEqual(cast(out(2), out(0)), [...out(1), normalX, normalY, 0.5]);
    assert.equal(cast(out(1), out(3)), undefined);
    assert.equal(cast(out(0), out(3)), undefined);
  }
  assert.equal(cast([4, 4], [6, 2]), undefined, "away from a corner");
  assert.equal(cast([5, 4], [5, 5], undefined, 1), undefined, "revision 1 misses from the top");
});

Deno.test("a ray slips through no joint, and a joint is flat", () => {
  assert.deepEqual(cast([6, 2], [6, 6], [[4, 4], [6, 4]]), [6, 4, 0, -1, 0.5]);
  assert.deepEqual(cast([4, 2], [8, 6], [[4, 4], [6, 4]]), [6, 4, 0, -1, 0.5]);
  assert.deepEqual(cast([4, 8], [8, 4], [[4, 4], [6, 6]])?.slice(0, 2), [6, 6]);
});

Deno.test("a body midway between two sides of another may leave by either", () => {
  for (const y of [-1, 1]) {
    const world = new q.World({ field: { width: 10, height: 10 } });
    world.spawn(q.Position.at(0, 5), q.Body({ width: 10 }));
    const body = world.spawn(q.Position.at(5, 5), q.Velocity({ y }), q.Body({ response: "stop" }));
    world.step([q.sweep]);
    assert.equal(world.get(body, q.Position).y, 5 + y);
  }
});
