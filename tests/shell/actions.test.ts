import assert from "node:assert/strict";
import { defineGame, playerArrows } from "@quadrille/core";
import type { Cabinet } from "@quadrille/core/shell";
import { cabinet as qtsnake } from "../../games/snake/qtsnake/cabinet.ts";
import { stateOf } from "../../games/snake/qtsnake/game.ts";
import { controlsOf } from "../../src/shell/cabinet/control_names.ts";
import { createWording } from "../../src/shell/cabinet/wording.ts";
import { actionsOf, pauseForAbsence } from "../../src/shell/views/input/actions.ts";
import { keyHint } from "../../src/shell/views/input/bindings.ts";
import { handlerOfKey } from "../../src/shell/views/input/keys.ts";
import { handlerOfButton } from "../../src/shell/views/input/pad.ts";
import { rankingLists } from "../../src/shell/views/menus/ranking_lists.ts";
import { tallyCabinet } from "../support/shell/cabinets.ts";
import { openShell, settled } from "../support/shell/shell.ts";

const realTime = tallyCabinet(), puzzle = tallyCabinet({ turnBased: true });

Deno.test("a cabinet's own pause, restart and save are what the shell's actions do", async () => {
  let saves = 0;
  const commands = qtsnake.commands!.map((command) =>
    command.role === "save" ? { ...command, perform: () => void saves++ } : command
  );
  await using tab = await openShell({ ...qtsnake, commands } as Cabinet);
  const { shell } = tab, state = () => [tab.screen(), stateOf(shell.stage.run.world)];
  shell.games.start();
  pauseForAbsence(shell);
  assert.deepEqual(state(), ["playing", "notStarted"], "a file picker takes the focus");

  tab.turns("start", "faster");
  assert.equal(actionsOf(shell).restart, undefined);
  pauseForAbsence(shell);
  assert.deepEqual(state(), ["playing", "paused"]);
  tab.tick("continue");
  handlerOfButton(shell, "start", 1)!();
  assert.deepEqual(state(), ["playing", "paused"]);
  tab.tick("continue");

  handlerOfKey(shell, "Escape")!();
  assert.deepEqual(state(), ["paused", "paused"]);
  actionsOf(shell).save!();
  handlerOfKey(shell, "Ctrl+KeyS")!();
  assert.deepEqual([saves, shell.questions.open], [2, undefined]);
  const before = shell.stage.run.settings.interval;
  actionsOf(shell).restart!();
  assert.deepEqual(state(), ["playing", "notStarted"]);
  assert.ok(shell.stage.run.settings.interval < before, "its restart keeps the speed");
});

Deno.test("an old cabinet's P and R are its pause and restart, and losing the focus toggles nothing", async () => {
  const done: string[] = [];
  const commands = ["KeyP", "KeyR"].map((key) => ({
    label: key,
    key,
    perform: () => void done.push(key),
  }));
  await using tab = await openShell({ ...realTime, commands });
  const { shell } = tab;
  shell.games.start();
  actionsOf(shell).pause!();
  actionsOf(shell).restart!();
  pauseForAbsence(shell);
  assert.deepEqual([done, tab.screen()], [["KeyP", "KeyR"], "paused"]);
  actionsOf(shell).resume!();
  tab.tick("lose");
  actionsOf(shell).restart!();
  assert.equal(tab.screen(), "playing", "a finished game can be played again");
});

Deno.test("Backspace rewinds or undoes from the pause menu", async () => {
  for (const cabinet of [realTime, puzzle]) {
    await using tab = await openShell(cabinet);
    tab.shell.games.start();
    tab.turns("point", "point");
    handlerOfKey(tab.shell, "KeyP")!();
    assert.equal(tab.screen(), "paused");
    handlerOfKey(tab.shell, "Backspace")!();
    if (!cabinet.game.turnBased) tab.tick();
    assert.equal(tab.shell.stage.run.score, 1);
  }
});

