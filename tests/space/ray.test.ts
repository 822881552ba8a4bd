import assert from "node:assert/strict";
import { Body, Position, raycast, UNITS_PER_CELL as CELL, World } from "../../mod.ts";

type Box = { entity: number; x: number; y: number; width: number; height: number };

/** When a point that goes from 0 by `step` is between two lines. A thin ray includes them. */
function between(low: number, high: number, step: number, thin: boolean) {
  if (step) return [Math.min(low / step, high / step) + 0, Math.max(low / step, high / step) + 0];
  return (thin ? low <= 0 && high >= 0 : low < 0 && high > 0) ? [-Infinity, Infinity] : [2, -1];
}

/** Tries every box, in units. In revision 1 a ray is one unit thick. */
function bruteForce(boxes: Box[], [x, y, dx, dy]: number[], thin: boolean) {
  const met = boxes.flatMap((box) => {
    const left = box.x - x - +!thin, right = box.x + box.width - x;
    const top = box.y - y - +!thin, bottom = box.y + box.height - y;
    const [inX, outX] = between(left, right, dx, thin),
      [inY, outY] = between(top, bottom, dy, thin);
    const fraction = Math.max(inX, inY), out = Math.min(outX, outY);
    const hits = thin
      ? fraction <= 1 && fraction <= out && out > 0
      : fraction < 1 && fraction < out;
    if (fraction < 0 || !hits) return [];
    const normalX = inX === fraction ? -Math.sign(dx) : 0;
    const normalY = inY === fraction ? -Math.sign(dy) : 0;
    const grazes = fraction === out || (!dx && !(left && right)) || (!dy && !(top && bottom));
    return { entity: box.entity, fraction, normalX, normalY, grazes };
  });
  const soonest = Math.min(...met.map(({ fraction }) => fraction));
  const tied = met.filter(({ fraction }) => fraction === soonest);
  const first = thin ? tied.find(({ grazes }) => !grazes) ?? tied.at(-1) : tied[0];
  if (!first) return undefined;
  const wall = tied.some(({ normalY }) => !normalY), floor = tied.some(({ normalX }) => !normalX);
  if (thin && first.normalX && first.normalY && wall !== floor) {
    first[wall ? "normalY" : "normalX"] = 0;
  }
  return [first.entity, first.fraction, first.normalX, first.normalY];
}

for (const revision of [1, 2]) {
  Deno.test(`rays equal brute force, on any field and among any sizes, in revision ${revision}`, () => {
    let hits = 0, far = 0, misses = 0;
    for (let seed = 0; seed < 48; seed++) {
      const wrap = ([[], ["left"], ["top"], ["left", "top"]] as const)[seed % 4];
      const [width, height] = [[90, 70], [23, 17], [200, 30]][seed % 3];
      const world = new World({ field: { width, height, wrap }, seed, revision });
      const { random, field } = world;
      // Whole cells make ties and grazes, and a unit more or less makes near misses.
      const near = (low: number, high: number) =>
        random.range(low, high) * CELL + random.pick([0, 0, 0, 0, 0, 0, 1, -1, CELL / 2]);
      const side = () => near(1, random.pick([1, 1, 1, 1, 1, 1, 2, 5, 40]));
      const laps = (loops: boolean, span: number) => {
        const most = loops ? Math.ceil(110 / span) + 1 : 0;
        return Array.from({ length: 2 * most + 1 }, (_, i) => (i - most) * span * CELL);
      };
      const boxes: Box[] = [];
      for (let i = random.pick([0.002, 0.01, 0.03]) * width * height; i > 0; i--) {
        const x = near(0, width - 1), y = near(0, height - 1), w = side(), h = side();
        const layer = random.pick([1, 1, 2]);
        const entity = world.spawn(
          Position.at(x / CELL, y / CELL),
          Body({ width: w / CELL, height: h / CELL, layer }),
        );
        for (const lapY of layer === 1 ? laps(field.joinedY, height) : []) {
          for (const lapX of laps(field.joinedX, width)) {
            boxes.push({ entity, x: x + lapX, y: y + lapY, width: w, height: h });
          }
        }
      }
      for (let i = 0; i < 80; i++) {
        const x = near(-3, width + 3), y = near(-3, height + 3), dx = near(-60, 60);
        const other = random.pick([0, dx, 0 - dx, near(-60, 60), near(-2, 2)]);
        const ray = [x, y, ...random.shuffle([dx, other])];
        const to = { x: (x + ray[2]) / CELL, y: (y + ray[3]) / CELL };
        const hit = raycast(world, { x: x / CELL, y: y / CELL }, to, 1);
        assert.deepEqual(
          hit && [hit.entity, hit.fraction + 0, hit.normalX, hit.normalY],
          bruteForce(boxes, ray, revision > 1),
          `seed ${seed}, ray ${ray}`,
        );
        if (!hit) misses++;
        else if (hits++, Math.abs(dx) * hit.fraction > 12 * CELL) far++;
      }
    }
    assert.ok(hits > 1000 && far > 200 && misses > 500, `${hits}, ${far}, ${misses}`);
  });
}

Deno.test("a ray finds a body after hundreds of laps", () => {
  const world = new World({ field: { width: 10, height: 10, wrap: true } });
  const entity = world.spawn(Position.at(0, 5), Body());
  const hit = raycast(world, { x: 0.5, y: 0.5 }, { x: 9000.5, y: 5.5 });
  assert.deepEqual([hit?.entity, hit?.x, hit?.y], [entity, 8100.5, 5]);
});
