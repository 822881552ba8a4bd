import assert from "node:assert/strict";
import * as q from "@quadrille/core";
import { warningsOf } from "../support/warnings.ts";

const Kept = q.defineComponent("SlipKept");
const field = { width: 9, height: 9 };

/** Moves to a 4 by 4 room that spawns some more. */
function move(options: q.RoomsOptions, setup: (world: q.World) => unknown, spawned = 0) {
  const fill = (world: q.World) => {
    for (let i = 0; i < spawned; i++) world.spawn(Kept(), q.Position.at(i, 3));
  };
  const rooms = q.defineRooms({
    a: { field, setup },
    b: { field: { width: 4, height: 4 }, setup: fill },
  }, { fade: 0, ...options });
  const systems = [(world: q.World) => rooms.go(world, "b"), rooms.system];
  return q.simulate(q.defineGame({ name: "slips", field, setup: rooms.start, systems })).step()
    .world;
}

Deno.test("a room's own entities give way only to a hero", () => {
  const cases = [
    [{ keep: [Kept] }, 2, 3, 5],
    [{ keep: [Kept] }, 1, 1, 2],
    [{ hero: Kept }, 1, 1, 1],
    [{ hero: Kept }, 2, 2, 2],
    [{ hero: Kept }, 0, 1, 1],
  ] as const;
  for (const [options, kept, spawned, left] of cases) {
    const world = move(options, (world) => {
      for (let i = 0; i < kept; i++) world.spawn(Kept(), q.Position.at(i, 0));
    }, spawned);
    assert.equal(world.count(Kept), left);
  }
});

Deno.test("what is kept comes inside a smaller room, with its children, and the rest stays put", () => {
  const world = move({ keep: [Kept] }, (world) => {
    const wide = world.spawn(Kept(), q.Position.at(8, 1), q.Body({ width: 1.5 }));
    q.attach(world, world.spawn(), wide, { y: 1 });
    world.spawn(Kept(), q.Position.at(8, 8), q.GridMover());
    world.spawn(Kept(), q.Position.at(0.5, 2));
  });
  assert.deepEqual(
    [...world.each(q.Position)].map((each) => Object.values(world.get(each, q.Position))),
    [[2.5, 1], [2.5, 2], [3, 3], [0.5, 2]],
  );
});

Deno.test("a menu with no system to work it is warned of once, whenever it opens", () => {
  const actions = { ...q.arrows, ...q.menuActions };
  for (const tick of [0, 1, 5]) {
    const open = (world: q.World) =>
      void (world.tick === tick && q.openMenu(world, { items: ["A"] }));
    const counts = [[open], [q.menus, open], [open, q.menus]].map((systems) =>
      warningsOf(() => {
        const run = q.simulate(
          q.defineGame({ name: "slips", field, actions, setup: open, systems }),
        );
        for (let i = 0; i < 9; i++) q.currentMenu(run.step().world);
      }).length
    );
    assert.deepEqual(counts, [1, 0, 0]);
  }
});

Deno.test("with only the players' own directions, each of them selects in a menu", () => {
  const selections = (shared: q.Actions) => {
    const run = q.simulate(q.defineGame({
      name: "pair",
      field,
      actions: { ...shared, ...q.playerArrows(1), ...q.playerArrows(2), ...q.menuActions },
      setup: (world) => q.openMenu(world, { items: ["a", "b", "c", "d", "e"] }),
      systems: [q.menus],
    })).step();
    const selected = () => q.currentMenu(run.world)!.selected;
    const taps = ["down1", "right2", "up2"].map((action) => (run.turns(action), selected()));
    run.press("down2").step(23);
    return [...taps, selected()];
  };
  assert.deepEqual(selections({}), [1, 2, 1, 3]);
  // One key works both `down` and `down1`, and must move the selection once.
  assert.deepEqual(selections(q.arrows), [0, 0, 0, 0]);
});

Deno.test("a map that was not awaited, a hero left behind and a repeat of -1 are named", () => {
  assert.throws(
    () => q.defineRooms({ yard: Promise.resolve() as never }),
    /Room "yard": It is a promise: write await/,
  );
  const world = new q.World({ field }), hero = world.spawn(q.Position());
  assert.throws(
    () => q.tween(world, hero, q.Position, { x: 1 }, { ticks: 1, repeat: -1 }),
    /repeat: Infinity/,
  );
  world.despawn(hero);
  for (const gone of [hero, undefined as never]) {
    assert.throws(() => q.follow(world, {} as never, gone, field), /camera cannot follow entity/);
  }
});
