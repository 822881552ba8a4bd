// A random game that uses every feature at once. A new component or system joins it here.
import {
  Alarm,
  animate,
  animateClip,
  animation,
  AnimationEnd,
  animationEnded,
  arrows,
  Blocked,
  bodiesAt,
  bodiesIn,
  Body,
  BodyShape,
  collision,
  Contact,
  createRandom,
  cutTrail,
  defineCache,
  defineComponent,
  defineGame,
  defineGrid,
  defineSingleton,
  defineStates,
  DIRECTIONS,
  EdgeHit,
  type Entity,
  type EventType,
  findRoute,
  type Game,
  growTrail,
  isGrounded,
  movement,
  not,
  Overlap,
  type Part,
  Position,
  push,
  query,
  randomFreeCell,
  raycast,
  Segment,
  segmentsOf,
  setSolid,
  solidAt,
  Sprite,
  Step,
  Stepped,
  sweep,
  type System,
  Tile,
  TILE_FLIP,
  TileBlocked,
  TileContact,
  tileLayers,
  tilesAt,
  TileSolids,
  Timer,
  timers,
  Trail,
  trail,
  Trigger,
  TriggerEnter,
  TriggerLeave,
  triggers,
  triggersAt,
  TweenEnd,
  UNITS_PER_CELL,
  Velocity,
  type World,
  wraparound,
  write,
} from "@quadrille/core";
import { motionSystems } from "./motion.ts";
import { lookAtShapes, shapeSystems } from "./shapes.ts";

const Memory = defineSingleton("Memory", { digest: "u32", recent: { list: "u32" } });
const Rare = defineSingleton("Rare", { worth: "u8" }, { defaults: { worth: 3 } });
const Pet = defineComponent("Pet", {
  heat: "f32",
  mood: ["calm", "wild"],
  name: "text",
  friend: "entity",
});
const Walker = defineComponent("Walker");
const Maze = defineGrid("Maze", [".", "#"]);
const Phase = defineStates("Phase", ["still", "moving", "swept"]);
const Half = defineStates("Half", ["first", "second"], { onePerTick: true });

const petsByPlace = defineCache([Position, Pet, not(Tile)], {
  create: () => new Map<Entity, unknown>(),
  add: (pets, entity, place, pet) => pets.set(entity, [place, pet.mood, pet.name]),
  remove: (pets, entity) => pets.delete(entity),
});
const cover = defineCache([tileLayers, Maze, TileSolids], (world) => [
  tileLayers(world).names,
  solidAt(world, { x: 2, y: 2, width: 5, height: 4 }),
]);
const survey = defineCache([Maze, Rare, Position, Body, BodyShape], (world) => [
  Maze(world).cells("#").length,
  world.get(Rare).worth,
  bodiesIn(world, { x: 2, y: 2, width: 5, height: 4 }),
]);

/** Folds an answer into the state, so that a wrong one changes all that follows. */
function remember(world: World, answer: unknown) {
  let { digest } = world.get(Memory);
  for (const letter of JSON.stringify(answer ?? null)) {
    digest = Math.imul(digest, 31) + letter.charCodeAt(0) >>> 0;
  }
  world.set(Memory, { digest });
}

function anyPoint({ random, field }: World) {
  const along = (side: number) =>
    random.range(-2, side * 2 + 1) / 2 + random.pick([0, 0, random.float()]);
  return { x: along(field.width), y: along(field.height) };
}

const anyOf = (world: World, entities: Iterable<Entity>) =>
  world.random.shuffle([...entities]).at(0);

function anyPart(world: World): Part {
  const { random } = world, size = () => random.pick([0.25, 1, 1, 1, 2.5, 13]);
  const speed = () => random.pick([0, 0.1, -0.25, 0.5, random.float() - 0.5, random.range(-4, 4)]);
  return random.pick([
    () => Position(anyPoint(world)),
    () => Velocity.of(speed(), speed()),
    () =>
      Body({
        width: size(),
        height: size(),
        cell: random.float() < 0.3,
        layer: random.range(1, 3),
      }),
    () =>
      Body({
        response: random.pick(["pass", "stop", "slide", "bounce"] as const),
        mask: random.range(0, 3),
        oneWay: random.float() < 0.1,
      }),
    () =>
      Trigger({
        width: size(),
        height: size(),
        cell: random.float() < 0.3,
        mask: random.range(1, 3),
      }),
    () => Tile({ solid: random.float() < 0.3, pushable: random.float() < 0.5 }),
    () => random.pick([Timer.after, Timer.every])(random.range(0, 5)),
    () =>
      Pet({
        heat: random.float(),
        name: `é${world.tick}\n`,
        friend: anyOf(world, world.each(Pet)),
      }),
    () => Sprite("hero"),
    () => Walker(),
    () => Phase.scoped(),
  ])();
}

