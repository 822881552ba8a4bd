// A horde: sliding boxes that all press toward one point, timed once they are bunched.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import {
  Body,
  Contact,
  createRandom,
  defineGame,
  type Point,
  Position,
  query,
  simulate,
  sweep,
  Velocity,
  type World,
  write,
} from "@quadrille/core";
import { type Figures, race } from "../measure.ts";

const COUNT = 1000;
const SIZE = 0.7;
/** In cells a tick. */
const SPEED = 0.1;
const TICKS_A_SECOND = 60;
const FIELD = 400, GOAL = FIELD / 2;
const ROUNDS = 60;

interface Horde {
  tick(): void;
  places(): Point[];
}

/** A loose disc round the goal, with one box somewhere in each cell. */
function startOf(count: number): Point[] {
  const random = createRandom(1), side = Math.ceil(Math.sqrt(count) * 1.2), cells: Point[] = [];
  for (let i = 0; i < side * side; i++) {
    const x = i % side - side / 2, y = Math.floor(i / side) - side / 2;
    cells.push({ x: x + random.float() * (1 - SIZE), y: y + random.float() * (1 - SIZE) });
  }
  const nearest = cells.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y)).slice(0, count);
  return random.shuffle(nearest).map(({ x, y }) => ({ x: GOAL + x, y: GOAL + y }));
}

/** Twice the time that the outermost take to walk in to the edge of a solid disc. */
const ticksToBunch = (count: number): number => Math.ceil(Math.sqrt(count / Math.PI) * 0.6 / SPEED);

/** What to multiply the way to the goal by, to go at full speed and not overshoot. */
const pace = (dx: number, dy: number): number =>
  SPEED / Math.max(SPEED, Math.sqrt(dx * dx + dy * dy));

const chasers = query(Position, write(Velocity));

function chase(world: World): void {
  world.forEach(chasers, (_, { x, y }, velocity) => {
    const share = pace(GOAL - x, GOAL - y);
    velocity.x = (GOAL - x) * share;
    velocity.y = (GOAL - y) * share;
  });
}

function ours(count: number, readsContacts = false): Horde {
  const run = simulate(defineGame({
    name: "horde",
    field: { width: FIELD, height: FIELD },
    setup(world): void {
      const body = Body({ width: SIZE, height: SIZE, response: "slide" });
      for (const place of startOf(count)) world.spawn(Position(place), Velocity(), body);
    },
    systems: [chase, sweep],
  }));
  const { world } = run;
  return {
    tick(): void {
      run.step();
      if (readsContacts && world.events(Contact).length === 0) throw new Error("Nothing met");
    },
    places: () => Array.from(world.each(Position), (entity) => world.get(entity, Position)),
  };
}

function inRapier(count: number): Horde {
  const world = new RAPIER.World({ x: 0, y: 0 }), velocity = { x: 0, y: 0 };
  const bodies = startOf(count).map(({ x, y }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations(),
    );
    world.createCollider(RAPIER.ColliderDesc.cuboid(SIZE / 2, SIZE / 2).setFriction(0), body);
    return body;
  });
  return {
    tick(): void {
      for (const body of bodies) {
        const { x, y } = body.translation(), share = pace(GOAL - x, GOAL - y) * TICKS_A_SECOND;
        velocity.x = (GOAL - x) * share;
        velocity.y = (GOAL - y) * share;
        body.setLinvel(velocity, true);
      }
      world.step();
    },
    places: () => bodies.map((body) => body.translation()),
  };
}

function bunched(horde: Horde, count: number): Horde {
  for (let tick = ticksToBunch(count); tick > 0; tick--) horde.tick();
  return horde;
}

function meanDistance(places: readonly Point[]): number {
  return places.reduce((sum, { x, y }) => sum + Math.hypot(x - GOAL, y - GOAL), 0) / places.length;
}

/** The mean over the boxes of how deep each is in another, in cells. */
function meanOverlap(places: readonly Point[]): number {
  const depth = (a: Point, b: Point): number =>
    a === b ? 0 : SIZE - Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
  const deepest = (a: Point): number => places.reduce((most, b) => Math.max(most, depth(a, b)), 0);
  return places.reduce((sum, place) => sum + deepest(place), 0) / places.length;
}

/** Throws unless the horde has closed up to within a tenth of a solid disc, or further. */
function describe(name: string, horde: Horde, count: number): string {
  const places = horde.places(), distance = meanDistance(places);
  const solid = 2 / 3 * SIZE * Math.sqrt(count / Math.PI);
  if (places.length !== count || !(distance < solid * 1.1)) {
    throw new Error(
      `The horde of ${name} has not bunched: ${distance} cells out, against ${solid}`,
    );
  }
  const overlap = meanOverlap(places).toFixed(4);
  return `${name} ${distance.toFixed(1)} cells from the goal and ${overlap} deep in another`;
}

export async function horde(): Promise<Figures> {
  await RAPIER.init();
  const mine = bunched(ours(COUNT), COUNT), peer = bunched(inRapier(COUNT), COUNT);
  const reading = bunched(ours(COUNT, true), COUNT), large = bunched(ours(10 * COUNT), 10 * COUNT);
  const { ours: time, peers } = await race({
    ours: mine.tick,
    rapier: peer.tick,
    reading: reading.tick,
    large: large.tick,
  }, ROUNDS);
  return {
    unit: "ms a tick",
    ours: time,
    peers: { rapier: peers.rapier },
    note: [
      `with every Contact read ${peers.reading.toFixed(2)}`,
      `${10 * COUNT} bodies ${peers.large.toFixed(1)} (${
        (peers.large / time).toFixed(1)
      } times the cost)`,
      `on average, ${describe("ours", mine, COUNT)}`,
      describe("rapier", peer, COUNT),
      describe(`ours at ${10 * COUNT}`, large, 10 * COUNT),
    ].join("; "),
  };
}
