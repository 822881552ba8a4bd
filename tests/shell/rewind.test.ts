import assert from "node:assert/strict";
import type { Cabinet } from "@quadrille/core/shell";
import { cabinet as qtsnake } from "../../games/snake/qtsnake/cabinet.ts";
import { Pacer } from "../../src/host/pacer.ts";
import { SOUNDS } from "../../src/shell/state/sounds.ts";
import { actionsOf, pauseForAbsence, wayBackOf } from "../../src/shell/views/input/actions.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { openShell } from "../support/shell/shell.ts";

const plain = tallyCabinet();
const withActions = (actions: object): Cabinet => ({
  ...plain,
  game: { ...plain.game, actions: { ...plain.game.actions, ...actions } },
});
const realTime = withActions({
  aim: { pointer: "hover" },
  steer: { stick: "left", axis: "x" },
  walk: { stick: "right" },
});

/** A game that has played for two seconds, with the frames of a real mount. */
async function openGame(cabinet = realTime) {
  const tab = await openShell(cabinet), { shell } = tab, display = shell.stage.display.value!;
  const pacer = new Pacer(display.controls, false);
  shell.games.start();
  const { run } = display;
  run.step(run.world.rate * 2);
  return Object.assign(tab, {
    run,
    controls: display.controls,
    count: () => shell.stage.screen.value.countIn,
    frames(count: number) {
      for (let i = 0; i < count && !display.paused; i++) {
        Object.assign(pacer, { driver: display.driver, playback: display.playback });
        pacer.play(display.run, 20);
      }
    },
    pauseAndResume: () => (shell.games.pause(), actionsOf(shell).resume!()),
  });
}

Deno.test("a rewind says how far it has gone, sounds while it moves, and counts in when let go", async () => {
  await using tab = await openGame();
  const { shell: { games }, run, frames, count, heard } = tab;
  games.holdRewind(true);
  frames(25);
  games.holdRewind(true);
  assert.ok(Math.abs(games.secondsRewound - 1) < 0.05, `${games.secondsRewound}`);
  frames(50);
  const tones = new Set(heard.splice(0).map(([tone]) => tone));
  assert.deepEqual(tones, new Set([SOUNDS.rewindStart, SOUNDS.tapeHiss, SOUNDS.tapeChatter]));
  frames(20);
  assert.deepEqual([games.secondsRewound, heard], [2, []]);

  games.holdRewind(false);
  for (const beat of [3, 2, 1]) {
    assert.deepEqual([tab.screen(), count(), run.tick], ["playing", beat, 0]);
    frames(20);
  }
  frames(2);
  assert.deepEqual([count(), run.tick > 0], [undefined, true]);
  assert.deepEqual(heard.map(([tone]) => tone), [SOUNDS.beat, SOUNDS.beat, SOUNDS.beat]);
});

Deno.test("a press or a tilt cuts the count-in short, and reaches the game", async () => {
  await using tab = await openGame();
  const { run, controls, frames, count } = tab, { input } = run.world;
  for (
    const [act, reached] of [
      [() => controls.tap(["point"]), () => run.score === 1],
      [() => controls.aim({ action: "steer", type: "axis", value: 1 }), () => input.axis("steer")],
      [
        () => controls.aim({ action: "walk", type: "point", x: 1, y: 0 }),
        () => input.point("walk"),
      ],
    ]
  ) {
    tab.pauseAndResume();
    assert.equal(count(), 3);
    act();
    frames(1);
    assert.equal(count(), undefined);
    frames(1);
    assert.ok(reached(), `${act}`);
  }
});

Deno.test("a key that was already down and a moving mouse wait for the count-in", async () => {
  await using tab = await openGame();
  const { shell: { games }, run, controls, frames, count } = tab, { tick } = run;
  games.holdRewind(true);
  controls.down("key", ["point"]);
  games.holdRewind(false);
  for (let i = 1; i <= 60; i++) {
    assert.ok(count());
    controls.aim({ action: "aim", type: "point", x: i, y: 0 });
    frames(1);
  }
  assert.equal(run.tick, tick);
  const events: unknown[] = [];
  run.observe({ afterTick: () => events.push(...run.world.input.events) });
  frames(1);
  assert.deepEqual([run.score, run.world.input.point("aim")?.x, events.length], [1, 60, 2]);
});

Deno.test("whatever cancels a count-in leaves nothing of it, and the next is whole", async () => {
  await using tab = await openGame();
  const { shell, frames, count } = tab, { games, stage } = shell;
  for (
    const [cancel, screen] of [
      [() => games.pause(), "paused"],
      [() => pauseForAbsence(shell), "paused"],
      [() => stage.send({ type: "open", dialog: "help" }), "help"],
      [() => games.holdRewind(true), "playing"],
      [() => games.restart(), "playing"],
      [() => tab.tick(), "playing"],
      [() => tab.tick("lose"), "ending"],
    ] as const
  ) {
    tab.pauseAndResume();
    frames(19);
    assert.equal(count(), 3);
    cancel();
    assert.deepEqual(
      [tab.screen(), count(), stage.display.value!.driver],
      [screen, undefined, undefined],
    );
    stage.send({ type: "close" });
  }
});

Deno.test("taking over a replay counts in, from the tick that was shown", async () => {
  await using tab = await openGame();
  const { shell: { games, viewer }, run, frames, count } = tab;
  games.pause();
  viewer.openOwn();
  viewer.holdAt(7);
  actionsOf(tab.shell).takeOver!();
  frames(59);
  assert.deepEqual([tab.screen(), count(), run.tick], ["playing", 1, 7]);
  frames(5);
  assert.deepEqual([count(), run.tick > 7], [undefined, true]);
});

Deno.test("a game that waits by itself has no count-in", async () => {
  for (const cabinet of [tallyCabinet({ turnBased: true }), qtsnake as Cabinet]) {
    await using tab = await openShell(cabinet);
    tab.shell.games.start();
    tab.shell.games.pause();
    actionsOf(tab.shell).resume!();
    assert.deepEqual([tab.screen(), tab.shell.stage.screen.value.countIn], ["playing", undefined]);
  }
});

Deno.test("a loss offers the way back at once, where there is one", async () => {
  for (
    const [cabinet, move, offer] of [
      [plain, "lose", { action: "rewind", key: "Backspace", bumper: true }],
      [withActions({ point: { keys: ["Backspace"], pad: ["leftBumper"] } }), "lose", {
        action: "rewind",
        key: undefined,
        bumper: false,
      }],
      [tallyCabinet({ turnBased: true }), "lose", { action: "undo", key: "Z", bumper: true }],
      [plain, "win", undefined],
      [{ ...plain, rewind: false }, "lose", undefined],
    ] as const
  ) {
    await using tab = await openShell(cabinet);
    tab.shell.games.start();
    tab.tick(move);
    assert.deepEqual([tab.screen(), wayBackOf(tab.shell)], ["ending", offer]);
  }
});
