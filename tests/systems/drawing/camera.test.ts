import assert from "node:assert/strict";
import {
  attach,
  attachments,
  Body,
  createRandom,
  defineGame,
  follow,
  movement,
  Position,
  resume,
  simulate,
  type Simulation,
  SmoothCamera,
  smoothCameras,
  Sprite,
  Velocity,
} from "../../../mod.ts";
import { Atlas } from "../../../src/render/art/atlas.ts";
import { toPixels } from "../../../src/render/projection.ts";
import { WORDS } from "../../../src/render/quad_table.ts";
import { Stage } from "../../../src/render/stage.ts";

const HERO = 1, HAT = 2, ROCK = 3;

function walker({ speed = 0.11, width = 1, zoom = 1, smooth = undefined as object | undefined }) {
  return defineGame({
    name: "walker",
    field: { width: 400, height: 4 },
    setup(world) {
      const hero = world.spawn(
        Position.at(200, 1),
        Velocity.of(speed, 0),
        Body({ width }),
        Sprite("hero", { width }),
      );
      if (smooth) world.add(hero, SmoothCamera(smooth));
      attach(world, world.spawn(Sprite("coin", { width: 0.3 })), hero, { x: 0.37 });
      world.spawn(Position.at(201.3, 2), Sprite("wall", { width: 0.7 }));
    },
    systems: [movement, attachments, smoothCameras],
    camera: (world, frame) => follow(world, frame, world.only(Body), { width: 9, height: 4, zoom }),
  });
}

const atlas = await Atlas.load(walker({}).sprites);

/** Plays a run, and gives the camera's x and each sprite's pixels in a frame. */
function film(run: Simulation<Record<never, never>>, game: ReturnType<typeof walker>, scale = 16) {
  const stage = new Stage(game, run.world, {}, atlas);
  const frame = (progress = 1) => {
    const { projection, tables: [quads] } =
      stage.compose({ width: 9 * scale, height: 4 * scale, exactScale: scale }, progress).field;
    const box = (id: number) => {
      const [width, , offsetX] = quads.shapes.subarray(id * WORDS);
      const x = (quads.interpolateX(id, progress) + offsetX) / 7200;
      return toPixels(projection, { x, y: 0, width: width / 7200, height: 1 });
    };
    return { camera: projection.area.x, hero: box(HERO), hat: box(HAT), rock: box(ROCK) };
  };
  return { frame, step: () => (stage.keepAsPrevious(), run.step()) };
}

Deno.test("a followed sprite and its child keep their pixels, and scenery never goes back, at any size and zoom", () => {
  const random = createRandom(7);
  for (let round = 0; round < 60; round++) {
    const options = {
      speed: random.pick([0.11, 1 / 32, 0.3, 0.007]),
      width: random.pick([1, 0.7, 0.45, 1.5]),
      zoom: random.pick([1, 2, 1.3, 0.5]),
      smooth: random.pick([undefined, { lag: 3, deadWidth: 0.5 }]),
    };
    const game = walker(options), run = simulate(game).step(150);
    const { frame, step } = film(run, game, random.pick([16, 15, 7, 48]));
    const seen = new Set<string>(), label = JSON.stringify(options);
    let rock = frame().rock.x;
    for (let tick = 0; tick < 20; tick++) {
      step();
      for (const progress of [0.21, 0.5, 1]) {
        const now = frame(progress);
        seen.add(`${[now.hero.x, now.hero.width, now.hat.x, now.hat.width]}`);
        if (Number.isInteger(options.zoom)) assert.ok(now.rock.x <= rock, label);
        rock = now.rock.x;
      }
    }
    assert.equal(seen.size, 1, `${label}: ${[...seen].join(" | ")}`);
  }
});

Deno.test("a smooth camera waits out its dead zone, trails by its lag, settles, and cuts at a jump", () => {
  const game = walker({ speed: 0.1, smooth: { lag: 5, deadWidth: 2 } }),
    run = simulate(game).step();
  const { frame, step } = film(run, game),
    { world } = run,
    hero = world.only(Body),
    start = frame().camera;
  const behind = () => world.get(hero, Position).x + 0.5 - 4.5 - frame().camera;
  for (let tick = 0; tick < 10; tick++) step(), assert.equal(frame(0.5).camera, start);
  for (let tick = 0; tick < 100; tick++) step();
  assert.ok(Math.abs(behind() - (1 + 5 * 0.1)) < 0.001);
  world.set(hero, Velocity, { x: 0 });
  for (let tick = 0; tick < 100; tick++) step();
  assert.ok(Math.abs(behind() - 1) < 1e-9);
  world.set(hero, Position, { x: 50 });
  assert.equal(behind(), 0);
  step();
  assert.equal(frame(0).camera, 46);
});

Deno.test("a smooth camera is where it was after a seek and a resume, and is not in the hash", () => {
  const game = walker({ smooth: { lag: 20 } }), run = simulate(game).step(30);
  const { frame, step } = film(run, game),
    then = frame(),
    saved = run.save(),
    hash = run.world.hash();
  for (let tick = 0; tick < 30; tick++) step();
  assert.notDeepEqual(frame(), then);
  run.seek(30);
  assert.deepEqual(frame(), then);
  assert.deepEqual(film(resume(game, saved), game).frame(0.5), then);
  assert.equal(simulate(walker({})).step(30).world.hash(), hash);
});
