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
} from "../../mod.ts";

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