function spawnAny(world: World) {
  const parts = Array.from({ length: 5 }, () => anyPart(world));
  remember(world, world.spawn(Position(anyPoint(world)), ...parts));
}

const anyTile = ({ random }: World) => random.range(0, 3) + random.range(0, 7) * TILE_FLIP.x;

function addLayer(world: World, name: string) {
  const { random } = world, size = random.pick([1, 1, 0.5, 8 / 7]);
  const area = { x: -2, y: -1, width: 16, height: 12 };
  const tiles = Array.from({ length: 16 * 12 }, () => random.float() < 0.2 ? anyTile(world) : 0);
  tileLayers(world).add(name, { ...area, tiles, tileWidth: size, tileHeight: size });
  setSolid(
    world,
    name,
    random.pick([{}, [], {
      solid: [1],
      oneWay: [2],
      boxes: { 3: [{ x: 0, y: -0.5, width: 0.5, height: 1 }] },
      layer: random.range(1, 3),
      offsetX: random.pick([0, 0.25]),
    }]),
  );
}

function changeTiles(world: World) {
  const { random } = world, layers = tileLayers(world), name = random.pick(["near", "far"]);
  const cell = { x: random.range(-2, 10), y: random.range(-1, 8) };
  if (!layers.has(name)) return addLayer(world, name);
  random.pick<() => unknown>([
    () => layers.get(name).put(cell, anyTile(world)),
    () => layers.get(name).put(cell, 0),
    () => layers.get(name).fill({ ...cell, width: 3, height: 2 }, anyTile(world)),
    () => random.float() < 0.3 ? layers.remove(name) : addLayer(world, name),
    () => setSolid(world, Maze, random.pick([{}, [], { oneWay: ["#"] }])),
  ])();
}

function meddle(world: World) {
  const { random } = world, entity = anyOf(world, world.each(Position, not(Segment), not(Trail)));
  const head = world.only(Trail);
  const acts = [
    () => spawnAny(world),
    () => spawnAny(world),
    () => entity && world.despawn(entity),
    () => entity && world.add(entity, anyPart(world)),
    () => entity && world.set(entity, Position, anyPoint(world)),
    () =>
      entity && world.remove(entity, random.pick([Position, Velocity, Body, Trigger, Tile, Pet])),
    () => entity && world.has(entity, Sprite) && animate(world, entity, "coin", { every: 2 }),
    () =>
      entity && animateClip(world, entity, { name: "blink", durations: [20, 40] }, {
        plays: random.range(0, 2),
        direction: random.pick(["forward", "pingpong"] as const),
      }),
    () => growTrail(world, head, random.pick(["near", "far"] as const), Body({ cell: true })),
    () => segmentsOf(world, head).slice(3, 4).forEach((segment) => cutTrail(world, segment)),
    () => Phase.enter(world, random.pick(["still", "moving", "swept", "swept"] as const)),
    () => Half.enter(world, random.pick(["first", "second"] as const)),
    () =>
      Maze(world).put(
        { x: random.range(0, 3), y: random.range(0, 3) },
        random.pick([".", "#"] as const),
      ),
    () => world.set(Memory, { recent: [...world.get(Memory).recent.slice(-3), world.tick] }),
    () => random.float() < 0.2 && remember(world, world.get(Rare)),
    () => world.rate = random.range(1, 120),
  ];
  random.pick(acts)();
}

function lookAround(world: World, from = anyPoint(world)) {
  const body = anyOf(world, world.each(Position, Body));
  remember(
    world,
    world.random.pick<() => unknown>([
      () => bodiesAt(world, from, world.random.range(1, 3)),
      () => bodiesIn(world, { ...from, width: 3, height: 2 }),
      () => [triggersAt(world, from), tilesAt(world, from)],
      () => raycast(world, from, anyPoint(world)),
      () => randomFreeCell(world),
      () => body && [isGrounded(world, body), animationEnded(world, body)],
      () =>
        findRoute(
          world,
          { x: 0, y: 0 },
          ({ x }) => x === 3,
          (cell) => tilesAt(world, cell).length === 0,
        ),
      () => [...petsByPlace(world)].sort(([a], [b]) => a - b),
      () => survey(world),
      () => lookAtShapes(world, from),
      () => [cover(world), solidAt(world, from)],
      () => Maze(world).distances({ x: 0, y: 0 }, ["."]),
    ])(),
  );
}

