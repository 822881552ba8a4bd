import assert from "node:assert/strict";
import {
  type Actions,
  aimActions,
  aimVector,
  defineGame,
  moveActions,
  moveVector,
  playerArrows,
  replay,
  simulate,
} from "@quadrille/core";
import { Controls } from "../../src/host/input/controls.ts";
import { followGamepads } from "../../src/host/input/gamepad.ts";
import { watchGamepads } from "../../src/host/input/gamepad_watch.ts";
import { listenToKeyboard } from "../../src/host/input/keyboard.ts";
import type { PadStates } from "../../src/host/input/pad_layout.ts";
import { listenToWheel } from "../../src/host/input/wheel.ts";

const gameWith = (actions: Actions) =>
  defineGame({ name: "pads", field: { width: 9, height: 9 }, actions, systems: [] });

function pad(axes: number[] = [], pulls: Record<number, number> = {}, mapping = "standard") {
  const buttons = Array.from({ length: 17 }, (_, i) => ({
    pressed: pulls[i] > 0.1,
    value: pulls[i] ?? 0,
  }));
  return { mapping, axes: [0, 1, 2, 3].map((i) => axes[i] ?? 0), buttons };
}

function rig(actions: Actions) {
  const state = { listening: true }, game = gameWith(actions), run = simulate(game);
  const controls = new Controls(actions, false, () => state.listening);
  const follow = followGamepads(controls, []);
  /** Plays a tick, and gives its events in short. */
  function tick(...pads: PadStates) {
    follow(pads);
    run.send(...controls.take()).step();
    return run.world.input.events.map((event) => Object.values(event).join(" "));
  }
  return { state, game, run, controls, tick, input: run.world.input };
}

const send = (target: EventTarget, type: string, fields: object) => {
  const event = Object.assign(new Event(type, { cancelable: true }), fields);
  target.dispatchEvent(event);
  return event;
};

Deno.test("both sticks, their clicks and the triggers reach the rules", () => {
  const { tick } = rig({
    steer: { axis: "x" },
    look: { axis: "y", stick: "right" },
    crouch: { stickClick: "left" },
    gas: { trigger: "right" },
  });
  assert.deepEqual(tick(pad([-1, 0, 0, 0.5], { 10: 1 })), [
    "steer axis -100",
    "crouch press",
    "look axis 50",
  ]);
  tick(pad());
  assert.deepEqual([0.25, 0.6, 0.25, 0].map((pull) => tick(pad([], { 7: pull }))), [
    ["gas axis 25"],
    ["gas axis 60", "gas press"],
    ["gas axis 25"],
    ["gas axis 0", "gas release"],
  ]);
});

Deno.test("keys and a stick give one vector, never longer than 1", () => {
  const { tick, input, controls } = rig(moveActions);
  controls.down("KeyW", ["up"]);
  controls.down("KeyD", ["right"]);
  tick();
  const { x, y } = moveVector(input);
  assert.ok(Math.abs(x - Math.SQRT1_2) < 1e-12 && y === -x);
  controls.releaseAll();
  for (const [axes, wanted] of [[[0.55, 0], 0.5], [[-1, 0], -1], [[0.1, 0.1], 0]] as const) {
    tick(pad([...axes]));
    assert.deepEqual([moveVector(input), input.held("move")], [{ x: wanted, y: 0 }, wanted !== 0]);
  }
  tick(pad([1, 1]));
  assert.ok(Math.abs(Math.hypot(moveVector(input).x, moveVector(input).y) - 1) < 1e-12);
});

Deno.test("a trembling thumb records nothing, and a stick's recording replays", () => {
  const { tick, run, game } = rig({ move: { stick: "left" } });
  assert.equal(tick(pad([0.5, 0.3])).length, 2);
  for (let i = 0; i < 100; i++) assert.deepEqual(tick(pad([0.5 + Math.sin(i) / 50, 0.3])), []);
  tick(pad([-0.7, 0.4]));
  const again = replay(game, run.record());
  again.seek(again.length);
  assert.deepEqual(again.world.input.point("move"), run.world.input.point("move"));
});

Deno.test("aim goes to the mouse until the stick is used, and stays when that is let go", () => {
  const { tick, input, controls } = rig(aimActions), from = { x: 1, y: 1 };
  assert.equal(aimVector(input, from), undefined);
  controls.aim({ action: "aim", type: "point", x: 4, y: 5 });
  tick(pad());
  assert.deepEqual(aimVector(input, from), { x: 0.6, y: 0.8 });
  assert.equal(aimVector(input, { x: 4, y: 5 }), undefined);
  tick(pad([0, 0, -0.4, 0]));
  assert.deepEqual(tick(pad()), ["aimStick release"]);
  assert.deepEqual(aimVector(input, from), { x: -1, y: 0 });
});