Deno.test("a game's own keys and gamepad buttons come before the shell's", async () => {
  const actions = {
    ...realTime.game.actions,
    point: { keys: ["KeyR"], pad: ["leftBumper" as const], gamepad: 2 },
  };
  const cabinet = { game: { ...realTime.game, actions } };
  await using tab = await openShell(cabinet);
  const { shell } = tab;
  shell.games.start();
  assert.deepEqual(
    [
      handlerOfKey(shell, "KeyR"),
      keyHint(cabinet, "restart"),
      handlerOfButton(shell, "leftBumper", 2),
    ],
    [undefined, undefined, undefined],
  );
  handlerOfButton(shell, "leftBumper", 1)!();
  assert.equal(shell.stage.screen.value.rewinding, "playing");
});

Deno.test("without rewind and the library, no screen offers them", async () => {
  for (const cabinet of [realTime, puzzle]) {
    for (const on of [true, false]) {
      await using tab = await openShell({ ...cabinet, rewind: on, library: on });
      const { shell } = tab, offered = new Set<string>();
      const note = () =>
        Object.entries(actionsOf(shell)).forEach(([name, does]) =>
          typeof does === "function" && offered.add(name)
        );
      shell.games.start();
      tab.tick("point");
      note();
      shell.games.pause();
      note();
      shell.viewer.openOwn();
      note();
      assert.deepEqual(
        ["rewind", "undo", "redo", "takeOver", "save"].filter((name) => offered.has(name)),
        on ? [...cabinet.game.turnBased ? ["undo", "redo"] : ["rewind"], "takeOver", "save"] : [],
      );
    }
  }
});

Deno.test("the ranking names its lists, and opens at the one last played, also after a reload", async () => {
  const cabinet = tallyCabinet({ levels: true });
  await using tab = await openShell(cabinet);
  for (const index of [2, 0]) {
    tab.shell.games.start(tab.shell.data.shelf!.placeOf(index));
    tab.turns("point", "win");
    // Rows are dated to the millisecond.
    for (const now = Date.now(); Date.now() === now;) await settled();
    await settled();
  }
  tab.shell.stage.send({ type: "title" });
  await using reloaded = await openShell(cabinet, tab.database);
  for (const { shell } of [tab, reloaded]) {
    assert.equal(shell.data.shelf!.chosen.level.title, "Goal b");
    const { lists, opening } = await rankingLists(shell);
    assert.deepEqual(lists.map(({ name, rows }) => [name, rows.length]), [["Goal a", 1], [
      "Goal c",
      1,
    ]]);
    assert.equal(opening, lists[0].id);
  }
});

Deno.test("the controls that are worked out have readable names, and include the pointer", () => {
  const actions = {
    up1: playerArrows(1).up1,
    fireLaser: { keys: ["Space"], pointer: "tap" },
    aim: { pointer: "hover" },
    hidden: {},
  } as const;
  const game = defineGame({ name: "duel", field: { width: 1, height: 1 }, actions, systems: [] });
  assert.deepEqual(controlsOf({ game }, createWording({ up: "hoch" })), [
    ["W", "Player 1: hoch"],
    ["Space / Click / tap", "fire laser"],
    ["Point", "aim"],
  ]);
});

Deno.test("the controls leave out a player who is not in the game", () => {
  const actions = { up1: playerArrows(1).up1, up2: playerArrows(2).up2, quit: { keys: ["KeyX"] } };
  const game = defineGame({ name: "duel", field: { width: 1, height: 1 }, actions, systems: [] });
  assert.deepEqual(
    [{ players: 1 }, { players: 2 }, {}].map((settings) =>
      controlsOf({ game }, createWording(), settings).map(([keys]) => keys).join(" ")
    ),
    ["W X", "W ↑ X", "W ↑ X"],
  );
});

Deno.test("a count picks its plural", () => {
  assert.deepEqual(
    [1, 230].map((count) => createWording()("tickOf", { tick: 1, count })),
    ["1 of 1 tick", "1 of 230 ticks"],
  );
});

Deno.test("of two commands that share a key, the one that is enabled has it", async () => {
  let resting = false;
  const commands = [true, false].map((rests) => ({
    label: `${rests}`,
    key: "KeyG",
    enabled: () => resting !== rests,
    perform: () => void (resting = rests),
  }));
  await using tab = await openShell({ ...realTime, commands });
  tab.shell.games.start();
  for (const wanted of [true, false, true]) {
    handlerOfKey(tab.shell, "KeyG")!();
    await settled();
    assert.equal(resting, wanted);
  }
});
