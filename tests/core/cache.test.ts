import assert from "node:assert/strict";
import {
  bodiesAt,
  Body,
  checksum,
  createRandom,
  defineCache,
  defineComponent,
  defineGame,
  defineGrid,
  defineSingleton,
  type Entity,
  not,
  Position,
  query,
  resume,
  simulate,
  World,
  write,
} from "../../mod.ts";

const Coin = defineComponent("Coin", { worth: "u8" }), Spent = defineComponent("Spent");
const Tax = defineSingleton("Tax", { rate: "u8" }), Maze = defineGrid("Maze", [".", "#"]);
const field = { width: 4, height: 4 }, coins = query(write(Coin));
let calls = 0;

const count = (world: World) =>
  [...world.each(Coin, not(Spent))].reduce((sum, coin) => sum + world.get(coin, Coin).worth, 0);
const rebuilt = defineCache([Coin, Spent], (world) => (calls++, count(world)));
const kept = defineCache([Coin, not(Spent)], {
  create: () => ({ total: 0 }),
  add: (sum, _, { worth }) => (calls++, sum.total += worth),
  remove: (sum, _, { worth }) => sum.total -= worth,
});
const check = (world: World) =>
  assert.deepEqual([rebuilt(world), kept(world).total], [count(world), count(world)]);

function meddle(world: World) {
  const { random } = world, coin: Entity | undefined = random.shuffle([...world.each(Coin)])[0];
  random.pick<() => unknown>([
    () => world.spawn(Coin({ worth: random.range(1, 9) })),
    () => world.spawn(Coin({ worth: random.range(1, 9) })),
    () => coin && world.despawn(coin),
    () => coin && world.set(coin, Coin, { worth: random.range(1, 9) }),
    () => coin && world.add(coin, Spent()),
    () => coin && world.remove(coin, Spent),
    () =>
      world.columns(coins, (ids, { worth }) => {
        for (let i = 0; i < ids.length; i++) {
          worth[ids[i]]++;
          if (random.float() < 0.3) check(world);
        }
      }),
  ])();
  if (random.float() < 0.4) check(world);
}

Deno.test("a cache is right after every kind of write, a seek, a reset and a resumed save", () => {
  const game = defineGame({ name: "coins", field, systems: [meddle, meddle] });
  for (let seed = 0; seed < 8; seed++) {
    const run = simulate(game, { seed, revision: 1 + seed % 2 }), random = createRandom(seed);
    for (let i = 0; i < 6; i++) {
      check(run.step(30).world);
      check(run.seek(random.range(0, run.length)).world);
    }
    check(resume(game, run.save()).step(10).world);
    check(run.reset().world);
  }
});

Deno.test("a cache costs only what changed, and each world has its own", () => {
  const world = new World({ field }), other = new World({ field });
  const all = Array.from({ length: 50 }, () => world.spawn(Coin({ worth: 1 })));
  const cost = () => (calls = 0, check(world), calls);
  assert.equal(cost(), 51);
  world.spawn(Position());
  assert.equal(cost(), 0);
  world.set(all[7], Coin, { worth: 9 });
  assert.equal(cost(), 2);
  assert.deepEqual([kept(world).total, kept(other).total, rebuilt(other)], [58, 0, 0]);
});

Deno.test("a cache follows a grid and a singleton, and who built it leaves no trace", () => {
  const due = defineCache(
    [Maze, Tax],
    (world) => Maze(world).cells("#").length * (1 + world.get(Tax).rate),
  );
  const [drawn, undrawn] = [new World({ field }), new World({ field })];
  due(drawn);
  for (const world of [drawn, undrawn]) world.step([due]);
  assert.equal(checksum(drawn), checksum(undrawn));
  Maze(drawn).load("##.");
  assert.equal(due(drawn), 2);
  drawn.set(Tax, { rate: 2 });
  assert.equal(due(drawn), 6);
});

Deno.test("a cache that would go stale, or change the game, is refused each time", () => {
  const world = new World({ field }), coin = world.spawn(Coin(), Position(), Body());
  const origin = { x: 0, y: 0 };
  bodiesAt(world, origin);
  check(world);
  const slips: [RegExp, (world: World) => unknown][] = [
    [/uses Tax: list it/, (world) => world.get(Tax)],
    [/uses Spent: list it/, rebuilt],
    [/uses Position: list it/, (world) => bodiesAt(world, origin)],
    [/must not change the world/, (world) => world.set(coin, Coin, { worth: 1 })],
    [/must not change the world/, (world) => world.columns(coins, () => {})],
    [/world.random/, (world) => world.random.float()],
  ];
  for (const [message, build] of slips) {
    const cache = defineCache([Coin, Body], build);
    for (let i = 0; i < 2; i++) assert.throws(() => cache(world), message);
  }
  assert.equal(world.get(Tax).rate, 0);
  assert.throws(() => defineCache([Coin()] as never, () => 0), /can watch components, singletons/);
  assert.throws(() => defineCache([Coin], { create: () => 0 } as never), /create, add and remove/);
});
