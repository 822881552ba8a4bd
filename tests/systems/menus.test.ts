import assert from "node:assert/strict";
import {
  arrows,
  currentMenu,
  defineGame,
  defineSingleton,
  menuActions,
  MenuCancelled,
  MenuChosen,
  type MenuOptions,
  menus,
  openMenu,
  pausable,
  replay,
  resume,
  simulate,
  World,
} from "@quadrille/core";
import { Controls } from "../../src/host/input/controls.ts";
import { layOutMenu } from "../../systems/menus/layout.ts";

const Seen = defineSingleton("MenuTestSeen", {
  played: "u32",
  shots: "u32",
  log: { list: "text" },
});
const SHOP: MenuOptions = {
  name: "shop",
  items: ["Axe", { label: "Bow", disabled: true }, { label: "A cap", id: "cap" }],
  cancel: "Leave",
};

const gameOf = (menu: MenuOptions) =>
  defineGame({
    name: "shop",
    field: { width: 16, height: 9 },
    actions: { ...arrows, ...menuActions, fire: { keys: ["Space"] }, talk: {} },
    systems: [
      menus,
      ...pausable((world) => {
        const { input } = world, { played, shots, log } = world.get(Seen);
        const fires = input.held("fire") || input.age("fire") < 3 || input.released("fire");
        world.set(Seen, {
          played: played + 1,
          shots: shots + +fires,
          log: [
            ...log,
            ...world.events(MenuChosen).map(({ menu, id, index }) => `${menu} ${id} ${index}`),
            ...world.events(MenuCancelled).map(({ menu }) => `${menu} left`),
          ],
        });
        if (input.pressed("talk")) openMenu(world, menu);
      }),
    ],
  });
const opened = (menu = SHOP) => simulate(gameOf(menu)).send("talk", "menuChoose").step();
const selected = ({ world }: { world: World }) => currentMenu(world)?.selected;
const point = (x: number, y = 0) => ({ action: "menuPoint", type: "point", x, y }) as const;

Deno.test("a menu's keys wrap and skip what is disabled, while the game waits", () => {
  const run = opened();
  const path = ["down", "right", "down", "up", "left"].map((way) => selected(run.send(way).step()));
  assert.deepEqual(path, [2, 3, 0, 3, 2]);
  run.send("menuChoose").step();
  assert.deepEqual(run.world.get(Seen), { played: 2, shots: 0, log: ["shop cap 2"] });
  assert.equal(selected(run), undefined);
});

Deno.test("a held key repeats, unless it was down before the menu opened", () => {
  const items = Array.from({ length: 20 }, (_, i) => `${i}`);
  assert.equal(selected(opened({ items }).press("down").step(21)), 1);
  assert.equal(selected(opened({ items }).press("down").step(34)), 4);
  assert.equal(selected(simulate(gameOf({ items })).press("down").send("talk").step(60)), 0);
});

Deno.test("the press that closes a menu does not fire, held or let go; the next one does", () => {
  const run = opened().press("menuChoose").press("fire").step(5);
  run.release("menuChoose").release("fire").step(2);
  assert.deepEqual(run.world.get(Seen), { played: 8, shots: 0, log: ["shop Axe 0"] });
  assert.equal(run.send("fire").step().world.get(Seen).shots, 1);
});

Deno.test("a pointer selects and chooses rows, but none that is disabled or absent", () => {
  const run = opened();
  assert.equal(selected(run.send(point(2)).step()), 2);
  for (const x of [1, 9, -1, 0.5]) {
    assert.equal(selected(run.send(point(x), "menuPoint").step()), 2);
  }
  assert.equal(selected(run.send(point(0, 1)).step()), 2);
  assert.equal(selected(run.send(point(0, 1), "menuPoint").step()), 0);
  assert.deepEqual(run.send(point(3), "menuPoint").step().world.get(Seen).log, ["shop left"]);
});

Deno.test("a menu is cancelled only if it may be, and chooses nothing during its delay", () => {
  assert.deepEqual(opened().send("menuCancel").step().world.get(Seen).log, ["shop left"]);
  const run = opened({ items: ["A"], delay: 3 });
  for (let i = 0; i < 3; i++) run.send("menuChoose").step();
  assert.equal(selected(run.send("menuCancel").step()), 0);
  assert.deepEqual(run.send("menuChoose").step().world.get(Seen).log, [" A 0"]);
});

Deno.test("a menu survives a seek, a save and a replay", () => {
  const run = opened().send("down").step(), menu = currentMenu(run.world), save = run.save();
  run.press("menuChoose").press("fire").step(3);
  assert.equal(replay(gameOf(SHOP), run.save()).world.hash(), run.world.hash());
  assert.deepEqual(currentMenu(run.seek(2).world), menu);
  assert.deepEqual(currentMenu(resume(gameOf(SHOP), save).world), menu);
});

Deno.test("a menu that could not be worked is refused", () => {
  const { world } = simulate(gameOf(SHOP));
  assert.throws(() => openMenu(world, { items: [] }), /needs an item that is enabled, or cancel/);
  assert.throws(() => openMenu(world, { items: [{} as never] }), /item with no label/);
  assert.throws(() => openMenu(new World({ field: world.field }), SHOP), /"shop" needs actions/);
  assert.equal(currentMenu(world), undefined);
});

Deno.test("in a turn-based game, a menu's key is a move only while a menu is open", () => {
  const controls = new Controls(menuActions, true);
  controls.tap(["menuChoose"]);
  assert.equal(controls.hasMove(simulate(gameOf(SHOP)).world), false);
  controls.tap(["menuChoose"]);
  assert.equal(controls.hasMove(opened().world), true);
  assert.deepEqual(controls.take().map(({ action }) => action), ["menuChoose", "menuChoose"]);
});

Deno.test("a menu fits the screen, with rows for a finger, and shows its selection", () => {
  for (const [width, height, ratio] of [[1280, 720, 1], [780, 438, 2], [1170, 2100, 3]]) {
    for (const count of [1, 3, 40]) {
      const item = { label: "Long sword", description: "Cuts twice as far, and twice as deep." };
      const items = Array(count).fill({ ...item, icon: "coin" });
      const menu = currentMenu(opened({ title: "Pick", items, selected: count - 1 }).world)!;
      const { panel, rows, pageButtons, pages } = layOutMenu(menu, {
        width,
        height,
        ratio,
        font: undefined,
      });
      assert.ok(panel.x >= 0 && panel.y >= 0, `${[width, count]}`);
      assert.equal(pages > 1, count === 40);
      assert.equal(rows.at(-1)!.index, count - 1);
      for (const box of [...rows, ...pageButtons]) {
        assert.ok(box.height >= 44 * ratio && box.y + box.height <= panel.y + panel.height);
      }
    }
  }
});
