import assert from "node:assert/strict";
import { replay, simulate } from "@quadrille/core";
import { cabinet } from "../../../games/snake/qtsnake/cabinet.ts";
import qtsnake, { stateOf } from "../../../games/snake/qtsnake/game.ts";
import { layOut } from "../../../games/snake/qtsnake/layout.ts";
import { snakeSummary } from "../../../games/snake/summary.ts";
import { Pacer } from "../../../src/host/pacer.ts";
import { actionsOf, pauseForAbsence } from "../../../src/shell/views/input/actions.ts";
import { handlerOfKey } from "../../../src/shell/views/input/keys.ts";
import { handlerOfButton } from "../../../src/shell/views/input/pad.ts";
import { openShell, settled } from "../../support/shell/shell.ts";

/** A snake that has moved and is in its own pause. As in a page, a tap waits for the next frame. */
async function openPaused(interval = 100) {
  const tab = await openShell(cabinet), { shell } = tab, display = shell.stage.display.value!;
  const { controls } = display, pacer = new Pacer(controls, false);
  display.tap = (...actions) => controls.tap(actions);
  shell.games.startWith({ interval });
  const { run } = display;
  run.observe({ afterTick: () => shell.ticked() });
  run.turns("start", "down", "pause");
  return Object.assign(tab, {
    run,
    controls,
    seen:
      () => [stateOf(run.world), shell.stage.screen.value.countIn, snakeSummary(run.world).steps],
    async press(key: string) {
      handlerOfKey(shell, key)!();
      await settled();
    },
    frames(count: number) {
      for (let i = 0; i < count && !display.paused; i++) {
        pacer.driver = display.driver;
        pacer.play(run, 20);
      }
    },
  });
}

Deno.test("qtSnake's Continue counts in each time, and the replay is that of an ordinary pause", async () => {
  for (const interval of [50, 100, 350]) {
    await using tab = await openPaused(interval);
    const { run, seen, press, frames } = tab;
    for (let twice = 0; twice < 2; twice++) {
      const { steps } = snakeSummary(run.world), { tick } = run;
      await press("Space");
      for (const beat of [3, 2, 1]) {
        assert.deepEqual([...seen(), run.tick], ["playing", beat, steps, tick + 1]);
        frames(20);
      }
      frames(interval / 20 + 1);
      assert.ok(snakeSummary(run.world).steps > steps);
      await press("KeyP");
      frames(6);
    }
    assert.equal(replay(qtsnake, run.record()).hash(), run.hash());
  }
});

Deno.test("pausing, leaving the tab or opening the menu in that count-in leaves the snake where it was", async () => {
  await using tab = await openPaused();
  const { shell, seen, press, frames } = tab;
  for (
    const stop of [
      () => press("KeyP"),
      () => pauseForAbsence(shell),
      () => actionsOf(shell).menu!(),
    ]
  ) {
    await press("Space");
    frames(30);
    assert.deepEqual(seen(), ["playing", 2, 1]);
    await stop();
    await settled();
    frames(100);
    assert.deepEqual(seen(), ["paused", undefined, 1]);
  }
});

Deno.test("a turn cuts that count-in short, and Start has none", async () => {
  await using tab = await openPaused();
  const { shell, run, controls, seen, press, frames } = tab, { head } = snakeSummary(run.world);
  await press("Space");
  controls.tap(["left"]);
  frames(6);
  assert.deepEqual(seen(), ["playing", undefined, 2]);
  assert.deepEqual(snakeSummary(run.world).head, { x: head.x - 1, y: head.y });

  shell.games.start();
  await press("Enter");
  assert.equal(shell.stage.screen.value.countIn, undefined);
});

Deno.test("a phone's close-up stands still from the pause through the count-in", () => {
  const { matchMedia } = globalThis;
  Object.assign(globalThis, { matchMedia: () => ({ matches: true }) });
  try {
    const run = simulate(qtsnake).turns("start", "down", "pause");
    const camera = (progress: number) =>
      layOut(run.world, { aspect: 0.7, progress } as never).camera;
    const paused = camera(0);
    run.turns("continue");
    assert.deepEqual([paused.zoom, camera(0), camera(0.5)], [2, paused, paused]);
  } finally {
    Object.assign(globalThis, { matchMedia });
  }
});

Deno.test("a gamepad starts, pauses and continues qtSnake, and Select opens the menu", async () => {
  for (const button of ["start", "south"] as const) {
    await using tab = await openShell(cabinet);
    const { shell } = tab, states = [];
    shell.games.start();
    for (const each of [button, "start", button, "select"] as const) {
      handlerOfButton(shell, each, 1)!();
      await settled();
      states.push(stateOf(shell.stage.run.world));
    }
    assert.deepEqual([...states, tab.screen()], [
      "playing",
      "paused",
      "playing",
      "paused",
      "paused",
    ]);
  }
});
