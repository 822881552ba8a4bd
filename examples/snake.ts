// Snake: a trail on a wrapping field, with a trigger for food and a route finder for a demo.
import * as q from "@quadrille/core";

export const Head = q.defineComponent("Head", { way: ["right", "left", "up", "down"] });
export const Food = q.defineComponent("Food");

const place = (world: q.World, entity: q.Entity): q.Point => world.get(entity, q.Position);
const score = (world: q.World): number => q.segmentsOf(world, world.only(Head)).length;

/** The head jumps a whole cell each tick, so the game's `rate` is its speed. */
function steer(world: q.World): void {
  const head = world.only(Head), now = world.get(head, Head).way;
  const way = world.input.presses(q.DIRECTIONS).findLast((to) => to !== q.opposite(now)) ?? now;
  world.add(head, Head({ way }), q.Velocity.toward(way, 1));
}

function eat(world: q.World): void {
  const head = world.only(Head);
  if (world.events(q.Overlap).length > 0) return world.end("lost");
  for (const { trigger } of world.events(q.TriggerEnter)) {
    const skin = q.Sprite("square", { tint: score(world) % 2 ? 0x3fae5a : 0x55c96f, cell: true });
    q.growTrail(world, head, "far", q.Body({ mask: 0 }), skin);
    world.rate = Math.min(16, 8 + Math.floor(score(world) / 4));
    const free = q.randomFreeCell(world);
    if (free) world.set(trigger, q.Position, free);
    else world.end("won");
  }
}

export default q.defineGame({
  name: "snake",
  field: { width: 20, height: 14, wrap: true },
  rate: 8,
  actions: q.arrows,
  setup(world) {
    const face = q.Sprite("hero", { cell: true, layer: 1 });
    world.spawn(Head(), q.Position.at(4, 7), q.Body(), q.Trail(), face);
    world.spawn(Food(), q.Position.at(10, 7), q.Trigger(), q.Sprite("coin", { cell: true }));
  },
  systems: [steer, q.movement, q.wraparound, q.trail, q.collision, q.triggers, eat],
  score,
  draw: ({ field }, pen) => pen.rect({ x: 0, y: 0, ...field }, 0x1c3a2a, { layer: -1 }),
  hud: (world, pen) => pen.text(`SCORE ${score(world)}`, 0.4, 0.4, { size: 0.75 }),
  feedback(world, effects) {
    if (world.status === "lost") effects.shake(0.4);
    for (const { entity } of world.events(q.TriggerEnter)) {
      effects.play({ notes: [660, 880], seconds: 0.05, wave: "triangle" });
      effects.burst(place(world, entity), { tint: 0xffd45e });
    }
  },
  demo(world) {
    const isFood = (cell: q.Point) => q.triggersAt(world, cell).length > 0;
    const isClear = (cell: q.Point) => q.bodiesAt(world, cell).length === 0;
    return q.findRoute(world, place(world, world.only(Head)), isFood, isClear)?.slice(0, 1) ?? [];
  },
});
