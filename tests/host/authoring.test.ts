import assert from "node:assert/strict";
import { encode } from "fast-png";
import {
  arrows,
  Body,
  defineEvent,
  defineGame,
  defineGrid,
  defineRooms,
  defineStates,
  drawTiles,
  isGrounded,
  movement,
  pausable,
  playerArrows,
  pngSheet,
  Position,
  resume,
  simulate,
  sweep,
  Velocity,
  World,
  wraparound,
} from "../../mod.ts";
import { checkPurity } from "../../entries/testing.ts";
import { drawMaps } from "../../entries/maps.ts";
import { Controls } from "../../src/host/input/controls.ts";
import { warningsOf } from "../support/warnings.ts";

const field = { width: 10, height: 10 };
const layout = { width: 1, height: 1, sprites: { first: 0, blink: [0, 1] } };

Deno.test("a PNG of any colour type is cut into RGBA frames", async () => {
  const cases = [
    [{ channels: 4, data: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 9) }, [0, 255, 0, 9]],
    [{ channels: 3, data: Uint8Array.of(255, 0, 0, 1, 2, 3) }, [1, 2, 3, 255]],
    [{ channels: 2, data: Uint8Array.of(0, 0, 70, 80) }, [70, 70, 70, 80]],
    [{ channels: 1, depth: 16, data: Uint16Array.of(0, 65535) }, [255, 255, 255, 255]],
    [{ channels: 1, depth: 1, data: Uint8Array.of(0b01000000) }, [255, 255, 255, 255]],
    [{
      channels: 1,
      data: Uint8Array.of(0, 1),
      palette: [[9, 9, 9, 0], [4, 5, 6, 255]] as number[][],
    }, [4, 5, 6, 255]],
  ] as const;
  for (const [image, second] of cases) {
    const sprites = await pngSheet(encode({ width: 2, height: 1, ...image }), layout)();
    assert.deepEqual([...sprites["blink.1"].data], second);
  }
  const one = encode({ width: 1, height: 1, data: new Uint8Array(4) });
  await assert.rejects(
    async () => await pngSheet(one, layout)(),
    /holds 1 frames of 1 by 1, from 0, but blink\.1 is frame 1/,
  );
  await assert.rejects(
    async () => await pngSheet(new Uint8Array(20), layout)(),
    /The PNG sheet cannot be read/,
  );
});

