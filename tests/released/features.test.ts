// Files in format 2, with all that a world can hold. If a value differs, mend the engine, not the value.
import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import caveSave from "../replays/features/cave.save" with { type: "text" };
import replayText from "../replays/features/features.replay" with { type: "text" };
import { game, Grain, Hero, Light, Pools, rooms, town } from "../replays/features/game.ts";
import leavingSave from "../replays/features/leaving.save" with { type: "text" };
import menuSave from "../replays/features/menu.save" with { type: "text" };

const LAST_TICK = 100, LAST_HASH = "5eef885c4daf84f5";

/** What no hash covers. */
function looksOf(world: q.World) {
  const hero = world.only(Hero), lamp = world.only(q.Attachment);
  const frame = {
    settings: {},
    aspect: 1,
    progress: 1,
    placeOf: () => world.get(hero, q.Position),
  };
  return {
    frame: world.get(hero, q.Sprite).frame,
    effect: world.get(lamp, q.SpriteEffect),
    z: world.get(lamp, q.SpriteDepth).z,
    sorted: world.get(q.YSort).layers,
    camera: q.follow(world, frame, hero, { width: 2, height: 2 }),
    fade: q.fadeOf(world),
    menu: q.currentMenu(world),
  };
}

Deno.test("a stored save has its placed map, its open menu, and its tweens", () => {
  const run = q.resume(game, menuSave), { world } = run;
  assert.deepEqual([run.tick, run.hash(), rooms.current(world)], [12, "6e6b883186aa4c23", "town"]);
  assert.ok(town.isPlaced(world));
  assert.equal(run.text(), "ttttt#\nthctt#\ntttttt\n######");
  const floor = q.tileLayers(world).get("Floor"), flipped = { x: 1, y: 1 };
  assert.deepEqual([floor.at(flipped), floor.flipsAt(flipped)], [2, q.TILE_FLIP.x]);
  const plain = { description: "", icon: "", disabled: false };
  assert.deepEqual(q.currentMenu(world), {
    name: "well",
    title: "A well",
    text: "Deep.",
    cancel: "Back",
    selected: 2,
    items: [
      { ...plain, id: "Stay", label: "Stay" },
      { ...plain, id: "Fly", label: "Fly", disabled: true },
      { ...plain, id: "down", label: "Go down", description: "It is dark", icon: "coin" },
    ],
  });
  const { effect, z, sorted } = looksOf(world);
  assert.deepEqual(effect, { smooth: false, blend: "add", flash: 7 / 64, flashColor: 0xff8000 });
  assert.deepEqual([z, sorted, world.get(Light).level], [-2, [0, 3], 8 * (7 / 16) ** 2]);
});

Deno.test("a stored save has its changed field, its tiles, and what is solid", () => {
  const run = q.resume(game, caveSave), { world } = run, rock = q.tileLayers(world).get("rock");
  assert.deepEqual([run.tick, run.hash(), rooms.current(world)], [36, "7d8e1ae63398f1bd", "cave"]);
  const { width, height, open } = world.field;
  assert.deepEqual([width, height, open.left, open.top], [40, 12, true, false]);
  assert.ok(!town.isPlaced(world));
  assert.deepEqual(rock.bounds, { x: -2, y: 0, width: 42, height: 12 });
  assert.deepEqual(rock.cells(2, 3, 70_000), [{ x: 33, y: 5 }, { x: 3, y: 8 }, { x: 5, y: 10 }]);
  assert.equal(rock.cells(1).length, 42);
  // The tile's lower half is solid, and its quarter turn makes that the left.
  const solidIn = (x: number, y: number, mask?: number) => q.solidAt(world, { x, y }, mask)?.layer;
  assert.deepEqual([solidIn(5.2, 10.2), solidIn(5.8, 10.8)], ["rock", undefined]);
  assert.deepEqual([solidIn(2, 0, 2), solidIn(2, 0, 1)], ["Pools", undefined]);
  assert.equal(Pools(world).text(), "..~\n...");
  assert.ok(q.isGrounded(world, world.only(Hero)));
  assert.deepEqual(world.get(world.only(Hero), q.AnimationClock), {
    name: "hero",
    direction: "forward",
    plays: 3,
    left: 89,
  });
  const sizes = [...world.each(Grain)].map((grain) => world.get(grain, Grain).size);
  assert.deepEqual(sizes.toSorted((a, b) => a - b), Array.from({ length: 1100 }, (_, i) => i));
});

Deno.test("each stored save plays on, and looks, as the stored replay does", () => {
  const played = q.replay(game, replayText);
  assert.deepEqual([played.tick, played.hash()], [LAST_TICK, LAST_HASH]);
  const plays: [string, q.Move[]][] = [[menuSave, ["menuChoose"]], [leavingSave, []], [
    caveSave,
    [],
  ]];
  for (const [text, moves] of plays) {
    const run = q.resume(game, text);
    assert.deepEqual(looksOf(run.world), looksOf(played.seek(run.tick).world));
    assert.equal(run.send(...moves).step(LAST_TICK - run.tick).hash(), LAST_HASH);
    assert.deepEqual(looksOf(run.world), looksOf(played.seek(LAST_TICK).world));
    assert.equal(run.seek(10).hash(), played.seek(10).hash());
  }
});
