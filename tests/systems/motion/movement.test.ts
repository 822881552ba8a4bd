import assert from "node:assert/strict";
import {
  Body,
  EdgeHit,
  type FieldOptions,
  movement,
  type Part,
  Position,
  Velocity,
  World,
  wraparound,
} from "../../../mod.ts";

function mover(field: Partial<FieldOptions>, ...parts: Part[]) {
  const world = new World({ field: { width: 10, height: 6, ...field }, checkWrites: true });
  const entity = world.spawn(...parts);
  const place = () => Object.values(world.get(entity, Position));
  return { world, entity, place, step: () => (world.step([movement, wraparound]), place()) };
}

Deno.test("at 0.1 cell a tick, the next cell is reached on tick 10 exactly", () => {
  const { world, place } = mover({}, Position.at(1, 1), Velocity.of(0.1, 0));
  for (let tick = 1; tick <= 10; tick++) {
    world.step([movement]);
    assert.equal(Math.floor(place()[0]), tick < 10 ? 1 : 2);
  }
  assert.deepEqual(place(), [2, 1]);
});

Deno.test("movement is exact in any direction", () => {
  const { world, place } = mover({}, Position.at(0, 0), Velocity.of(-1 / 3, 1 / 60));
  for (let tick = 0; tick < 600; tick++) world.step([movement]);
  assert.deepEqual(place(), [-200, 10]);
});

Deno.test("wraparound alone keeps the remainder, however far outside", () => {
  const { world, place } = mover({ wrap: true }, Position.at(35.25, -12.5), Velocity());
  world.step([wraparound]);
  assert.deepEqual(place(), [5.25, 5.5]);
});

const EXITS = [
  { edge: "left", from: [0.1, 2], speed: [-0.4, 0], wrapped: [9.7, 2], held: [0, 2] },
  { edge: "right", from: [9, 2], speed: [1.3, 0], wrapped: [0.3, 2], held: [9, 2] },
  { edge: "top", from: [2, 0.1], speed: [0, -0.4], wrapped: [2, 5.7], held: [2, 0] },
  { edge: "bottom", from: [2, 5], speed: [0, 1.3], wrapped: [2, 0.3], held: [2, 5] },
] as const;

Deno.test("each edge is open or solid by itself", () => {
  for (const { edge: open } of EXITS) {
    for (const { edge, from: [x, y], speed, wrapped, held } of EXITS) {
      const { world, entity, step } = mover(
        { wrap: [open] },
        Position.at(x, y),
        Velocity.of(speed[0], speed[1]),
      );
      assert.deepEqual(step(), edge === open ? wrapped : held);
      assert.deepEqual(world.events(EdgeHit), edge === open ? [] : [{ entity, edge }]);
    }
  }
});

Deno.test("a solid edge does not catch what wraps in over it", () => {
  const { step } = mover({ wrap: ["left"] }, Position.at(0, 2), Velocity.of(-0.2, 0));
  assert.deepEqual([step(), step()], [[9.8, 2], [9.6, 2]]);
});

Deno.test("a solid edge holds a body by its size, and a cell body by its cell", () => {
  assert.deepEqual(mover({}, Position.at(6.5, 0), Velocity.of(1, 0), Body({ width: 3 })).step(), [
    7,
    0,
  ]);
  const { step } = mover({}, Position.at(9, 0), Velocity.of(0.6, 0), Body({ cell: true }));
  assert.deepEqual([step(), step()], [[9.6, 0], [9, 0]]);
});

Deno.test("a border crossing spends one tick outside, then lands on a whole cell", () => {
  const border = { wrap: true, crossing: "border" } as const;
  const right = mover(border, Position.at(9.8, 2.5), Velocity.of(0.4, 0));
  assert.deepEqual([right.step(), right.step(), right.step()], [[10.2, 2.5], [0, 2.5], [0.4, 2.5]]);
  const up = mover(border, Position.at(2, 0.1), Velocity.of(0, -0.4));
  assert.deepEqual([up.step(), up.step()], [[2, -0.3], [2, 5]]);
});

Deno.test("turning on the border still crosses, and reversing comes back", () => {
  const border = { wrap: true, crossing: "border" } as const;
  assert.deepEqual(mover(border, Position.at(10.2, 2), Velocity.of(0, 0.5)).step(), [0, 2.5]);
  assert.deepEqual(mover(border, Position.at(10.2, 2), Velocity.of(-0.1, 0)).step(), [9, 2]);
});

Deno.test("wraparound does the same whether or not it can use what movement noted", () => {
  const fields = [true, false, ["left"], ["bottom", "right"]].flatMap((wrap) =>
    ["seamless", "border"].map((crossing) =>
      ({ width: 7, height: 5, wrap, crossing }) as FieldOptions
    )
  );
  for (const field of fields) {
    const [quick, slow] = [false, true].map((spoilsTheNotes) => {
      const world = new World({ field, seed: 3 }), { random } = world, log = [];
      const vector = (most: number) => ({
        x: random.range(-most, most) / 4,
        y: random.range(-most, most) / 4,
      });
      function churn() {
        const extras = random.pick([[], [Velocity(vector(6))], [
          Velocity(vector(6)),
          Body({ width: 2 }),
        ]]);
        world.spawn(Position(vector(30)), ...extras);
        if (random.float() < 0.7) world.despawn(random.pick([...world.each(Position)]));
      }
      function meddle() {
        const movers = [...world.each(Velocity)];
        if (movers.length > 0 && random.float() < 0.3) {
          world.set(random.pick(movers), Position, vector(40));
        }
        if (spoilsTheNotes) { for (const mover of movers) world.set(mover, Position, {}); }
      }
      for (let tick = 0; tick < 200; tick++) {
        world.step([churn, movement, meddle, wraparound]);
        log.push(world.hash(), world.events(EdgeHit));
      }
      return log;
    });
    assert.deepEqual(quick, slow);
  }
});
