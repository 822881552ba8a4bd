import assert from "node:assert/strict";
import { type Actions, playerActions, playerArrows } from "@quadrille/core";
import { actions as wickActions } from "../../examples/wick/controls.ts";
import { controlsOfSeat, stemOf } from "../../src/net/client/seat_controls.ts";

Deno.test("online, a seat takes the keys of every player, any gamepad, and the touch screen", () => {
  const actions = {
    ...playerArrows(1),
    ...playerArrows(2),
    p1Fire: { player: 1, keys: ["Space"], pointer: "tap", button: "fire" },
    p2Fire: { player: 2, keys: ["Enter"] },
    menu: { keys: ["Tab"] },
  } as const;
  const { up1, up2, p2Fire, menu } = JSON.parse(JSON.stringify(controlsOfSeat(actions, 2)));
  assert.deepEqual(up2, { keys: ["KeyW", "ArrowUp"], pad: ["up"], swipe: "up", button: "up" });
  assert.deepEqual(p2Fire, { keys: ["Space", "Enter"], pad: [], pointer: "tap", button: "fire" });
  assert.deepEqual([up1, menu], [{ label: "" }, { keys: ["Tab"] }]);
  assert.ok(Object.values(controlsOfSeat(actions, undefined)).every(({ keys }) => !keys));
});

Deno.test("actions are counterparts even if their names have other digits", () => {
  const actions = {
    ...playerActions(1, { slot10: { keys: ["KeyQ"] }, slot2Up: { keys: ["KeyE"] } }),
    ...playerActions(2, { slot10: { keys: ["KeyO"] }, slot2Up: { keys: ["KeyP"] } }),
    p1Use2: { player: 1, keys: ["KeyZ"] },
    p2Use2: { player: 2, keys: ["KeyM"] },
  };
  for (const seat of [1, 2]) {
    const keys = Object.values(controlsOfSeat(actions, seat)).flatMap(({ keys }) =>
      keys?.join() ?? []
    );
    assert.deepEqual(keys, ["KeyQ,KeyO", "KeyE,KeyP", "KeyZ,KeyM"]);
  }
});

Deno.test("an action with no number in its name is a counterpart too, both ways", () => {
  const actions = { fire: { player: 1, keys: ["KeyF"] }, fire2: { player: 2, keys: ["KeyJ"] } };
  assert.deepEqual(controlsOfSeat(actions, 1).fire.keys, ["KeyF", "KeyJ"]);
  assert.deepEqual(controlsOfSeat(actions, 2).fire2.keys, ["KeyF", "KeyJ"]);
  assert.equal(controlsOfSeat(wickActions, 2).aim2.pointer, "hover");
});

Deno.test("a name loses its player's number wherever that is, and keeps its other digits", () => {
  const stems = {
    "fire#": "fire",
    "p#Fire": "fire",
    "player#_fire": "fire",
    "fire-#": "fire",
    "fireP#": "fire",
    "up#": "up",
    "JUMP#": "JUMP",
    "p#Use2": "use2",
    "slot21#": "slot21",
    "p#": "p2",
  };
  for (const [pattern, stem] of Object.entries(stems)) {
    const [first, second] = ["1", "2"].map((number) => pattern.replace("#", number));
    assert.equal(stemOf({ [first]: { player: 1 }, [second]: { player: 2 } }, second), stem);
  }
  const alone: Actions = { horn2: { player: 2 }, go2Base: { player: 2 }, slot2: {} };
  assert.deepEqual(Object.keys(alone).map((name) => stemOf(alone, name)), [
    "horn",
    "go2Base",
    "slot2",
  ]);
  assert.equal(controlsOfSeat({ p1Up: { player: 1 }, p2Up: { player: 2 } }, 2).p2Up.swipe, "up");
});
