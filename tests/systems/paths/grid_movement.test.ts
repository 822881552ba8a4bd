import assert from "node:assert/strict";
import {
  Body,
  CellReached,
  checksum,
  createRandom,
  defineGame,
  defineGrid,
  gridMovement,
  GridMover,
  Position,
  replay,
  resume,
  setSolid,
  simulate,
  Sprite,
  Trigger,
  TriggerEnter,
  triggers,
  World,
} from "../../../mod.ts";
import { STATE } from "../../../src/core/state.ts";
import { Atlas } from "../../../src/render/art/atlas.ts";
import { pathsGame } from "../../support/everything/paths.ts";

const Maze = defineGrid("Maze", [".", "#", "-"]);
const move = gridMovement();

function mazeWorld(text: string) {
  const rows = text.split(" ");
  const world = new World({
    field: { width: rows[0].length, height: rows.length, wrap: ["left", "right"] },
  });
  Maze(world).load(rows.join("\n"));
  setSolid(world, Maze, [{ solid: ["#"] }, { solid: ["-"], layer: 2 }]);
  return world;
}

Deno.test("a mover keeps a wanted turn until it is open, loses no distance, and stops at a wall", () => {
  const world = mazeWorld("#.....# ###.### ###.### #######");
  const hero = world.spawn(Position.at(1, 0), GridMover({ speed: 0.7, wanted: "right" }));
  const seen = Array.from({ length: 7 }, () => {
    world.step([move]);
    if (world.tick === 1) world.set(hero, GridMover, { wanted: "down" });
    const { x, y } = world.get(hero, Position);
    return `${x},${y}${world.events(CellReached).map(({ x, y }) => ` at ${x},${y}`).join("")}`;
  });
  assert.deepEqual(
    seen,
    ["1.7,0", "2.4,0 at 2,0", "3,0.1 at 3,0", "3,0.8", "3,1.5 at 3,1", "3,2 at 3,2", "3,2"],
  );
  const { direction, wanted, moving } = world.get(hero, GridMover);
  assert.deepEqual([direction, wanted, moving], ["down", "none", false]);
});

Deno.test("a mover reverses at once, goes through a tunnel, and may start between cells", () => {
  const world = mazeWorld(".... ####");
  const hero = world.spawn(Position.at(0.5, 0), GridMover({ speed: 0.4 }));
  const go = (wanted: "none" | "left" | "right" | "down") => {
    world.set(hero, GridMover, { wanted });
    world.step([move]);
    return world.get(hero, Position).x;
  };
  assert.deepEqual(
    (["none", "left", "none", "down", "right", "none"] as const).map(go),
    [0.5, 0.1, 3.7, 3.3, 3.7, 0.1],
  );
});

Deno.test("a mask and isClear say what stops each mover", () => {
  const world = mazeWorld("#..-...#");
  const movers = [3, 1].map((mask) =>
    world.spawn(Position.at(1, 0), GridMover({ speed: 9, wanted: "right", mask }))
  );
  world.step([gridMovement({ isClear: (_world, _entity, { x }) => x !== 6 })]);
  assert.deepEqual(movers.map((mover) => world.get(mover, Position).x), [2, 5]);
});

Deno.test("choose is asked once on each cell, so the way is the same at any speed", () => {
  const ways = [0.1, 0.3, 1, 2.5, 30].map((speed) => {
    const world = mazeWorld("#....# ..#... #....# ##.###"), reached: string[] = [];
    const ghost = world.spawn(Position.at(1, 0), GridMover({ speed }));
    const wander = gridMovement({ choose: (world, _, { open }) => world.random.pick(open) });
    while (world.tick < Math.round(30 / speed)) {
      world.step([wander]);
      reached.push(...world.events(CellReached).map(({ x, y }) => `${x},${y}`));
    }
    assert.equal(reached.length, 30);
    assert.equal(reached.at(-1), Object.values(world.get(ghost, Position)).join());
    return reached;
  });
  for (const way of ways) assert.deepEqual(way, ways[0]);
});

Deno.test("choose may stop a mover or despawn it, and a fast one misses no trigger", () => {
  const world = mazeWorld("#.......# #######.# #######.# #######.#");
  const parts = [Position.at(1, 0), GridMover({ speed: 20, wanted: "right" }), Body()];
  const [runner, doomed] = [world.spawn(...parts), world.spawn(...parts)];
  world.spawn(Position.at(4, 0), Trigger());
  const system = gridMovement({
    choose(world, entity, { x, y }) {
      if (entity === doomed) world.despawn(entity);
      return y === 2 ? "stop" : x === 7 ? "down" : undefined;
    },
  });
  world.step([system, triggers]);
  assert.deepEqual(world.get(runner, Position), { x: 7, y: 2 });
  assert.deepEqual(world.events(TriggerEnter).map(({ entity }) => entity), [runner]);
});

Deno.test("a mover glides at more than a cell a tick, and one that is put elsewhere does not", async () => {
  const world = mazeWorld(".".repeat(40));
  const game = defineGame({ name: "glide", field: { width: 40, height: 1 }, systems: [] });
  const drawn = game.drawSprites(world, await Atlas.load(game.sprites));
  const hero = world.spawn(Position(), GridMover({ speed: 3, wanted: "right" }), Sprite("hero"));
  const halfway = [() => {}, () => world.set(hero, Position, { x: 15 })].map((rule) => {
    drawn.sync();
    drawn.quads.keepAsPrevious();
    world.step([rule, move]);
    drawn.sync();
    return drawn.placeOf(hero, 0.5).x;
  });
  assert.deepEqual(halfway, [1.5, 18]);
});

Deno.test("slips with gridMovement are named", () => {
  const world = mazeWorld("...");
  const mover = world.spawn(Position(), GridMover());
  assert.throws(() => world.step([gridMovement as never]), /write gridMovement\(\)/);
  assert.throws(() => world.step([gridMovement({ choose: () => "north" as never })]), /"north"/);
  world.set(mover, GridMover, { speed: -1 });
  assert.throws(() => world.step([move]), /GridMover.speed must be 0 or more/);
});

Deno.test("paths and movers play alike after a seek, after a resume, and with no caches", () => {
  for (let seed = 0; seed < 4; seed++) {
    const game = pathsGame(seed), run = simulate(game, { seed, checkWrites: true });
    const bare = simulate(pathsGame(seed, (world) => world[STATE].derived.clear()), { seed });
    const sums = [checksum(run.world)], random = createRandom(seed);
    let saved = "";
    while (run.tick < 60) {
      sums.push(checksum(run.step().world));
      assert.equal(bare.step().world.hash(), run.world.hash());
      if (run.tick === 25) saved = run.save();
    }
    assert.equal(checksum(replay(game, run.record()).world), sums[60]);
    for (const resumed = resume(game, saved); resumed.tick < 60;) {
      assert.equal(checksum(resumed.step().world), sums[resumed.tick]);
    }
    for (let i = 0; i < 4; i++) {
      assert.equal(checksum(run.seek(random.range(0, 60)).world), sums[run.tick]);
    }
  }
});
