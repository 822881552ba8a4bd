import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { Controls } from "../../src/host/input/controls.ts";
import { followGamepads } from "../../src/host/input/gamepad.ts";
import { countPlayers, setLocalPlayer } from "../../src/host/input/players.ts";

const gameWith = (actions: q.Actions, ...systems: q.System[]) =>
  q.defineGame({ name: "players", field: { width: 9, height: 9 }, actions, systems });
const point = (action: string, x: number, y: number) => ({ action, type: "point", x, y } as const);

Deno.test("playerActions numbers each action, and says whose it is", () => {
  assert.deepEqual(q.playerActions(2, { fire: { keys: ["Enter"] }, jump: {} }), {
    fire2: { keys: ["Enter"], player: 2 },
    jump2: { player: 2 },
  });
});

Deno.test("an action follows its player's gamepad, unless it names another or is everyone's", () => {
  const fire: q.Action = { pad: ["south"] };
  const actions = {
    ...q.playerActions(1, { fire }),
    ...q.playerActions(2, { fire }),
    ...q.playerActions(3, { fire: { ...fire, gamepad: 1 } }),
    start: fire,
  };
  function pressedBy(number: number) {
    const controls = new Controls(actions, false);
    followGamepads(controls, [])(
      [1, 2, 3].map((n) => ({ axes: [], buttons: [{ pressed: n === number, value: 0 }] })),
    );
    return controls.take().map(({ action }) => action);
  }
  assert.deepEqual([1, 2, 3].map(pressedBy), [
    ["fire1", "fire3", "start"],
    ["fire2", "start"],
    ["start"],
  ]);
});

Deno.test("the players setting says how many play, or else the actions do", () => {
  const duel = { ...q.playerArrows(1), ...q.playerArrows(2) };
  assert.equal(countPlayers(q.arrows, {}), 1);
  assert.equal(countPlayers(duel, {}), 2);
  assert.equal(countPlayers({ ...duel, ...q.playerActions(3, { up: {} }) }, {}), 3);
  assert.equal(countPlayers(duel, { players: 1 }), 1);
});

Deno.test("moveVector and aimVector read one player, and the first may have no number", () => {
  const all = { ...q.moveActions, ...q.aimActions }, from = { x: 1, y: 1 };
  for (const first of ["", "1"]) {
    const run = q.simulate(
      gameWith({ ...all, ...first ? q.playerActions(1, all) : {}, ...q.playerActions(2, all) }),
    );
    const { input } = run.press(`left${first}`).press("down2").send(point(`aim${first}`, 1, 5))
      .step().world;
    assert.deepEqual([1, 2].map((n) => q.moveVector(input, n)), [{ x: -1, y: 0 }, { x: 0, y: 1 }]);
    assert.deepEqual([1, 2].map((n) => q.aimVector(input, from, n)), [{ x: 0, y: 1 }, undefined]);
    run.send(point("move2", 0.5, 0), point("aimStick2", -1, 0)).step();
    assert.deepEqual(q.moveVector(input, 2), { x: 0.5, y: 0 });
    assert.deepEqual(q.aimVector(input, from, 2), { x: -1, y: 0 });
    assert.deepEqual(q.moveVector(input), { x: first ? 0 : -1, y: 0 });
    assert.throws(() => q.moveVector(input, 3), /Unknown action "right3"/);
  }
});

Deno.test("localPlayer is undefined on one keyboard, and throws in a system", () => {
  const { world } = q.simulate(gameWith({})).step();
  assert.equal(q.localPlayer(world), undefined);
  setLocalPlayer(world, 2);
  assert.equal(q.localPlayer(world), 2);
  const nosy = q.simulate(gameWith({}, (world) => void q.localPlayer(world)));
  assert.throws(() => nosy.step(), /A system cannot ask for localPlayer/);
});

Deno.test("a player who sets off as another closes a menu keeps going", () => {
  const run = q.simulate(
    gameWith({ ...q.arrows, ...q.menuActions, ...q.playerArrows(2) }, q.menus),
  );
  q.openMenu(run.world, { items: ["Go"] });
  run.step().press("up2").press("menuChoose").step();
  assert.equal(q.currentMenu(run.world), undefined);
  assert.ok(run.world.input.held("up2") && !run.world.input.held("menuChoose"));
});

Deno.test("in a turn-based game, a click that two players share is one move", () => {
  const mark = { mark: { pointer: "tap" } } as const;
  const controls = new Controls({
    ...q.playerActions(1, mark),
    ...q.playerActions(2, mark),
    a: {},
    b: {},
  }, true);
  const take = () => controls.take().map(({ action, type }) => `${type} ${action}`).join();
  controls.tap(["mark1", "mark2"]);
  controls.tap(["a", "b"]);
  assert.equal(take(), "press mark1,press mark2,release mark1,release mark2");
  assert.deepEqual([take(), take(), take()], ["press a,release a", "press b,release b", ""]);
});
