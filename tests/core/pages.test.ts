import assert from "node:assert/strict";
import {
  checksum,
  createRandom,
  defineCache,
  defineComponent,
  defineGame,
  type Entity,
  movement,
  Position,
  query,
  resume,
  simulate,
  Sprite,
  Velocity,
  World,
  write,
} from "@quadrille/core";

const field = { width: 100, height: 100 };
const Note = defineComponent("Note", { text: "text", weight: "f64" });
const notes = query(write(Note));

Deno.test("any snapshot restores exactly, in any order and into any world, across many pages", () => {
  for (let seed = 0; seed < 6; seed++) {
    const random = createRandom(seed), worlds = [new World({ field }), new World({ field })];
    const dump = (world: World) =>
      [...world.each(Position)].map((
        e,
      ) => [e, world.get(e, Position), world.has(e, Note) && world.get(e, Note)]);
    const kept: {
      snapshot: ReturnType<World["snapshot"]>;
      sum: string;
      dump: unknown;
      next: Entity[];
    }[] = [];
    for (let step = 0; step < 60; step++) {
      const world = random.pick(worlds),
        some = random.shuffle([...world.each(Position)]).slice(0, random.pick([1, 5, 600]));
      random.pick([
        () =>
          Array.from(
            { length: random.pick([1, 700]) },
            (_, i) => world.spawn(Position.at(i % 9, step), ...i % 3 ? [] : [Note()]),
          ),
        () => some.forEach((entity) => world.despawn(entity)),
        () => some.forEach((entity) => world.add(entity, Note({ text: `${step}` }))),
        () => some.forEach((entity) => world.remove(entity, Note)),
        () =>
          world.columns(
            notes,
            (ids, { weight }) => ids.length > 0 && (weight[ids[ids.length >> 1]] *= -1),
          ),
      ])();
      const spawnSome = () => [1, 2, 3].map(() => world.spawn(Position()));
      if (kept.length === 0 || random.float() < 0.5) {
        kept.push({
          snapshot: world.snapshot(),
          sum: checksum(world),
          dump: dump(world),
          next: spawnSome(),
        });
      } else {
        const { snapshot, ...expected } = random.pick(kept);
        world.restore(snapshot);
        assert.deepEqual(
          { sum: checksum(world), dump: dump(world), next: spawnSome() },
          expected,
          `seed ${seed}, step ${step}`,
        );
      }
    }
  }
});

const scenery = defineGame({
  name: "scenery",
  field,
  setup(world) {
    for (let i = 0; i < 20_000; i++) world.spawn(Position.at(i % 100, 0), Sprite("wall"));
    world.spawn(Position(), Velocity.of(0.01, 0), Sprite("hero"));
  },
  systems: [movement],
});

Deno.test("a restore tells a cache only of the entities that differ", () => {
  const added = new Set();
  const cache = defineCache([Position], {
    create: () => ({}),
    add: (_, entity) => void added.add(entity),
    remove() {},
  });
  const run = simulate(scenery).step(300);
  cache(run.world);
  added.clear();
  cache(run.seek(10).world);
  assert.deepEqual([...added], [run.world.only(Velocity)]);
});

Deno.test("snapshots hold only what moved, so a large world keeps all of them", () => {
  const { timeline: { checkpoints } } = simulate(scenery).step(256 * 20);
  assert.equal(checkpoints.before(256 * 19 + 5).tick, 256 * 19);
  assert.ok(checkpoints.bytes < 20 * 5000, `${checkpoints.bytes}`);
});

Deno.test("a save holds even what a raw loop wrote beyond its ids", () => {
  const run = simulate(scenery), { world } = run, [wall] = world.each(Position);
  world.columns(query(write(Position), Velocity), (_, { yUnits }) => yUnits[1 as never] = 7200);
  assert.equal(resume(scenery, run.step().save()).world.get(wall, Position).y, 1);
});
