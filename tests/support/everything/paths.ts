// Terrains, distance fields, A* and grid movers, for the tests of time travel.
import {
  Body,
  CellReached,
  defineComponent,
  defineGame,
  defineGrid,
  defineSingleton,
  defineTerrain,
  DIRECTIONS,
  type Game,
  gridMovement,
  GridMover,
  Position,
  query,
  setSolid,
  sweep,
  type System,
  Velocity,
  type World,
  wraparound,
  write,
} from "@quadrille/core";

const Marsh = defineGrid("Marsh", [".", "#", "~"]);
const Chaser = defineComponent("Chaser");
const Prey = defineComponent("Prey");
const Survey = defineSingleton("Survey", { digest: "u32" });
const Ground = defineTerrain({ diagonals: true });
const Wading = defineTerrain({ over: Marsh, costs: { "~": 4 } });
const chasers = query(write(Velocity), Chaser, Position);

const anyCell = ({ random }: World) => ({ x: random.range(0, 11), y: random.range(0, 8) });
const prey = (world: World) => world.each(Prey, Position);

function reshape(world: World) {
  Marsh(world).put(anyCell(world), world.random.pick([".", ".", ".", "#", "~"] as const));
}

function steer(world: World) {
  if (world.random.float() < 0.3) reshape(world);
  for (const entity of world.each(Prey, GridMover)) {
    if (world.random.float() > 0.3) continue;
    world.set(entity, GridMover, { wanted: world.random.pick(DIRECTIONS) });
  }
  const field = Ground(world).distancesTo(prey(world), { maxDistance: 8 });
  world.forEach(chasers, (entity, velocity) => {
    Object.assign(velocity, field.velocity(entity, 0.15));
  });
}

const moveOnGrid = gridMovement({
  choose: (world, entity, at) =>
    world.has(entity, Prey) ? undefined : Wading(world).distancesTo(prey(world)).direction(at),
});

function survey(world: World) {
  const path = Wading(world).findPath(anyCell(world), anyCell(world), { maxCells: 40 });
  let { digest } = world.get(Survey);
  for (const letter of JSON.stringify([path, world.events(CellReached)])) {
    digest = Math.imul(digest, 31) + letter.charCodeAt(0) >>> 0;
  }
  world.set(Survey, { digest });
}

export const PATH_EVENTS = { CellReached };
/** In this order. They need a field of at least 12 by 9, and `setupPaths`. */
const PATH_SYSTEMS: System[] = [steer, moveOnGrid, survey];

function setupPaths(world: World) {
  Marsh(world).clear(12, 9);
  for (let i = 0; i < 60; i++) reshape(world);
  setSolid(world, Marsh, { solid: ["#"] });
  for (const speed of [0.3, 1.25]) {
    world.spawn(Position(anyCell(world)), GridMover({ speed }), Prey());
    world.spawn(Position(anyCell(world)), GridMover({ speed }));
    const body = Body({ width: 0.6, height: 0.6, response: "slide" });
    world.spawn(Position(anyCell(world)), Velocity(), body, Chaser());
  }
}

/** `between` runs after each system. */
export function pathsGame(seed: number, between: System = () => {}): Game {
  return defineGame({
    name: "paths",
    field: { width: 12, height: 9, wrap: seed % 2 === 1 },
    setup: setupPaths,
    systems: [...PATH_SYSTEMS, sweep, wraparound].flatMap((system) => [system, between]),
  });
}
