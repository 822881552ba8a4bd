import assert from "node:assert/strict";
import { defineGame } from "@quadrille/core";
import { controlsOf } from "../../src/shell/cabinet/control_names.ts";
import { exportLibrary, importLibrary } from "../../src/shell/storage/library_file.ts";
import { keyHint } from "../../src/shell/views/input/bindings.ts";
import { handlerOfKey } from "../../src/shell/views/input/keys.ts";
import { MemoryDatabase, openShell, settled } from "../support/shell/shell.ts";

const game = defineGame({
  name: "keyed",
  field: { width: 1, height: 1 },
  systems: [],
  actions: {
    jump: { keys: ["Space", "KeyX"] },
    accept: { keys: ["Space"] },
    fire: { keys: ["KeyF"], label: "shoot" },
    block: { mouse: "right" },
    next1: { wheel: "down", gamepad: 1 },
    secret: { keys: ["KeyG"], label: "" },
    aim: { pointer: "hover" },
  },
});
const cabinet = {
  game,
  controls: [["F", "shoot"] as const],
  commands: [{ label: "Hint", key: "KeyH", perform() {} }],
};
type Tab = Awaited<ReturnType<typeof openShell>>;
const heard = ({ shell }: Tab, action: string) =>
  shell.stage.display.value!.controls.actions[action].keys;

Deno.test("a key that is taken is swapped, moved or refused, and no action loses its last", async () => {
  await using tab = await openShell(cabinet);
  const { keys } = tab.shell.data;
  assert.deepEqual(keys.actions, ["jump", "accept", "fire", "block", "next1"]);
  assert.deepEqual(keys.bind("fire", "KeyX", "KeyF"), { type: "moved", others: ["jump"] });
  assert.deepEqual([heard(tab, "fire"), heard(tab, "jump")], [["KeyX"], ["Space", "KeyF"]]);
  assert.deepEqual(keys.bind("block", "KeyX"), { type: "needed", others: ["fire"] });
  assert.deepEqual(keys.bind("block", "KeyF"), { type: "moved", others: ["jump"] });
  assert.deepEqual(keys.bind("fire", "KeyH"), { type: "command", label: "Hint" });
  for (const code of ["ControlLeft", "MetaRight", "Escape", ""]) {
    assert.deepEqual(keys.bind("fire", code), { type: "reserved" });
  }
  assert.deepEqual([keys.unbind("fire", "KeyX"), keys.unbind("block", "KeyF")], [false, true]);
  // These two came with a key in common.
  keys.bind("jump", "KeyJ", "Space");
  assert.deepEqual(keys.bind("accept", "KeyJ", "Space"), { type: "bound" });
  const undo = keys.reset();
  assert.deepEqual([keys.changed, heard(tab, "jump")], [false, ["Space", "KeyX"]]);
  undo();
  assert.deepEqual(heard(tab, "jump"), ["KeyJ"]);
});

Deno.test("the help and the shell's own keys follow the player's", async () => {
  await using tab = await openShell(cabinet);
  const { shell } = tab;
  await shell.games.start();
  assert.ok(handlerOfKey(shell, "KeyR"));
  shell.data.keys.bind("fire", "KeyR", "KeyF");
  assert.equal(handlerOfKey(shell, "KeyR") ?? keyHint(shell.bound, "restart"), undefined);
  assert.deepEqual(controlsOf(shell.bound, shell.word), [
    ["Space / X", "jump"],
    ["Space", "accept"],
    ["R", "shoot"],
    ["Right click", "block"],
    ["Wheel down", "Player 1: next"],
    ["Point", "aim"],
  ]);
});

Deno.test("keys are kept for one game, reach other tabs, and travel in a library file", async () => {
  await using tab = await openShell(cabinet);
  await using beside = await openShell(cabinet, tab.database);
  tab.shell.data.keys.bind("fire", "KeyK", "KeyF");
  await settled();
  await using later = await openShell(cabinet, tab.database);
  await using other = await openShell({ game: { ...game, name: "other" } }, tab.database);
  await using elsewhere = await openShell(cabinet);
  await importLibrary(elsewhere.shell.storage, await exportLibrary(tab.shell.storage));
  await elsewhere.shell.data.load();
  assert.deepEqual(
    [beside, later, elsewhere, other].flatMap((each) => heard(each, "fire")),
    ["KeyK", "KeyK", "KeyK", "KeyF"],
  );
});

Deno.test("stored keys that make no sense leave the game's own", async () => {
  for (const keys of ["{", "null", '{"fire":["k"],"jump":3,"gone":["KeyQ"]}']) {
    const database = new MemoryDatabase();
    database.entries.set("choices/keyed/keys", { keys });
    await using tab = await openShell(cabinet, database);
    assert.deepEqual([tab.shell.data.keys.changed, heard(tab, "fire")], [false, ["KeyF"]]);
  }
});
