// A crowd that presses toward one point, for the benchmarks of bodies in one another's way.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import {
  createRandom,
  defineGame,
  type Part,
  type Point,
  Position,
  query,
  simulate,
  type System,
  Velocity,
  type World,
  write,
} from "@quadrille/core";

/** A body's width, in cells. */
export const SIZE = 0.7;
/** In cells a tick. */
export const SPEED = 0.1;
const TICKS_A_SECOND = 60;
const FIELD = 400, GOAL = FIELD / 2;

export interface Crowd {
  tick(): void;
  places(): Point[];
}

/** A loose disc round the goal, with one body somewhere in each cell. */
function startOf(count: number): Point[] {
  const random = createRandom(1), side = Math.ceil(Math.sqrt(count) * 1.2), cells: Point[] = [];
  for (let i = 0; i < side * side; i++) {
    const x = i % side - side / 2, y = Math.floor(i / side) - side / 2;
    cells.push({ x: x + random.float() * (1 - SIZE), y: y + random.float() * (1 - SIZE) });
  }
  const nearest = cells.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y)).slice(0, count);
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

export function ourCrowd(
  count: number,
  body: readonly Part[],
  systems: readonly System[],
): Crowd & { readonly world: World } {
  const run = simulate(defineGame({
    name: "crowd",
    field: { width: FIELD, height: FIELD },
    setup(world): void {
      for (const place of startOf(count)) world.spawn(Position(place), Velocity(), ...body);
    },
    systems: [chase, ...systems],
  }));
  const { world } = run;
  return {
    world,
    tick: () => run.step(),
    places: () => Array.from(world.each(Position), (entity) => world.get(entity, Position)),
  };
}

export async function rapierCrowd(count: number, shape: () => RAPIER.ColliderDesc): Promise<Crowd> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 }), velocity = { x: 0, y: 0 };
  const bodies = startOf(count).map(({ x, y }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations(),
    );
    world.createCollider(shape().setFriction(0), body);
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

/** How far from the goal the bodies are on average, in cells. */
export function meanDistance(places: readonly Point[]): number {
  return places.reduce((sum, { x, y }) => sum + Math.hypot(x - GOAL, y - GOAL), 0) / places.length;
}
