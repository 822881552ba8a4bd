import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { warningsOf } from "../support/warnings.ts";

const field = { width: 9, height: 9 }, rooms = q.defineRooms({ hall: { field } });
const Phase = q.defineStates("MissingPhase", ["title", "play"]);
const spawn = (...parts: q.Part[]) => (world: q.World) =>
  world.spawn(q.Position(), q.Sprite("hero"), ...parts);

/** What the warning says, a setup that needs a system, and that system. */
const CASES: [string, (world: q.World) => unknown, q.System][] = [
  ["Timer, but timers", spawn(q.Timer.every(5)), q.timers],
  ["Trigger, but triggers", spawn(q.Trigger()), q.triggers],
  ["SmoothCamera, but smoothCameras", spawn(q.SmoothCamera()), q.smoothCameras],
  ["Trail, but trail", spawn(q.Trail()), q.trail],
  ["Separable, but separate", spawn(q.Body(), q.Separable()), q.separate],
  ["GridMover, but gridMovement", spawn(q.GridMover()), q.gridMovement()],
  ["response, but sweep", spawn(q.Body({ response: "slide" }), q.Velocity()), q.sweep],
  ["Attachment, but attachments", (w) => q.attach(w, spawn()(w), spawn()(w)), q.attachments],
  ["Animation, but animation", (w) => q.animate(w, spawn()(w), "hero"), q.animation],
  [
    "clip was started, but animation",
    (w) => q.animateClip(w, spawn()(w), { name: "hero", durations: [100] }),
    q.animation,
  ],
  [
    "tween was started, but tweens",
    (w) => q.tween(w, spawn()(w), q.Position, { x: 1 }, { ticks: 900 }),
    q.tweens,
  ],
  ["rooms were started, but their system", rooms.start, rooms.system],
];

const heard = (setup: (world: q.World) => unknown, systems: q.System[], checkOrder = true) =>
  warningsOf(() =>
    q.simulate(q.defineGame({ name: "missing", field, setup, systems }), { checkOrder }).step(500)
  );

Deno.test("a component whose system is not listed gives one warning, though not to a player", () => {
  for (const [said, setup] of CASES) {
    assert.match(heard(setup, []).join("|"), new RegExp(`^[^|]*${said} has not run[^|]*$`));
    assert.deepEqual(heard(setup, [], false), []);
  }
});

Deno.test("a system that is listed, waits for its state, or is called by another gives none", () => {
  for (const [said, setup, system] of CASES) {
    const late: q.System = (world, settings) => void (world.tick > 100 && system(world, settings));
    for (const systems of [[system], Phase.during("play", system), [late]]) {
      assert.deepEqual(heard(setup, systems), [], said);
    }
  }
  assert.deepEqual(heard(spawn(q.Body(), q.Velocity()), [q.movement]), []);
});
