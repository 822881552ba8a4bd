// Games that lean on revision 1's rays, timers, look-ups and triggers. Never change their rules.
import * as q from "@quadrille/core";
import { note, noteContacts, score } from "./bodies.ts";

/** Rays from every corner, face and joint of a few blocks, in every direction. */
export const rays = q.defineGame({
  name: "rays",
  field: { width: 8, height: 8 },
  setup(world) {
    for (const [x, y] of [[2, 2], [3, 2], [2, 3], [3, 3], [4, 4], [5, 2]]) {
      world.spawn(q.Position.at(x, y), q.Body());
    }
  },
  systems: [(world) => {
    const from = { x: 1.5 + world.tick % 10 / 2, y: 1.5 + Math.floor(world.tick / 10) % 9 / 2 };
    for (let dx = -2; dx <= 2; dx++) {
      for (let dy = -2; dy <= 2; dy++) {
        const hit = q.raycast(world, from, { x: from.x + dx, y: from.y + dy });
        if (hit) note(world, hit.entity, hit.x, hit.y, hit.normalX, hit.normalY, hit.fraction);
      }
    }
  }],
  score,
});

/** Delays that are worked out, and often come to 0. */
export const zeroTimers = q.defineGame({
  name: "zero-timers",
  field: { width: 1, height: 1 },
  setup(world) {
    for (const ticks of [0, 1, 7]) {
      world.spawn(q.Timer.after(ticks));
      world.spawn(q.Timer.every(ticks));
    }
    world.spawn(q.Timer());
    world.spawn(q.Timer({ left: 0, period: 5 }));
  },
  systems: [q.timers, (world) => {
    for (const { entity } of world.events(q.Alarm)) note(world, entity, world.tick);
    if (world.tick % 9 === 0) {
      world.spawn(world.random.pick([q.Timer.after, q.Timer.every])(world.random.range(0, 2)));
    }
    if (world.tick % 31 === 0) {
      const entity = world.random.pick([...world.each(q.Timer)]);
      if (world.tick % 2) world.add(entity, q.Timer.after(0));
      else world.set(entity, q.Timer, { left: 0 });
    }
  }],
  score,
});

const Probe = q.defineComponent("Probe", { seen: "u32" });
const probes = q.query(q.write(q.Position), q.write(Probe));

function probe(world: q.World) {
  world.columns(probes, (ids, { xUnits, yUnits }, { seen }) => {
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      xUnits[id] = (xUnits[id] + (i + 1) * q.UNITS_PER_CELL) % (40 * q.UNITS_PER_CELL);
      const at = { x: xUnits[id] / q.UNITS_PER_CELL, y: yUnits[id] / q.UNITS_PER_CELL };
      seen[id] += q.bodiesAt(world, at).length + q.tilesAt(world, at).length * 3 +
        q.triggersAt(world, at).length * 5 +
        q.bodiesIn(world, { ...at, width: 3, height: 2 }).length * 7;
    }
  });
}

const lookAround = (world: q.World) => {
  for (const find of [q.bodiesAt, q.tilesAt, q.triggersAt]) find(world, { x: 0, y: 0 });
};

/** Look-ups inside `world.columns`, whose answers hung on whether another had come before. */
function probing(name: string, systems: q.System[]) {
  return q.defineGame({
    name,
    field: { width: 40, height: 2 },
    setup(world) {
      for (let i = 0; i < 4; i++) {
        world.spawn(q.Position.at(i * 3, i % 2), q.Body(), q.Tile(), q.Trigger(), Probe());
      }
      world.spawn(q.Position.at(20, 0), q.Body({ height: 2 }));
    },
    systems,
    score: (world) =>
      [...world.each(Probe)].reduce((sum, each) => sum + world.get(each, Probe).seen, 0),
  });
}

export const lookBefore = probing("look-before", [lookAround, probe]);
export const lookAfter = probing("look-after", [probe, lookAround]);
export const lookWithin = probing("look-within", [probe]);

/** Slow and fast bodies that cross, graze and stop on the faces of triggers, and a joined edge. */
export const gates = q.defineGame({
  name: "gates",
  field: { width: 24, height: 12, wrap: ["left", "right"] },
  setup(world) {
    for (let i = 0; i < 6; i++) {
      world.spawn(
        q.Position.at(i * 4 + 2, i * 2),
        q.Trigger({ width: i % 2 ? 0.25 : 3, height: 2, cell: i === 4 }),
      );
    }
    world.spawn(q.Position.at(0, 5), q.Velocity.of(0.25, 0), q.Trigger({ width: 2, height: 2 }));
    for (const [i, [x, y]] of [[0.5, 0], [-1, 0], [7, 0], [-5, 1], [3, -3], [1, 1]].entries()) {
      world.spawn(
        q.Position.at(i * 3, i * 2),
        q.Velocity.of(x, y),
        q.Body({ response: y ? "bounce" : "pass" }),
      );
      world.spawn(q.Position.at(i, i * 2 + 1), q.Velocity.of(-x, 0), q.Body({ cell: i % 2 === 0 }));
    }
  },
  systems: [q.movement, q.sweep, q.wraparound, q.collision, q.triggers, noteContacts, (world) => {
    for (const { trigger, entity } of world.events(q.TriggerEnter)) note(world, 1, trigger, entity);
    for (const { trigger, entity } of world.events(q.TriggerLeave)) note(world, 2, trigger, entity);
    for (const { a, b } of world.events(q.Overlap)) note(world, 3, a, b);
  }],
  score,
});
