// A pass of your own: a lantern in WGSL, which lights only what is near the hero.
import * as q from "@quadrille/core";

export const Hero = q.defineComponent("Hero");

const LANTERN = `fn shade(at: vec2f) -> vec4f {
  let lantern = params(0); // x, y and reach, in cells
  let light = 1 - smoothstep(0, lantern.z, distance(at, lantern.xy));
  let color = scene(at);
  return vec4f(color.rgb * mix(vec3f(0.06, 0.08, 0.2), vec3f(1.2, 1.05, 0.8), light), color.a);
}`;

function steer(world: q.World): void {
  for (const way of world.input.presses(q.DIRECTIONS)) {
    world.add(world.only(Hero), q.Velocity.toward(way, 0.1));
  }
}

function collect(world: q.World): void {
  for (const { trigger } of world.events(q.TriggerEnter)) world.despawn(trigger);
  if (world.count(q.Trigger) === 0) world.end("won");
}

export default q.defineGame({
  name: "lantern",
  field: { width: 20, height: 12 },
  actions: q.arrows,
  setup(world) {
    world.spawn(Hero(), q.Position.at(6, 6), q.Body(), q.Sprite("hero"));
    for (let i = 0; i < 10; i++) {
      const { x, y } = q.randomFreeCell(world)!;
      world.spawn(q.Position.at(x, y), q.Trigger(), q.Sprite("coin"));
    }
  },
  systems: [steer, q.movement, q.wraparound, q.triggers, collect],
  draw: (_, pen) => pen.rect({ x: 0, y: 0, width: 20, height: 12 }, 0x6b6252, { layer: -1 }),
  passes(world, frame) {
    const { x, y } = frame.placeOf(world.only(Hero));
    return [{ wgsl: LANTERN, params: [x + 0.5, y + 0.5, 6 + 0.2 * q.sin(world.tick / 6)] }];
  },
});