Deno.test("a stick that was let go in a pause, or before a rewind, is at rest afterwards", () => {
  const { tick, input, controls, run, state } = rig(moveActions);
  tick(pad([1, 0]));
  state.listening = false;
  controls.releaseAll();
  tick(pad());
  state.listening = true;
  tick(pad());
  assert.deepEqual(moveVector(input), { x: 0, y: 0 });
  run.seek(1);
  assert.deepEqual(moveVector(input), { x: 1, y: 0 });
  controls.resync(input);
  tick(pad());
  assert.deepEqual([moveVector(input), input.held("move")], [{ x: 0, y: 0 }, false]);
});

Deno.test("a gamepad keeps its number when another is unplugged, and a new one fills the gap", () => {
  const { tick } = rig({ ...playerArrows(1), ...playerArrows(2) }), up = pad([], { 12: 1 });
  assert.deepEqual(tick(null, up, pad()), ["up1 press"]);
  assert.deepEqual(tick(null, null, up), ["up1 release", "up2 press"]);
  assert.deepEqual(tick(null, null, up, up), ["up1 press"]);
});

Deno.test("a gamepad with no standard mapping works only what can be guessed", () => {
  const { tick } = rig({
    jump: { pad: ["south"] },
    left: { pad: ["left"] },
    other: { pad: ["leftBumper", "up"], trigger: "left", stick: "right" },
  });
  assert.deepEqual(tick(pad([-1, 0, -1, -1], { 0: 1, 4: 1, 6: 1, 12: 1 }, "")), [
    "jump press",
    "left press",
  ]);
});

Deno.test("gamepads may be denied, and a press made while their code is fetched counts", async () => {
  const controls = new Controls({ jump: { pad: ["south"] } }, false), live = pad();
  const frame = () => controls.polls.forEach((poll) => poll());
  watchGamepads(controls, assert.fail);
  try {
    navigator.getGamepads = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    frame();
    navigator.getGamepads = () => [live as unknown as Gamepad];
    for (const pressed of [true, false]) live.buttons[0].pressed = pressed, frame();
    assert.equal(controls.waiting, 0);
    for (let i = 0; i < 500 && !controls.waiting; i++) {
      await new Promise((resolve) => setTimeout(resolve, 2));
      frame();
    }
    assert.deepEqual(controls.take().map(({ type }) => type), ["press", "release"]);
  } finally {
    Reflect.deleteProperty(navigator, "getGamepads");
  }
});

Deno.test("Cmd lets go of keys, whose key-ups macOS withholds, and of nothing else", () => {
  for (const [type, metaKey] of [["keydown", true], ["keyup", false]] as const) {
    const { controls, tick } = rig({ run: { keys: ["KeyD"] }, jump: { pad: ["south"] } });
    const target = new EventTarget(), held = pad([], { 0: 1 });
    listenToKeyboard(target, controls, new AbortController().signal);
    send(target, "keydown", { code: "KeyD" });
    tick(held);
    send(target, type, { code: "MetaLeft", key: "Meta", metaKey });
    assert.deepEqual(tick(held), ["run release"]);
  }
});

Deno.test("a wheel presses once a notch, a trackpad once for many steps, and Ctrl still zooms", () => {
  const { controls } = rig({ next: { wheel: "down" } }), canvas = new EventTarget();
  listenToWheel(canvas as HTMLElement, controls, new AbortController().signal);
  function turn(times: number, fields: object) {
    const events = Array.from(
      { length: times },
      () => send(canvas, "wheel", { deltaMode: 0, ...fields }),
    );
    return [controls.take().length / 2, events[0].defaultPrevented];
  }
  assert.deepEqual(turn(41, { deltaY: 5 }), [3, true]);
  assert.deepEqual(turn(3, { deltaY: 53 }), [3, true]);
  assert.deepEqual(turn(2, { deltaY: 3, deltaMode: 1 }), [2, true]);
  assert.deepEqual(turn(1, { deltaY: 120, ctrlKey: true }), [0, false]);
  assert.deepEqual(turn(1, { deltaY: -120 }), [0, false]);
});

Deno.test("a slip in a binding is named", () => {
  assert.throws(() => gameWith({ a: { mouse: "rigth" as "right" } }), /a mouse.*rigth/);
  assert.throws(() => gameWith({ a: { stick: "left", pointer: "hover" } }), /an action each/);
});

Deno.test("a game with no sticks moves by its keys, and aims by the mouse", () => {
  const run = simulate(gameWith({ ...playerArrows(2), aim: aimActions.aim }));
  const { input } =
    run.press("left2").send({ action: "aim", type: "point", x: 1, y: 4 }).step().world;
  assert.deepEqual(moveVector(input, 2), { x: -1, y: 0 });
  assert.deepEqual(aimVector(input, { x: 1, y: 1 }), { x: 0, y: 1 });
  assert.throws(() => moveVector(input, 3), /Unknown action "right3"/);
});
