import { Body, createRandom, type Entity, Position, sweep, Velocity, World } from "@quadrille/core";

const UNITS = 7200;

/**
 * Plays closed random arenas, with balls at any speed and a paddle that ignores them, and throws if
 * a ball ever ends a tick outside the walls or inside a solid. Returns the ticks played.
 */
export function soakArenas(firstSeed: number, arenas: number, ticksEach: number) {
  for (let seed = firstSeed; seed < firstSeed + arenas; seed++) {
    const random = createRandom(seed), width = random.range(8, 24), height = random.range(8, 24);
    // Half are closed by solid edges, and half by thin walls in a field that would wrap.
    const walled = seed % 2 === 1, world = new World({ field: { width, height, wrap: walled } });
    const grain = random.pick([1, 720, 3600]),
      length = (min: number, max: number) =>
        random.range(Math.ceil(min * UNITS / grain), Math.floor(max * UNITS / grain)) * grain;
    const solids: number[][] = [], balls: Entity[] = [], thin = walled ? 1 : 0;
    const [right, bottom] = [width * UNITS, height * UNITS];
    const overlap = (a: number[], b: number[]) =>
      a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
    const place = (box: number[], body: object) =>
      world.spawn(
        Position.at(box[0] / UNITS, box[1] / UNITS),
        Body({ width: box[2] / UNITS, height: box[3] / UNITS, ...body }),
      );
    const anyBox = (
      size: number,
    ) => [
      length(0.5, width - size - 1),
      length(0.5, height - size - 1),
      length(0.1, size),
      length(0.1, size),
    ];
    const speed = () => Math.round(10 ** (random.float() * 5.857)) / UNITS * random.pick([-1, 1]);

    if (walled) {
      solids.push([0, 0, right, 1], [0, bottom - 1, right, 1], [0, 0, 1, bottom], [
        right - 1,
        0,
        1,
        bottom,
      ]);
    }
    for (let i = random.range(0, 12); i > 0; i--) solids.push(anyBox(3));
    for (const box of solids) place(box, { layer: 1 });
    while (balls.length < 4) {
      const box = anyBox(1);
      if (solids.some((solid) => overlap(box, solid))) continue;
      balls.push(
        place(box, { layer: 2, response: random.pick(["bounce", "bounce", "slide", "stop"]) }),
      );
    }
    const paddle = place(anyBox(4), { layer: 4, mask: 0, response: "bounce" });

    for (let tick = 0; tick < ticksEach; tick++) {
      if (tick % 20 === 0) {
        for (const entity of [...balls, paddle]) {
          world.add(
            entity,
            Velocity.of(
              speed() / (entity === paddle ? 50 : 1),
              speed() / (entity === paddle ? 50 : 1),
            ),
          );
        }
      }
      world.step([sweep]);
      for (const ball of balls) {
        const { x, y } = world.get(ball, Position), size = world.get(ball, Body);
        const box = [x, y, size.width, size.height].map((cells) => Math.round(cells * UNITS));
        const outside = box[0] < thin || box[1] < thin || box[0] + box[2] > right - thin ||
          box[1] + box[3] > bottom - thin;
        if (outside || solids.some((solid) => overlap(box, solid))) {
          throw new Error(
            `Seed ${seed}, tick ${tick}: a ball is ${
              outside ? "outside" : "inside a solid"
            } at ${box}`,
          );
        }
      }
    }
  }
  return arenas * ticksEach;
}

if (import.meta.main) {
  console.log(`${soakArenas(1000, 5000, 200)} ticks, and no ball outside or inside a solid`);
}
