import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  bodiesAt,
  bodiesIn,
  Body,
  collision,
  type Entity,
  movement,
  Overlap,
  Position,
  type Rect,
  Trigger,
  TriggerEnter,
  TriggerLeave,
  triggers,
  Velocity,
  World,
} from "../../../mod.ts";

const field = { width: 12, height: 9 };

Deno.test("pairs go by layer and mask, and touching is not overlapping", () => {
  const world = new World({ field });
  const wall = world.spawn(Position.at(0, 0), Body({ layer: 1, mask: 0 }));
  const ball = world.spawn(Position.at(0.5, 0), Body({ layer: 2, mask: 1 }));
  world.spawn(Position.at(0.5, 0), Body({ layer: 4, mask: 8 }));
  world.spawn(Position.at(0, 1), Body());
  world.step([collision]);
  assert.deepEqual(world.events(Overlap), [{ a: ball, b: wall }]);
});

Deno.test("a cell body fills only the cell that it rounds down to", () => {
  const world = new World({ field: { width: 30, height: 10 } });
  const head = world.spawn(Position.at(20.6, 8.4), Body({ cell: true }));
  const cells = [[20, 8], [21, 8], [20, 9], [21, 9]].map(([x, y]) => bodiesAt(world, { x, y }));
  assert.deepEqual(cells, [[head], [], [], []]);
});

const quarters = (min: number, max: number) =>
  fc.integer({ min: min * 4, max: max * 4 }).map((n) => n / 4);
const size = fc.oneof({ weight: 6, arbitrary: quarters(0.25, 2) }, {
  weight: 1,
  arbitrary: quarters(2, 30),
});
const rect = fc.record({ x: quarters(-15, 25), y: quarters(-15, 25), width: size, height: size });
const change = fc.record({
  slot: fc.nat(40),
  kind: fc.constantFrom("body", "body", "trigger", "move", "despawn", "tick"),
  rect,
  cell: fc.boolean(),
  layer: fc.nat(3),
  mask: fc.nat(3),
  speed: quarters(-1, 1),
});

Deno.test("pairs, look-ups and triggers equal brute force, through any changes", async () => {
  const wraps = fc.subarray(["left", "top"] as const as ("left" | "top")[]);
  await fc.assert(
    fc.property(wraps, fc.array(change, { minLength: 60, maxLength: 120 }), (wrap, changes) => {
      const world = new World({ field: { ...field, wrap } });
      const laps = (open: boolean) => open ? Array.from({ length: 41 }, (_, i) => i - 20) : [0];
      const meet = (a: Rect, b: Rect) =>
        laps(wrap.includes("left")).some((n) =>
          a.x + n * 12 < b.x + b.width && b.x < a.x + n * 12 + a.width
        ) &&
        laps(wrap.includes("top")).some((n) =>
          a.y + n * 9 < b.y + b.height && b.y < a.y + n * 9 + a.height
        );
      const placed = <T extends { cell: boolean }>(entity: Entity, shape: T) => {
        const { x, y } = world.get(entity, Position);
        return {
          entity,
          ...shape,
          x: shape.cell ? Math.floor(x) : x,
          y: shape.cell ? Math.floor(y) : y,
        };
      };
      const slots: Entity[] = [];

      for (const { slot, kind, rect, cell, layer, mask, speed } of changes) {
        const { x, y, width, height } = rect;
        if (kind === "move" && world.alive(slots[slot])) world.set(slots[slot], Position, { x, y });
        else if (kind !== "tick") world.despawn(slots[slot]);
        if (kind === "body" || kind === "trigger") {
          const shape = kind === "body"
            ? Body({ width, height, cell, layer, mask })
            : Trigger({ width, height, cell, mask });
          slots[slot] = world.spawn(
            Position.at(x, y),
            shape,
            ...slot % 8 ? [] : [Velocity.of(speed, -speed)],
          );
        }
        if (kind !== "tick") continue;

        world.step([movement, collision, triggers]);
        const bodies = [...world.each(Body)].map((entity) =>
          placed(entity, world.get(entity, Body))
        );
        const pairs = bodies.flatMap((a, i) =>
          bodies.slice(i + 1).filter((b) => (a.mask & b.layer || b.mask & a.layer) && meet(a, b))
            .map((b) => [a.entity, b.entity].sort().join())
        );
        assert.deepEqual(
          world.events(Overlap).map(({ a, b }) => [a, b].sort().join()).sort(),
          pairs.sort(),
        );
        const within = (box: Rect, mask: number) =>
          bodies.filter((b) => b.layer & mask && meet(box, b)).map((b) => b.entity);
        assert.deepEqual(bodiesIn(world, rect, mask), within(rect, mask));
        assert.deepEqual(
          bodiesAt(world, rect),
          within({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 }, 3),
        );
        for (const entity of world.each(Trigger)) {
          const zone = placed(entity, world.get(entity, Trigger));
          assert.deepEqual(zone.inside, within(zone, zone.mask));
        }
      }
    }),
    { seed: 2, numRuns: 150 },
  );
});

Deno.test("a trigger reports one enter and one leave, in a fixed order", () => {
  const world = new World({ field });
  const zones = [2, 2].map((x) => world.spawn(Position.at(x, 0), Trigger({ mask: 1 })));
  const entity = world.spawn(Position.at(0, 0), Velocity.of(0.5, 0), Body());
  world.spawn(Position.at(2, 0), Body({ layer: 2 }));
  const log = [];
  for (let tick = 1; tick <= 8; tick++) {
    world.step([movement, triggers]);
    for (const event of world.events(TriggerEnter)) {
      log.push([tick, "enter", event.trigger, event.entity]);
    }
    for (const event of world.events(TriggerLeave)) {
      log.push([tick, "leave", event.trigger, event.entity]);
    }
  }
  assert.deepEqual(log, [
    ...zones.map((zone) => [3, "enter", zone, entity]),
    ...zones.map((zone) => [6, "leave", zone, entity]),
  ]);
});

