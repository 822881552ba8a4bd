import assert from "node:assert/strict";
import * as q from "@quadrille/core";

const Kept = q.defineComponent("SlipKept");
const field = { width: 9, height: 9 };

function warnings(work: () => void) {
  const { warn } = console, said: string[] = [];
  console.warn = (message) => said.push(message);
  try {
    work();
  } finally {
    console.warn = warn;
  }
  return said;
}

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
      warnings(() => {
        const run = q.simulate(
          q.defineGame({ name: "slips", field, actions, setup: open, systems }),
        );
        for (let i = 0; i < 9; i++) q.currentMenu(run.step().world);
      }).length
    );
    assert.deepEqual(counts, [1, 0, 0]);
  }
});
