import assert from "node:assert/strict";
import {
  Alarm,
  bodiesAt,
  Body,
  checksum,
  defineComponent,
  defineEvent,
  defineGame,
  defineSingleton,
  defineStates,
  movement,
  Position,
  query,
  replay,
  resume,
  simulate,
  Sprite,
  sweep,
  Tile,
  tilesAt,
  Timer,
  timers,
  Trigger,
  triggersAt,
  UNITS_PER_CELL,
  Velocity,
  World,
  wraparound,
  write,
} from "../../mod.ts";
import { checkPurity } from "../../entries/testing.ts";
import { warningsOf } from "../support/warnings.ts";

const field = { width: 20, height: 10 };

Deno.test("a look-up inside columns sees each write so far, with warm caches or cold", () => {
  const kinds = [[Body, bodiesAt], [Trigger, triggersAt], [Tile, tilesAt]] as const;
  for (const [component, lookUp] of kinds) {
    for (const warm of [false, true]) {
      const world = new World({ field }), entity = world.spawn(Position(), component());
      if (warm) lookUp(world, { x: 0, y: 0 });
      world.columns(query(write(Position)), (ids, { xUnits }) => {
        for (let x = 1; x < 4; x++) {
          xUnits[ids[0]] = x * UNITS_PER_CELL;
          assert.deepEqual([x - 1, x].map((x) => lookUp(world, { x, y: 0 })), [[], [entity]]);
        }
        xUnits[ids[0]] = 9 * UNITS_PER_CELL;
      });
      assert.deepEqual(lookUp(world, { x: 9, y: 0 }), [entity]);
    }
  }
});

Deno.test("a look-up inside nested columns sees a new size", () => {
  const world = new World({ field }), entity = world.spawn(Position(), Body());
  world.columns(query(write(Body)), (ids, body) =>
    world.columns(query(Position), () => {
      assert.deepEqual(bodiesAt(world, { x: 2, y: 0 }), []);
      body.widthUnits[ids[0]] = 3 * UNITS_PER_CELL;
      assert.deepEqual(bodiesAt(world, { x: 2, y: 0 }), [entity]);
    }));
});

Deno.test("a position stops at the limit on every side, with a body or without", () => {
  for (const parts of [[], [Body()]]) {
    for (const [x, y] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const world = new World({ field, checkWrites: true });
      const entity = world.spawn(Position(), Velocity.of(x * 70_000 + y, y * 70_000 + x), ...parts);
      for (let tick = 0; tick < 10; tick++) world.step([movement]);
      assert.deepEqual(world.get(entity, Position), {
        x: x * 90_000 + y * 10,
        y: y * 90_000 + x * 10,
      });
      assert.deepEqual(world.get(entity, Velocity), { x: y, y: x });
    }
  }
});

Deno.test("the widest field still wraps", () => {
  const world = new World({ field: { width: 90_000, height: 1, wrap: true } });
  const entity = world.spawn(Position.at(89_999, 0), Velocity.of(3, 0));
  world.step([movement, wraparound]);
  assert.equal(world.get(entity, Position).x, 2);
});

Deno.test("a timer of 0 rings at the next run, and in revision 1 never", () => {
  const rings = (part: ReturnType<typeof Timer>, revision?: number) => {
    const world = new World({ field, revision });
    world.spawn(part);
    return [1, 2, 3].map(() => (world.step([timers]), world.events(Alarm).length));
  };
  assert.deepEqual([rings(Timer.after(0)), rings(Timer.every(0))], [[1, 0, 0], [1, 1, 1]]);
  assert.deepEqual([rings(Timer.after(0), 1), rings(Timer.every(0), 1)], [[0, 0, 0], [0, 0, 0]]);
  assert.deepEqual(rings(Timer()), [0, 0, 0]);
});

Deno.test("sweep may run only in some states, and a game that forgets it is reminded", () => {
  const Phase = defineStates("Phase", ["title", "play"]);
  const game = defineGame({
    name: "gated",
    field,
    setup: (world) => void world.spawn(Position(), Velocity.of(1, 0), Body({ response: "stop" })),
    systems: [
      (world) =>
        void (world.tick % 5 === 0 && Phase.enter(world, world.tick === 5 ? "play" : "title")),
      movement,
      ...Phase.during("play", sweep),
    ],
  });
  assert.deepEqual(
    warningsOf(() => {
      const run = resume(game, simulate(game).step(12).save()).step(300);
      assert.equal(run.hash(), simulate(game).step(312).hash());
      assert.equal(run.world.get(run.world.only(Body), Position).x, 5);
    }),
    [],
  );
  const forgetful = defineGame({ ...game, systems: [movement] });
  assert.match(
    warningsOf(() => simulate(forgetful).step(300)).join("|"),
    /^[^|]*sweep has not run[^|]*$/,
  );
});

