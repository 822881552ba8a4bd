import assert from "node:assert/strict";
import * as fc from "fast-check";
import { atan2, cos, createRandom, length, sin } from "../../mod.ts";

function tally(count: number, draw: () => string | number) {
  const counts: Record<string, number> = {};
  for (let i = 0; i < count; i++) {
    const key = draw();
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return counts;
}

Deno.test("a seed gives one stream, and the next seed another", () => {
  const draws = (seed: number) =>
    Array.from({ length: 5 }, ((r) => () => r.float())(createRandom(seed)));
  assert.deepEqual(draws(7), draws(7));
  assert.equal(new Set([...draws(7), ...draws(8)]).size, 10);
});

Deno.test("range, pick, weighted and shuffle are fair", () => {
  const random = createRandom(1);
  const near = (counts: Record<string, number>, expected: Record<string, number>) => {
    assert.deepEqual(Object.keys(counts).sort(), Object.keys(expected).sort());
    for (const key in expected) {
      assert.ok(Math.abs(counts[key] - expected[key]) < 200, `${key}: ${counts[key]}`);
    }
  };
  near(tally(9000, () => random.range(-1, 1)), { "-1": 3000, 0: 3000, 1: 3000 });
  near(tally(6000, () => random.pick(["a", "b"])), { a: 3000, b: 3000 });
  near(tally(8000, () => random.weighted({ a: 3, never: 0, b: 1 })), { a: 6000, b: 2000 });
  const orders = ["abc", "acb", "bac", "bca", "cab", "cba"];
  near(
    tally(12000, () => random.shuffle([..."abc"]).join("")),
    Object.fromEntries(orders.map((o) => [o, 2000])),
  );
});

Deno.test("impossible draws are refused", () => {
  const random = createRandom(1);
  assert.throws(() => random.range(2, 1), /max must be a whole number from 2/);
  assert.throws(() => random.pick([]), /at least one item/);
  assert.throws(() => random.weighted({ a: 0 }), /one above 0/);
  assert.throws(() => createRandom(-1), /The seed must be/);
});

Deno.test("sin, cos, atan2 and length agree with Math to 12 places", async () => {
  const value = fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1e4);
  await fc.assert(
    fc.property(value, value, (x, y) => {
      const errors = [
        sin(x) - Math.sin(x),
        cos(x) - Math.cos(x),
        atan2(y, x) - Math.atan2(y, x),
        length(x, y) - Math.hypot(x, y),
      ];
      assert.ok(errors.every((error) => Math.abs(error) < 1e-12), String(errors));
    }),
    { seed: 1, numRuns: 2000 },
  );
  assert.deepEqual([sin(Math.PI), cos(Math.PI), cos(Math.PI / 2), atan2(0, 0)], [0, -1, 0, 0]);
});
