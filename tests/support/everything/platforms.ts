// A random game that uses the options of the sweep, for the property test of time travel.
import * as q from "@quadrille/core";

const Falls = q.defineComponent("Falls");
const Digest = q.defineSingleton("PlatformDigest", { drops: "u32", grounded: "u32" });

function spawnPlatform(world: q.World, x: number, y: number) {
  const { random } = world, response = random.pick(["none", "pass", "bounce"] as const);
  const platform = world.spawn(
    q.Position.at(x, y),
    q.Body({ width: 3, height: 0.5, response, mask: 1, oneWay: random.float() < 0.7 }),
    random.pick([q.Carrier(), q.Carrier.at(x, y)]),
  );
  if (random.float() < 0.7) world.add(platform, q.Velocity());
  for (let i = random.range(1, 3); i > 0; i--) {
    const body = q.Body({ response: random.pick(["slide", "slide", "stop"] as const), layer: 2 });
    world.spawn(q.Position.at(x + 1, y - i), q.Velocity(), body, Falls());
  }
}

/** Adds platforms with riders, and bodies that slide into doors. */
function setUpPlatforms(world: q.World) {
  const { random, field } = world, { width, height } = field;
  const tiles = Array.from({ length: width * height }, () => Math.max(0, random.range(-10, 2)));
  q.tileLayers(world).add("ledges", { tiles });
  q.setSolid(world, "ledges", { solid: [1], oneWay: [2] });
  for (let x = 0; x + 3 <= width; x += 4) {
    spawnPlatform(world, x, random.range(3, height - 2));
    const slides = q.CornerSlide({ nudge: random.pick([0, 0.4]) });
    world.spawn(q.Position.at(x, 0), q.Velocity(), q.Body({ response: "slide" }), slides);
  }
}

/** List it before `movement` and `sweep`. */
function drivePlatforms(world: q.World) {
  const { random } = world, speed = () => random.pick([0, 0.25, -0.25, random.float() - 0.5]);
  for (const entity of world.each(q.Carrier, q.Position)) {
    const { x, y } = world.get(entity, q.Position);
    if (world.has(entity, q.Velocity)) world.set(entity, q.Velocity, { x: speed(), y: speed() });
    else world.set(entity, q.Position, { x: x + speed(), y: y + speed() });
  }
  for (const entity of world.each(q.CornerSlide, q.Velocity)) {
    world.set(entity, q.Velocity, { x: 2 * speed(), y: 2 * speed() });
  }
  for (const entity of world.each(Falls, q.Position, q.Velocity, q.Body)) {
    const { drops, grounded } = world.get(Digest);
    world.set(Digest, {
      grounded: grounded + Number(q.isGrounded(world, entity)),
      drops: drops + Number(random.float() < 0.1 && q.dropThrough(world, entity)),
    });
    const y = random.float() < 0.03 ? -0.3 : world.get(entity, q.Velocity).y + 0.03;
    world.set(entity, q.Velocity, { x: speed() / 4, y });
  }
}

export function platformsGame(seed: number): q.Game {
  return q.defineGame({
    name: "platforms",
    field: { width: 16, height: 12, wrap: seed % 2 === 0 },
    setup: setUpPlatforms,
    systems: [drivePlatforms, q.movement, q.sweep],
    score: (world) => world.get(Digest).drops,
  });
}