Deno.test("a grid loads, prints, shifts rows, wraps, measures and is restored", () => {
  const Well = defineGrid("Well", [".", "#"]),
    Ring = defineGrid("Ring", [".", "#"], { wrap: true });
  const world = new World({ field }),
    well = Well(world).load("\n #..\n ###\n .#.\n"),
    before = world.snapshot();
  assert.equal(well.removeRow(1).put({ x: 2.5, y: 0 }, "#").text(), "..#\n#..\n.#.");
  assert.deepEqual([well.at({ x: -1, y: 0 }), well.neighbours({ x: 0, y: 0 }).length], [
    undefined,
    2,
  ]);
  assert.deepEqual(well.distances({ x: 0, y: 0 }, ["."]), [[0, 1, Infinity], [Infinity, 2, 3], [
    Infinity,
    Infinity,
    4,
  ]]);
  assert.deepEqual(Ring(world).load(".#..").distances({ x: 0, y: 0 }, ["."]), [[
    0,
    Infinity,
    2,
    1,
  ]]);
  world.restore(before);
  assert.deepEqual([well.text(), well.cells("#").length], ["#..\n###\n.#.", 5]);
  assert.throws(() => well.load("..\n.x"), /letter in row 2 of Well, "x": use \., #/);
  assert.throws(() => well.put({ x: 3, y: 0 }, "#"), /outside Well, which is 3 by 3/);
});

Deno.test("states gate their systems and clean up what is scoped", () => {
  const Phase = defineStates("Phase", ["title", "play"]),
    world = new World({ field }),
    log: string[] = [];
  const [scoped, kept] = [world.spawn(Phase.scoped()), world.spawn()];
  const systems = [
    ...Phase.during("play", (w) => void log.push(`play ${Phase.age(w)}`)),
    ...Phase.during("title", (w) => void (w.tick === 2 && Phase.enter(w, "play"))),
  ];
  for (let i = 0; i < 4; i++) world.step(systems);
  assert.deepEqual([log, world.alive(scoped), world.alive(kept)], [
    ["play 1", "play 2"],
    false,
    true,
  ]);
});

Deno.test("a held key repeats in ticks and a press is remembered, through a save too", () => {
  const fired: number[] = [];
  const game = defineGame({
    name: "t",
    field,
    actions: arrows,
    systems: [(world) => void (world.input.repeated("left", 5, 2) && fired.push(world.tick))],
  });
  const run = resume(game, simulate(game).step(1).press("left").step(3).save()).step(7).release(
    "left",
  ).step(5);
  assert.deepEqual([fired, run.world.input.age("left"), run.world.input.age("up")], [
    [2, 7, 9, 11],
    14,
    Infinity,
  ]);
});

Deno.test("two players have their own keys, and an action can be rebound", () => {
  const controls = new Controls({ ...playerArrows(1), ...playerArrows(2) }, false);
  const actionsOn = (code: string) => controls.find(({ keys }) => keys?.includes(code));
  assert.deepEqual([actionsOn("KeyW"), actionsOn("ArrowUp")], [["up1"], ["up2"]]);
  controls.rebind("up2", { keys: ["KeyI"] });
  assert.deepEqual([actionsOn("ArrowUp"), actionsOn("KeyI")], [[], ["up2"]]);
});

Deno.test("a one-way platform is passed from below and from the side, and stood on from above", () => {
  const world = new World({ field });
  world.spawn(Position.at(3, 5), Body({ width: 4, height: 0.5, oneWay: true }));
  const hero = world.spawn(Position.at(0, 4.75), Body({ response: "slide" }));
  const move = (x: number, y: number) => {
    world.add(hero, Velocity.of(x, y));
    world.step([sweep]);
    return [...Object.values(world.get(hero, Position)), isGrounded(world, hero)];
  };
  assert.deepEqual(
    [move(4, 0), move(0, 20), move(0, -4.75), move(0, -2), move(0, 20), move(4, 0)],
    [[4, 4.75, false], [4, 9, true], [4, 4.25, false], [4, 2.25, false], [4, 4, true], [
      8,
      4,
      false,
    ]],
  );
});

Deno.test("a field can differ by version, so that an old replay keeps its own", () => {
  const first = defineGame({
    name: "grown",
    field: (_, version) => ({ width: version < 2 ? 5 : 6, height: 1 }),
    systems: [],
  });
  const second = defineGame({ ...first, version: 2 });
  const widths = [resume(second, simulate(first).save()), simulate(second)].map(({ world }) =>
    world.field.width
  );
  assert.deepEqual(widths, [5, 6]);
  assert.throws(
    () => defineGame({ ...first, version: 1.1 }),
    /version of grown must be a whole number/,
  );
});

Deno.test("slips in a game's definition say how to mend them", () => {
  const Ping = defineEvent("Ping"),
    listen = (w: World) => void w.events(Ping),
    shout = (w: World) => w.emit(Ping);
  const cases: [object, RegExp][] = [
    [{ camra: 1 }, /Unknown game option "camra": use .*camera/],
    [{ actions: { up: { keys: ["w"] } } }, /has the key "w": use a KeyboardEvent\.code/],
    [{ systems: [async function load() {}] }, /load is async/],
    [{ sprites: () => ({}) }, /needs sprites to be a list of sheets/],
    [{ systems: [shout, [listen]] }, /number 2 is a list: write \.\.\. before it/],
    [{ systems: [undefined] }, /number 1 is not one/],
    [{ systems: [wraparound, movement] }, /lists wraparound before movement/],
    [
      { systems: [listen, shout] },
      /listen failed on tick 1: it reads Ping before shout emits it: list it after/,
    ],
  ];
  for (const [options, message] of cases) {
    assert.throws(
      () => simulate(defineGame({ name: "t", field, systems: [], ...options })).step(),
      message,
    );
  }
  assert.equal(simulate(defineGame({ name: "t", field, systems: [shout, listen] })).step().tick, 1);
});

Deno.test("a cabinet, or nothing, in place of a game is named as the cause", () => {
  const game = defineGame({ name: "inside", field, systems: [] });
  for (const wrong of [{ game }, undefined] as never[]) {
    assert.throws(() => simulate(wrong), /not a game: .* a cabinet's game/);
    assert.throws(() => checkPurity(wrong), /not a game/);
  }
});

// What fails here is the type check.
Deno.test("options that know no settings leave the settings their type", () => {
  const rooms = defineRooms({ hall: { field } }), levels: number[] = [];
  for (const tiles of [drawTiles([]), drawMaps()]) {
    simulate(defineGame({
      name: "typed",
      field,
      settings: { level: 3 },
      tiles,
      systems: [rooms.system, ...pausable(movement)],
      setup(world, { level }) {
        rooms.start(world);
        levels.push(level);
      },
    }));
  }
  assert.deepEqual(levels, [3, 3]);
});

Deno.test("a key in capitals, which no keyboard sends, gives a warning", () => {
  const heard = (key: string) =>
    warningsOf(() =>
      defineGame({ name: "t", field, systems: [], actions: { a: { keys: [key] } } })
    );
  assert.match(heard("SPACE").join(), /has the key "SPACE": use a KeyboardEvent\.code/);
  assert.deepEqual(["Space", "F12"].flatMap(heard), []);
});