Deno.test("the order of events is checked in tests, and not in a player's game", () => {
  const Ping = defineEvent("Ping");
  const game = defineGame({
    name: "late",
    field,
    systems: [
      (world) => void world.events(Ping),
      (world) => void (world.tick === 5 && world.emit(Ping)),
    ],
  });
  assert.throws(() => simulate(game).step(9), /reads Ping before/);
  assert.equal(
    replay(game, simulate(game, { checkOrder: false }).step(9).record()).step().tick,
    10,
  );
});

Deno.test("with onePerTick, one press is seen by one state", () => {
  const after = (onePerTick: boolean) => {
    const Phase = defineStates("Phase", ["a", "b", "c"], { onePerTick });
    const next = (name: "b" | "c") => (world: World) =>
      void (world.input.pressed("go") && Phase.enter(world, name));
    const systems = [...Phase.during("a", next("b")), ...Phase.during("b", next("c"))];
    const run = simulate(defineGame({ name: "p", field, actions: { go: {} }, systems }));
    return [1, 2].map(() => Phase.current(run.turns("go").world));
  };
  assert.deepEqual([after(false), after(true)], [["c", "c"], ["b", "c"]]);
});

Deno.test("a game that is spread into another takes its new glyphs, and keeps a text of its own", () => {
  const game = defineGame({
    name: "g",
    field: { width: 2, height: 1 },
    setup: (world) => void world.spawn(Position(), Sprite("hero")),
    systems: [],
    glyphs: { hero: "@" },
  });
  const other = defineGame({ ...game, glyphs: { hero: "X" } });
  assert.deepEqual([simulate(other).text(), other.sprites.length], ["X.", game.sprites.length]);
  assert.equal(
    simulate(defineGame({ ...defineGame({ ...game, text: () => "own" }), glyphs: {} })).text(),
    "own",
  );
});

Deno.test("the check of order knows our systems, even gated, and not an author's of the same name", () => {
  const define = (...systems: ((world: World) => void)[]) =>
    defineGame({ name: "g", field, systems });
  assert.equal(define(function wraparound() {}, movement).systems.length, 2);
  const gated = defineStates("Phase", ["play"]).during<void>("play", wraparound, movement);
  assert.throws(() => define(...gated), /wraparound before movement/);
});

const Lives = (count: number) => defineSingleton("Lives", { count: "u8" }, { defaults: { count } });

Deno.test("the checksum tells apart worlds that hash alike and have other futures", () => {
  const Heat = defineComponent("Heat", { value: "f64" });
  const pairs: Record<string, (world: World, side: number) => void> = {
    "free ids": (world, side) => {
      const entities = [world.spawn(), world.spawn()];
      for (const entity of side ? entities.reverse() : entities) world.despawn(entity);
    },
    generations: (world, side) => {
      for (let i = 0; i <= side; i++) world.despawn(world.spawn());
    },
    "press ages": (world, side) => {
      for (const tick of [0, 1]) {
        world.step([], tick === side ? [{ action: "go", type: "press" }] : []);
      }
    },
    "a singleton's default": (world, side) =>
      world.step([(world) => void world.get(Lives(3 + side))]),
    "a component's default": (world, side) =>
      void world.spawn(defineComponent("Pet", { hp: "u8" }, { defaults: { hp: side } })()),
    "negative zero": (world, side) => {
      world.spawn(Heat());
      world.columns(query(write(Heat)), (ids, heat) => heat.value[ids[0]] = side ? -0 : 0);
    },
  };
  for (const [what, make] of Object.entries(pairs)) {
    const [one, same, other] = [0, 0, 1].map((side) => {
      const world = new World({ field, actions: ["go"] });
      checksum(world);
      make(world, side);
      return world;
    });
    assert.equal(one.hash(), other.hash(), what);
    assert.equal(checksum(one), checksum(same), what);
    assert.notEqual(checksum(one), checksum(other), what);
  }
});

Deno.test("looks, and what is read between ticks, leave the checksum alone", () => {
  const world = new World({ field }), entity = world.spawn(Position()), before = checksum(world);
  world.get(Lives(3));
  world.count(Body);
  world.add(entity, Sprite("hero"));
  assert.equal(checksum(world), before);
});

Deno.test("checkPurity finds an impurity that the hash hides", () => {
  const game = defineGame({
    name: "hidden",
    field,
    systems: [function shuffleIds(world) {
      const pair = [world.spawn(), world.spawn()];
      for (const entity of Math.random() < 0.5 ? pair : pair.reverse()) world.despawn(entity);
    }],
  });
  assert.throws(() => checkPurity(game), {
    tick: 1,
    system: "shuffleIds",
    component: "(entities)",
  });
});