Deno.test("a body that is despawned inside a trigger leaves it", () => {
  const world = new World({ field });
  const trigger = world.spawn(Position(), Trigger()), entity = world.spawn(Position(), Body());
  world.step([triggers]);
  world.despawn(entity);
  world.step([triggers]);
  assert.deepEqual(world.events(TriggerLeave), [{ trigger, entity }]);
});

Deno.test("in a crowd, pairs equal brute force whether a few bodies move or all do", () => {
  for (const [seed, wrap] of [false, true, false, true].entries()) {
    const world = new World({ field: { width: 60, height: 40, wrap }, seed }), { random } = world;
    const place = () => ({ x: random.range(0, 239) / 4, y: random.range(0, 159) / 4 });
    const side = () => random.range(1, random.pick([4, 4, 4, 4, 8, 8, 30, 150])) / 4;
    const all = Array.from(
      { length: 400 },
      () => world.spawn(Position(place()), Body({ width: side(), height: side() })),
    );
    for (const moved of [400, 1, 5, 400, 20, 0, 100]) {
      for (const entity of random.shuffle(all).slice(0, moved)) {
        world.set(entity, Position, place());
      }
      world.step([collision]);
      const boxes = all.map((each) => ({ ...world.get(each, Position), ...world.get(each, Body) }));
      const meet = (a: number, aSize: number, b: number, bSize: number, span: number) =>
        (wrap ? [-span, 0, span] : [0]).some((lap) => a + lap < b + bSize && b < a + lap + aSize);
      const expected = boxes.flatMap((a, i) =>
        boxes.flatMap((b, j) =>
          i < j && meet(a.x, a.width, b.x, b.width, 60) && meet(a.y, a.height, b.y, b.height, 40)
            ? [{ a: all[i], b: all[j] }]
            : []
        )
      );
      assert.ok(expected.length > 400);
      assert.deepEqual(world.events(Overlap), expected);
    }
  }
});

Deno.test("among scenery, pairs and triggers equal those of a world that starts afresh", () => {
  for (let seed = 0; seed < 8; seed++) {
    const options = { field: { width: 50, height: 40, wrap: seed % 2 === 0 }, seed };
    const revision = seed < 2 ? 1 : 2;
    const world = new World({ ...options, revision }), { random } = world;
    const place = () => ({ x: random.range(-20, 220) / 4, y: random.range(-20, 180) / 4 });
    const side = () => random.range(1, random.pick([4, 4, 4, 4, 4, 4, 8, 40])) / 4;
    const shape = () => ({ width: side(), height: side(), cell: random.float() < 0.2 });
    const body = () => Body({ ...shape(), layer: random.range(1, 3), mask: random.range(0, 3) });
    const speed = () => Velocity.of(random.range(-4, 4) / 4, random.range(-4, 4) / 4);
    const trigger = () => Trigger({ ...shape(), mask: random.range(1, 3) });
    for (let i = 0; i < 400; i++) world.spawn(Position(place()), i % 2 ? body() : trigger());
    const edits = [
      (entity: Entity) => world.add(entity, Position(place())),
      (entity: Entity) => world.add(entity, body()),
      (entity: Entity) => world.add(entity, trigger()),
      (entity: Entity) => world.add(entity, speed()),
      (entity: Entity) => world.remove(entity, random.pick([Body, Position] as const)),
      (entity: Entity) => world.add(entity, Trigger({ inside: [entity, entity] })),
      (entity: Entity) => (world.despawn(entity), world.spawn(Position(place()), body())),
      () => [...world.each(Velocity)].slice(3).forEach((each) => world.remove(each, Velocity)),
    ];
    const past = [world.snapshot()], seen = [0, 0, 0];
    for (let tick = 0; tick < 120; tick++) {
      if (tick % 9 === 8) world.restore(random.pick(past.slice(-4)));
      for (let i = random.pick([0, 1, 1, 3, 3, 8, 8, 8, 8, 100]); i > 0; i--) {
        random.pick(edits)(random.pick([...world.each(random.pick([Body, Trigger] as const))]));
      }
      past.push(world.snapshot());
      const fresh = new World({ ...options, revision });
      fresh.restore(past.at(-1)!);
      const [ours, theirs] = [world, fresh].map((each) => {
        each.step([movement, collision, triggers]);
        return [each.events(Overlap), each.events(TriggerEnter), each.events(TriggerLeave)];
      });
      assert.deepEqual([ours, world.hash()], [theirs, fresh.hash()]);
      ours.forEach((events, i) => seen[i] += events.length);
    }
    assert.ok(seen.every((count) => count > 200), `${seen}`);
  }
});

Deno.test("a body with no area is refused until it is mended, and no pair is lost", () => {
  const world = new World({ field: { width: 100, height: 9 } });
  const [a, b, c] = Array.from({ length: 50 }, (_, i) => world.spawn(Position.at(i, 0), Body()));
  world.step([collision]);
  world.set(a, Position, { x: 0.5 });
  world.set(c, Body, { width: 0 });
  for (let i = 0; i < 2; i++) assert.throws(() => world.step([collision]), /width and a height/);
  world.set(c, Body, { width: 1 });
  world.step([collision]);
  assert.deepEqual(world.events(Overlap), [{ a, b }]);
});
