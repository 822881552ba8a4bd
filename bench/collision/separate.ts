// Circles that all press toward one point and push each other apart, timed once they are bunched.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import {
  Body,
  BodyShape,
  createRandom,
  defineGame,
  movement,
  type Point,
  Position,
  query,
  Separable,
  separate as separateBodies,
  simulate,
  Velocity,
  type World,
  write,
} from "@quadrille/core";
import Flatbush from "flatbush";
import { type Figures, race } from "../measure.ts";

const COUNT = 10_000;
const SIZE = 0.7;
/** In cells a tick. */
const SPEED = 0.1;
const TICKS_A_SECOND = 60;
const FIELD = 400, GOAL = FIELD / 2;
const ROUNDS = 40;
/** Twice the time that the outermost take to walk in to the edge of a solid disc. */
const TICKS_TO_BUNCH = Math.ceil(Math.sqrt(COUNT / Math.PI) * 0.7 / SPEED);

interface Crowd {
  tick(): void;
  places(): Point[];
}

/** A loose disc round the goal, with one circle somewhere in each cell. */
function start(): Point[] {
  const random = createRandom(1), side = Math.ceil(Math.sqrt(COUNT) * 1.2), cells: Point[] = [];
  for (let i = 0; i < side * side; i++) {
    const x = i % side - side / 2, y = Math.floor(i / side) - side / 2;
    cells.push({ x: x + random.float() * (1 - SIZE), y: y + random.float() * (1 - SIZE) });
  }
  const nearest = cells.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y)).slice(0, COUNT);
  return random.shuffle(nearest).map(({ x, y }) => ({ x: GOAL + x, y: GOAL + y }));
}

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

function ours(): Crowd {
  const run = simulate(defineGame({
    name: "separate",
    field: { width: FIELD, height: FIELD },
    setup(world): void {
      const ball = [Body({ width: SIZE, height: SIZE }), BodyShape({ circle: true }), Separable()];
      for (const place of start()) world.spawn(Position(place), Velocity(), ...ball);
    },
    systems: [chase, movement, separateBodies],
  }));
  const { world } = run;
  return {
    tick: () => run.step(),
    places: () => Array.from(world.each(Position), (entity) => world.get(entity, Position)),
  };
}

function inRapier(): Crowd {
  const world = new RAPIER.World({ x: 0, y: 0 }), velocity = { x: 0, y: 0 };
  const bodies = start().map(({ x, y }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations(),
    );
    world.createCollider(RAPIER.ColliderDesc.ball(SIZE / 2).setFriction(0), body);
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

const mean = (numbers: readonly number[]): number =>
  numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** For each circle: how deep it is in the one that it overlaps most, in cells. */
function depths(places: readonly Point[]): number[] {
  const index = new Flatbush(places.length);
  for (const { x, y } of places) index.add(x, y, x, y);
  index.finish();
  return places.map((place, i) => {
    const [nearest] = index.neighbors(place.x, place.y, 1, Infinity, (other) => other !== i);
    return Math.max(0, SIZE - distance(place, places[nearest]));
  });
}

/** Throws unless the crowd has closed up to within a fifth of a solid disc, or further. */
function describe(name: string, crowd: Crowd): string {
  const before = crowd.places();
  crowd.tick();
  const places = crowd.places(), solid = SIZE * Math.sqrt(COUNT) / 3;
  const out = mean(places.map((place) => distance(place, { x: GOAL, y: GOAL })));
  if (places.length !== COUNT || !(out < solid * 1.2)) {
    throw new Error(`The crowd of ${name} has not bunched: ${out} cells out, against ${solid}`);
  }
  const step = mean(places.map((place, i) => distance(place, before[i])));
  return `${name}: mean overlap ${mean(depths(places)).toFixed(4)} cells, ` +
    `${out.toFixed(1)} from the goal, moving ${step.toFixed(4)} a tick`;
}

export async function separate(): Promise<Figures> {
  await RAPIER.init();
  const mine = ours(), peer = inRapier();
  for (const crowd of [mine, peer]) for (let tick = 0; tick < TICKS_TO_BUNCH; tick++) crowd.tick();
  const figures = await race({ ours: mine.tick, rapier: peer.tick }, ROUNDS);
  return {
    unit: "ms a tick",
    ...figures,
    note: `${describe("ours", mine)}; ${describe("rapier", peer)}`,
  };
}
