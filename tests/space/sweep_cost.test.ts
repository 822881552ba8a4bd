// The cost of a sweep, counted by how often it calls its arena.
import assert from "node:assert/strict";
import { createRandom, World } from "../../mod.ts";
import { SpatialHash } from "../../src/space/spatial_hash.ts";
import { Sweeper } from "../../src/space/sweeper.ts";

const UNITS = 7200;
const RESPONSES = ["pass", "stop", "slide", "bounce"] as const;

/** One cell square. Lengths are in cells. */
type Piece = [x: number, y: number, vx: number, vy: number, response: typeof RESPONSES[number]];

function calls(pieces: Piece[], tiles: number[][] = []) {
  const sweeper = new Sweeper(0, 0), { movers } = sweeper, bodies = new SpatialHash(0, 0);
  const units = (...cells: number[]) => cells.map((n) => Math.round(n * UNITS));
  movers.reset(pieces.length);
  for (const [x, y, vx, vy, response] of pieces) {
    const number = ++movers.count;
    movers.id[number] = number;
    movers.layer[number] = movers.mask[number] = 1;
    movers.response[number] = response;
    movers.place.set(units(x, y), 2 * number);
    movers.size.set(units(1, 1), 2 * number);
    movers.velocity.set(units(vx, vy), 2 * number);
  }
  tiles.forEach(([x, y], i) =>
    bodies.set(pieces.length + 1 + i, x * UNITS, y * UNITS, UNITS, UNITS)
  );
  let count = 0;
  sweeper.sweep({
    field: new World({ field: { width: 1000, height: 1000 } }).field,
    revision: 2,
    bodies,
    stillLayers: 1,
    stillLayer: () => (count++, 1),
    isOneWay: () => (count++, false),
    onSegment: () => count++,
    onContact: () => count++,
  });
  return count;
}

const grid = <T>(side: number, make: (x: number, y: number) => T) =>
  Array.from({ length: side * side }, (_, i) => make(i % side, Math.floor(i / side)));

Deno.test("a fast body adds little to the cost of many slow ones, whatever its response", () => {
  const random = createRandom(1), drift = () => random.float() * 0.2 - 0.1;
  const slow = grid(45, (x, y): Piece => [
    2 * x + random.float(),
    2 * y + random.float(),
    drift(),
    drift(),
    "bounce",
  ]);
  const calm = calls(slow);
  for (const response of RESPONSES) {
    for (const speed of [1, 8]) {
      assert.ok(calls([...slow, [45, 45, speed, -speed, response]]) < 1.5 * calm, response);
    }
  }
});

Deno.test("a fast body looks only at the tiles beside its path", () => {
  const tiles = grid(100, (x, y) => [3 * x, 3 * y]).filter(([x, y]) => x !== y);
  const heap = grid(6, (x, y): Piece => [280 + x, y, 0, 0, "pass"]);
  for (const others of [[], heap]) {
    assert.ok(calls([[0, 0, 300, 300, "slide"], ...others], tiles) < tiles.length / 5);
  }
});

Deno.test("each body of a crowd that presses on a wall of tiles costs the same at any size", () => {
  const each = (side: number) => {
    const random = createRandom(side), wall = Array.from({ length: side }, (_, y) => [side, y]);
    const crowd = grid(side, (x, y): Piece => [x, y, 0.1 + random.float() / 10, -0.1, "slide"]);
    return calls(random.shuffle(crowd), wall) / crowd.length;
  };
  assert.ok(each(60) < 1.2 * each(15));
});
