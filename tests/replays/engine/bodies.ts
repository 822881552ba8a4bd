// Games that lean on how revision 1 sweeps. Their files are beside them, so never change their rules.
import * as q from "@quadrille/core";

/** Folds in every contact, so that one lost or out of order changes the hash. */
const Log = q.defineSingleton("Log", { count: "u32", mix: "u32" });

export function note(world: q.World, ...values: number[]) {
  const { count, mix } = world.get(Log);
  world.set(Log, {
    count: count + 1,
    mix: values.reduce((sum, value) => Math.imul(sum, 31) + Math.round(value * 7200) >>> 0, mix),
  });
}

export const score = (world: q.World) => world.get(Log).count;

export function noteContacts(world: q.World) {
  for (const { entity, other, normalX, normalY, x, y } of world.events(q.Contact)) {
    note(world, entity, other, normalX, normalY, x, y);
  }
}

const Bullet = q.defineComponent("Bullet");

/** Sliding, bouncing and stopping bodies, and now and then a bullet that passes through them all. */
export const crowd = q.defineGame({
  name: "crowd",
  field: { width: 16, height: 16 },
  actions: { fire: { keys: ["Space"] } },
  setup(world) {
    const speed = () => world.random.float() * 0.6 - 0.3;
    for (let i = 0; i < 48; i++) {
      world.spawn(
        q.Position.at(i % 8 * 2 + world.random.float(), (i >> 3) * 2 + world.random.float()),
        q.Velocity.of(speed(), speed()),
        q.Body({ response: i % 12 === 11 ? "stop" : i % 3 ? "bounce" : "slide" }),
      );
    }
    world.spawn(q.Position.at(5, 13), q.Body({ width: 6 }));
  },
  systems: [
    (world) => {
      if (world.tick % 20 === 0) {
        for (const body of world.each(q.Body, q.Velocity, q.not(Bullet))) {
          if (world.get(body, q.Body).response === "bounce") continue;
          const { x, y } = world.get(body, q.Position);
          world.set(body, q.Velocity, { x: (8 - x) / 37, y: (8 - y) / 41 });
        }
      }
      if (!world.input.pressed("fire")) return;
      for (const old of world.each(Bullet)) world.despawn(old);
      world.spawn(
        q.Position.at(0, world.random.range(0, 15)),
        q.Velocity.of(1.7, world.random.float() - 0.5),
        q.Body({ response: "pass", width: 0.2, height: 0.2 }),
        Bullet(),
      );
    },
    q.sweep,
    noteContacts,
  ],
  demo: (world) => world.tick % 23 === 5 ? ["fire"] : [],
  score,
});

const Shuttle = q.defineComponent("Shuttle", { period: "u16" });
const Heavy = q.defineComponent("Heavy");

function shuttle(world: q.World) {
  for (const entity of world.each(Shuttle)) {
    if (world.tick % world.get(entity, Shuttle).period) continue;
    const { x, y } = world.get(entity, q.Velocity);
    world.set(entity, q.Velocity, { x: -x, y: -y });
  }
}

function fall(world: q.World) {
  for (const entity of world.each(Heavy)) {
    world.set(entity, q.Velocity, { y: world.get(entity, q.Velocity).y + 0.02 });
  }
}

/** Rows of one to four crates, each shoved from the left or the right, and at last into a wall. */
export const pushers = q.defineGame({
  name: "pushers",
  field: { width: 40, height: 24 },
  setup(world) {
    for (let row = 0; row < 12; row++) {
      const way = row % 2 ? -1 : 1, start = way > 0 ? 0 : 39, y = row * 2;
      world.spawn(
        q.Position.at(start, y),
        q.Velocity.of(way * (0.2 + row / 70), 0),
        q.Body({ response: "pass", mask: 0 }),
        Shuttle({ period: 170 }),
      );
      for (let i = 0; i <= (row >> 1) % 4; i++) {
        for (const from of [2, 28]) {
          world.spawn(
            q.Position.at(start + way * (from + i * (row % 3 ? 1 : 1.25)), y),
            q.Velocity(),
            q.Body({ response: row < 8 ? "slide" : row < 10 ? "stop" : "bounce" }),
          );
        }
      }
    }
  },
  systems: [shuttle, q.sweep, noteContacts],
  score,
});

/** Stacks of one to five crates on lifts, of which two are one-way and one runs into a ceiling. */
export const lifts = q.defineGame({
  name: "lifts",
  field: { width: 20, height: 24 },
  setup(world) {
    for (let i = 0; i < 5; i++) {
      world.spawn(
        q.Position.at(i * 4, 20),
        q.Velocity.of(0, -0.1 - i / 90),
        q.Body({ response: "pass", mask: 0, width: 3, oneWay: i % 2 === 1 }),
        Shuttle({ period: 60 + i * 5 }),
      );
      for (let level = 0; level <= i; level++) {
        world.spawn(
          q.Position.at(i * 4 + 0.5 + level / 4, 19 - level),
          q.Velocity(),
          q.Body({ response: "slide" }),
          Heavy(),
        );
      }
    }
    world.spawn(q.Position.at(8, 10), q.Body({ width: 3 }));
  },
  systems: [shuttle, fall, q.sweep, noteContacts, (world) => {
    for (const crate of world.each(Heavy)) if (q.isGrounded(world, crate)) note(world, crate);
  }],
  score,
});

/** Bodies that pass ±90,000 cells from tick 150 on, each way, and come back from the other side. */
function drifting(name: string, systems: q.System[], ...parts: q.Part[][]) {
  return q.defineGame({
    name,
    field: { width: 20, height: 12 },
    setup(world) {
      for (const [i, extra] of parts.entries()) {
        for (const [x, y] of [[600, 0], [-590.5, 0], [0, 580], [0.25, -570], [450, 460]]) {
          world.spawn(q.Position.at(3 + i * 2, 3 + i * 2), q.Velocity.of(x, y), ...extra);
        }
      }
    },
    systems: [...systems, (world) => {
      for (const entity of world.each(q.Position)) {
        const { x, y } = world.get(entity, q.Position);
        if (Math.max(Math.abs(x), Math.abs(y)) > 90_000) note(world, x, y);
      }
    }],
    score,
  });
}

export const drift = drifting("drift", [q.movement], [], [q.Body()]);
export const sweptDrift = drifting("swept-drift", [q.sweep, noteContacts], [
  q.Body({ response: "pass" }),
], [q.Body({ response: "pass", mask: 0 })]);
