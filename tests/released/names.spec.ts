// A released program may have named its own data as a later built-in component is named. So a
// released function must not ask for a newer component, unless its name starts with "Quadrille_".
import assert from "node:assert/strict";
import * as q from "../../mod.ts";
import { Atlas } from "../../src/render/art/atlas.ts";
import { Stage } from "../../src/render/stage.ts";
import { ROOT } from "../support/tools/dev_server.ts";

const RELEASED = "Animation Body Position Segment Sprite Tile Timer Trail Trigger Velocity".split(
  " ",
);

function namesIn(folder: string): string[] {
  return [...Deno.readDirSync(ROOT + folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? namesIn(`${folder}/${name}`) : [
      ...Deno.readTextFileSync(`${ROOT}${folder}/${name}`)
        .matchAll(/define(?:Component|Singleton)\(\s*"(\w+)"/g),
    ].map(([, name]) => name)
  );
}

/** It uses every released system and look-up, and has a component of its own with this name. */
function releasedGame(name: string) {
  const Own = q.defineComponent(name, { own: "u8" }), Maze = q.defineGrid("Maze", [".", "#"]);
  const Phase = q.defineStates("Phase", ["play"]);
  function lookAround(world: q.World) {
    const hero = world.only(q.Trail), at = world.get(hero, q.Position);
    world.emit(q.Step, { entity: world.only(q.Tile), direction: "right" });
    q.animate(world, hero, "coin");
    q.isGrounded(world, hero), q.raycast(world, at, { x: 9, y: 9 }), q.randomFreeCell(world);
    q.bodiesAt(world, at), q.bodiesIn(world, { ...at, width: 2, height: 2 });
    q.triggersAt(world, at), q.tilesAt(world, at), q.neighbour(world, at, "up");
    q.findRoute(world, { x: 0, y: 0 }, ({ x }) => x === 3, () => true);
    Maze(world).put({ x: 1, y: 1 }, "#").distances({ x: 0, y: 0 }, ["."]);
    world.set(hero, Own, { own: world.tick });
  }
  const game = q.defineGame({
    name: `named-${name}`,
    field: { width: 9, height: 9, wrap: ["left"] },
    setup(world) {
      Maze(world).clear();
      const body = q.Body({ response: "bounce" });
      world.spawn(
        Own(),
        q.Position.at(3, 3),
        q.Velocity.of(0.5, 0),
        body,
        q.Sprite("hero"),
        q.Trail(),
      );
      world.spawn(Own(), q.Position.at(5, 3), q.Velocity(), q.Body(), q.Timer.every(2));
      world.spawn(Own(), q.Position.at(3, 3), q.Trigger(), q.Tile());
    },
    systems: Phase.during(
      "play",
      lookAround,
      q.push,
      q.movement,
      q.sweep,
      q.wraparound,
      q.trail,
      q.collision,
      q.triggers,
      q.timers,
      q.animation,
    ),
    camera: (world, frame) => q.follow(world, frame, world.only(q.Trail), { width: 4, height: 4 }),
  });
  return { game, Own };
}

Deno.test("a released game may have a component with the name of any newer one", async () => {
  const names = ["components", "systems", "src/core"].flatMap(namesIn).filter((name) =>
    !RELEASED.includes(name) && !name.startsWith("Quadrille_")
  );
  assert.ok(names.length > 20);
  const atlas = await Atlas.load(releasedGame("Plain").game.sprites), failures = [];
  for (const name of names) {
    try {
      const { game, Own } = releasedGame(name), run = q.simulate(game).step(5);
      // Another copy of the game, as on a later visit, which knows its data only from the save.
      const later = releasedGame(name), again = q.resume(later.game, run.save());
      new Stage(later.game, again.world, {}, atlas).compose({ width: 64, height: 64 }, 1);
      assert.equal(again.step(5).hash(), run.step(5).hash());
      assert.equal(again.text(), run.text());
      assert.equal(run.seek(3).world.get(run.world.only(q.Trail), Own).own, 3);
      new Stage(game, run.world, {}, atlas).compose({ width: 64, height: 64 }, 1);
    } catch (error) {
      failures.push(`${name}: ${(error as Error).message}`);
    }
  }
  assert.deepEqual(failures, []);
});