const pets = query(write(Position), write(Pet)), bodies = query(write(Body), Position);

function writeColumns(world: World) {
  world.columns(pets, (ids, { xUnits: x, yUnits: y }, pet) => {
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      x[id] += world.random.range(-UNITS_PER_CELL, UNITS_PER_CELL);
      pet.heat[id] *= -0.5;
      pet.mood[id] ^= 1;
      lookAround(world, { x: x[id] / UNITS_PER_CELL, y: y[id] / UNITS_PER_CELL });
    }
  });
}

const drifting = query(write(Velocity), Position, not(Trail));

function writeRows(world: World) {
  world.forEach(drifting, (entity, velocity, position) => {
    if (world.random.float() < 0.7) return;
    velocity.x = -velocity.y;
    lookAround(world, position);
    if (world.random.float() < 0.05) world.despawn(entity), spawnAny(world);
  });
}

function resizeOne(world: World) {
  world.columns(bodies, (ids, body) => {
    if (ids.length === 0) return;
    lookAround(world);
    body.widthUnits[ids[world.random.range(0, ids.length - 1)]] = world.random.range(1, 20_000);
    lookAround(world);
  });
}

function readInput(world: World) {
  const { input } = world;
  remember(world, [
    input.age("up"),
    input.held("left"),
    input.repeated("down", 2, 2),
    input.axis("aim"),
    input.point("aim"),
  ]);
  for (const direction of input.presses(DIRECTIONS)) {
    for (const entity of world.each(Walker, Position)) world.emit(Step, { entity, direction });
    world.add(world.only(Trail), Velocity.toward(direction, 0.5));
  }
}

function readEvents(world: World) {
  remember(world, Object.values(EVENTS).map((type) => world.events(type as EventType)));
}

export const EVENTS = {
  Alarm,
  AnimationEnd,
  Blocked,
  Contact,
  EdgeHit,
  Overlap,
  Stepped,
  TileBlocked,
  TileContact,
  TriggerEnter,
  TriggerLeave,
  TweenEnd,
};

export function everythingGame(seed: number): Game {
  const random = createRandom(seed);
  const sometimes = (system: System): System[] =>
    random.pick([
      [system],
      [system],
      Phase.during(random.pick(["moving", "swept"] as const), system),
      Half.during("second", system),
    ]);
  const free: System[] = [
    meddle,
    meddle,
    changeTiles,
    (world) => lookAround(world),
    writeColumns,
    writeRows,
    resizeOne,
    push,
    trail,
    collision,
    triggers,
    timers,
    animation,
    sweep,
    ...shapeSystems,
    ...motionSystems,
  ];
  const systems = random.shuffle(
    free.map((system) => system === meddle ? [system] : sometimes(system)),
  );
  const early = random.range(0, systems.length);
  systems.splice(random.range(early, systems.length), 0, sometimes(wraparound));
  systems.splice(early, 0, sometimes(movement));
  return defineGame({
    name: "everything",
    field: {
      width: 12,
      height: 9,
      wrap: random.pick([true, false, ["left", "right"], ["bottom"]] as const),
      crossing: random.pick(["seamless", "seamless", "border"] as const),
    },
    actions: { ...arrows, aim: { axis: "x", pointer: "hover" } },
    setup(world) {
      Maze(world).clear(4, 4);
      addLayer(world, "near");
      world.spawn(Trail(), Position.at(5, 5), Velocity.of(0.5, 0));
      // An index is updated when little of a large world has changed, and otherwise rebuilt.
      for (let i = world.random.pick([0, 150]); i > 0; i--) {
        world.spawn(
          Position(anyPoint(world)),
          world.random.pick([Body({ width: 0.1, height: 0.1 }), Trigger({ mask: 2 })]),
        );
      }
      for (let i = 0; i < 12; i++) spawnAny(world);
    },
    systems: [readInput, ...systems.flat(), readEvents],
    score: (world) => world.get(Memory).digest,
  });
}
