import assert from "node:assert/strict";
import { arrows, defineGame, DIRECTIONS, simulate, type World } from "../../mod.ts";
import { Controls } from "../../src/host/input/controls.ts";
import { listenToKeyboard } from "../../src/host/input/keyboard.ts";
import { Pacer } from "../../src/host/pacer.ts";

/** A game with a pacer and a keyboard, as in a page, on a clock that the test turns. */
function host({ turnBased = false, system = (world: World) => void world.random.float() } = {}) {
  const actions = { ...arrows, right: { ...arrows.right, repeat: turnBased } };
  const run = simulate(
    defineGame({
      name: "t",
      field: { width: 1, height: 1 },
      actions,
      turnBased,
      systems: [system],
    }),
  );
  const controls = new Controls(actions, turnBased), pacer = new Pacer(controls, turnBased);
  const keyboard = new EventTarget();
  listenToKeyboard(keyboard, controls, new AbortController().signal);
  const fire = (type: string, code = "", key = "") =>
    keyboard.dispatchEvent(Object.assign(new Event(type), { code, key }));
  const frame = (now: number) => (controls.repeat(now), pacer.play(run, pacer.elapse(now)));
  frame(0);
  return { run, frame, fire, pacer };
}

Deno.test("ten seconds are 600 ticks at any refresh rate", () => {
  const results = [30, 60, 144, 240].map((hertz) => {
    const { run, frame } = host();
    for (let i = 1; i <= hertz * 10; i++) frame(i * 1000 / hertz);
    return `${run.tick} ${run.hash()}`;
  });
  assert.equal(new Set(results).size, 1);
  assert.match(results[0], /^600 /);
});

Deno.test("a minute's stall runs 15 ticks, and the next frame one", () => {
  const { run, frame } = host();
  frame(60_000);
  assert.equal(run.tick, 15);
  frame(60_000 + 1000 / 60);
  assert.equal(run.tick, 16);
});

Deno.test("a rule can change the rate, and progress is the part of a tick that has passed", () => {
  const { run, frame } = host({ system: (world) => void (world.rate = 10) });
  assert.equal(frame(1000 / 60 + 125).toFixed(6), "0.250000");
  assert.equal(run.tick, 2);
});

Deno.test("a press in a frame with no tick is seen by exactly one tick, in order", () => {
  const seen: string[][] = [];
  const { frame, fire } = host({
    system: (world) => void seen.push(world.input.presses(DIRECTIONS)),
  });
  for (const code of ["ArrowUp", "KeyA"]) fire("keydown", code), fire("keyup", code);
  frame(1);
  frame(51);
  assert.deepEqual(seen, [["up", "left"], [], []]);
});

Deno.test("losing focus releases a held key once", () => {
  const { run, frame, fire } = host();
  fire("keydown", "ArrowRight");
  frame(17);
  assert.equal(run.world.input.held("right"), true);
  fire("blur");
  fire("keyup", "ArrowRight");
  frame(34);
  assert.equal(run.world.input.held("right"), false);
  assert.deepEqual(run.world.input.events, [{ action: "right", type: "release" }]);
  assert.match(run.record(), /^inputs 1D1d$/m);
});

Deno.test("keys go by place, not by letter", () => {
  const { run, frame, fire } = host();
  fire("keydown", "KeyZ", "w");
  frame(17);
  assert.equal(run.world.input.held("up"), false);
  fire("keydown", "KeyW", "z");
  frame(34);
  assert.equal(run.world.input.held("up"), true);
});

Deno.test("a turn-based game ticks once for each press, loses none, and repeats while held", () => {
  const seen: string[] = [];
  const { run, frame, fire } = host({
    turnBased: true,
    system: (world) => void seen.push(world.input.presses(DIRECTIONS).join()),
  });
  frame(200);
  assert.equal(run.tick, 0);
  for (const code of ["KeyW", "KeyW", "KeyA"]) fire("keydown", code), fire("keyup", code);
  for (let now = 210; now <= 400; now += 10) frame(now);
  assert.deepEqual(seen, ["up", "up", "left"]);
  fire("keydown", "KeyD");
  for (let now = 410; now <= 800; now += 10) frame(now);
  fire("keyup", "KeyD");
  for (let now = 810; now <= 1200; now += 10) frame(now);
  assert.deepEqual(seen.slice(3), ["right", "right", "right"]);
});

Deno.test("unknown actions and settings are refused by name", () => {
  const game = defineGame({
    name: "t",
    field: { width: 1, height: 1 },
    actions: arrows,
    settings: { lives: 3 },
    systems: [],
  });
  assert.throws(
    () => simulate(game).send("jump"),
    /Unknown action "jump": use up, down, left, right/,
  );
  assert.throws(
    () => simulate(game, { settings: JSON.parse('{"lifes":1}') }),
    /Unknown t setting "lifes": use lives/,
  );
  assert.throws(
    () => simulate(game, { settings: JSON.parse('{"lives":"2"}') }),
    /lives must be a number, not "2"/,
  );
});

Deno.test("a pause from inside a tick ends the catch-up, and nothing is owed afterwards", () => {
  const { run, frame, pacer }: ReturnType<typeof host> = host({
    system: ({ tick }) => void (tick === 3 && pacer.interrupt()),
  });
  frame(200);
  assert.equal(run.tick, 3);
  frame(200);
  assert.ok(run.tick <= 4);
});

Deno.test("an author's driver gets the clock at its speed, and the player's input", () => {
  const { run, frame, fire, pacer } = host();
  pacer.driver = {
    speed: 0.5,
    advance({ run, due, takeInput }) {
      while (due()) run.send(...takeInput()).step();
    },
  };
  fire("keydown", "ArrowUp");
  assert.equal(frame(210).toFixed(3), "0.300");
  assert.deepEqual([run.tick, run.world.input.held("up")], [6, true]);
  pacer.driver = { speed: NaN };
  assert.throws(() => frame(220), /speed must be a number from 0 up, not NaN/);
});

Deno.test("playback overrides the demo, and both override an author's driver", () => {
  const { run, frame, pacer } = host();
  pacer.driver = {};
  pacer.demo = true;
  frame(200);
  assert.equal(run.tick, 12);
  pacer.playback = -2;
  assert.deepEqual([frame(250), run.tick], [1, 6]);
  pacer.playback = 1;
  frame(300);
  assert.deepEqual([run.tick, run.length], [9, 12]);
  pacer.playback = 0;
  pacer.demo = false;
  frame(500);
  assert.equal(run.tick, 9);
});

Deno.test("a tick that is played from outside glides for one tick's time, and takes one move", () => {
  const { run, frame, fire, pacer } = host({ turnBased: true });
  run.observe({ afterTick: () => pacer.afterTick() });
  pacer.driver = {};
  for (const code of ["KeyW", "KeyA"]) fire("keydown", code), fire("keyup", code);
  frame(100);
  run.send(...pacer.takeInput(run)).step();
  assert.deepEqual([run.tick, run.world.input.presses(DIRECTIONS)], [1, ["up"]]);
  assert.deepEqual([105, 110, 200].map((now) => frame(now).toFixed(1)), ["0.3", "0.6", "1.0"]);
});
