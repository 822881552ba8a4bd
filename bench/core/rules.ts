// A rule as an author writes it: each entity's position gains its velocity.
import {
  Body,
  defineComponent,
  defineGame,
  Position,
  query,
  simulate,
  Sprite,
  type System,
  Velocity,
  type World,
  write,
} from "@quadrille/core";
import * as koota from "koota";
import { type Figures, race, type Work } from "../measure.ts";

const COUNT = 20_000;
const ROUNDS = 80;
/** A game has many components, so an engine cannot compile `get` or `set` for only these two. */
const OTHERS = ["u8", "i16", "u32", "f32", "f64", "cells"] as const;

const startOf = (
  i: number,
): [x: number, y: number, speedX: number, speedY: number] => [
  i % 200,
  Math.floor(i / 200),
  (i % 5 - 2) / 8,
  (i % 3 - 1) / 4,
];

interface Contender {
  readonly tick: Work;
  sum(): number;
}

function getAndSet(world: World): void {
  for (const entity of world.each(Position, Velocity)) {
    const { x, y } = world.get(entity, Position), velocity = world.get(entity, Velocity);
    world.set(entity, Position, { x: x + velocity.x, y: y + velocity.y });
  }
}

const moving = query(write(Position), Velocity);

function loop(world: World): void {
  world.forEach(moving, (_, position, velocity) => {
    position.x += velocity.x;
    position.y += velocity.y;
  });
}

const others = OTHERS.map((type, i) => defineComponent(`Other${i}`, { [`field${i}`]: type }));

function useOthers(world: World): void {
  for (let i = 0; i < 2000; i++) {
    const entity = world.spawn(Body(), Sprite("hero"), ...others.map((other) => other()));
    world.set(entity, Body, world.get(entity, Body));
    world.set(entity, Sprite, world.get(entity, Sprite));
    others.forEach((other, n) => {
      world.set(entity, other, world.get(entity, other));
      world.forEach(query(write(other)), (_, row) => row[`field${n}`] += 1);
    });
    world.despawn(entity);
  }
}

function ours(system: System): Contender {
  const run = simulate(defineGame({
    name: "rules",
    field: { width: 200, height: 100 },
    setup(world): void {
      useOthers(world);
      for (let i = 0; i < COUNT; i++) {
        const [x, y, speedX, speedY] = startOf(i);
        world.spawn(Position.at(x, y), Velocity.of(speedX, speedY));
      }
    },
    systems: [system],
  }));
  const { world } = run,
    places = (): { x: number; y: number }[] =>
      Array.from(world.each(Position), (entity) => world.get(entity, Position));
  return {
    tick: () => run.step(),
    sum: () => places().reduce((sum, { x, y }) => sum + x * 3 + y, 0),
  };
}

function useOthersInKoota(world: koota.World): void {
  const traits = OTHERS.map((_, i) => koota.trait({ [`field${i}`]: 0 }));
  for (let i = 0; i < 2000; i++) {
    const entity = world.spawn(...traits);
    traits.forEach((trait, n) => {
      entity.set(trait, entity.get(trait)!);
      world.query(trait).updateEach(([row]) => row[`field${n}`] += 1);
    });
    entity.destroy();
  }
}

function inKoota(way: "get-set" | "update-each"): Contender {
  const Place = koota.trait({ x: 0, y: 0 }),
    Speed = koota.trait({ x: 0, y: 0 }),
    world = koota.createWorld();
  useOthersInKoota(world);
  const entities = Array.from({ length: COUNT }, (_, i) => {
    const [x, y, speedX, speedY] = startOf(i);
    return world.spawn(Place({ x, y }), Speed({ x: speedX, y: speedY }));
  });
  const found = koota.createQuery(Place, Speed);
  return {
    tick: way === "get-set"
      ? () => {
        for (const entity of world.query(found)) {
          const { x, y } = entity.get(Place)!, speed = entity.get(Speed)!;
          entity.set(Place, { x: x + speed.x, y: y + speed.y });
        }
      }
      : () =>
        world.query(found).updateEach(([place, speed]) => {
          place.x += speed.x;
          place.y += speed.y;
        }),
    sum: () => entities.reduce((sum, each) => sum + each.get(Place)!.x * 3 + each.get(Place)!.y, 0),
  };
}

async function compare(system: System, way: Parameters<typeof inKoota>[0]): Promise<Figures> {
  const mine = ours(system), peer = inKoota(way);
  const figures = await race({ ours: mine.tick, [`koota-${way}`]: peer.tick }, ROUNDS);
  if (mine.sum() !== peer.sum()) throw new Error("The contenders ended in different places");
  return { unit: "ms a tick", ...figures };
}

export const rules = (): Promise<Figures> => compare(getAndSet, "get-set");
export const rulesLoop = (): Promise<Figures> => compare(loop, "update-each");

/** The same with an author's own components, for which `get` has no short cut. */
export async function rulesOwn(): Promise<Figures> {
  const Health = defineComponent("Health", { points: "f64", most: "u16" });
  const Healing = defineComponent("Healing", { rate: "f32", bonus: "u8" });
  const { world } = simulate(
    defineGame({ name: "own", field: { width: 1, height: 1 }, setup: useOthers, systems: [] }),
  );
  const Life = koota.trait({ points: 0, most: 0 }), Mending = koota.trait({ rate: 0, bonus: 0 });
  const peer = koota.createWorld(), found = koota.createQuery(Life, Mending);
  useOthersInKoota(peer);
  for (let i = 0; i < COUNT; i++) {
    const healing = { rate: i % 5 / 8, bonus: i % 2 };
    world.spawn(Health({ most: 90 }), Healing(healing));
    peer.spawn(Life({ most: 90 }), Mending(healing));
  }
  const figures = await race({
    ours(): void {
      for (const entity of world.each(Health, Healing)) {
        const { points, most } = world.get(entity, Health),
          { rate, bonus } = world.get(entity, Healing);
        world.set(entity, Health, { points: Math.min(most, points + rate + bonus) });
      }
    },
    "koota-get-set"(): void {
      for (const entity of peer.query(found)) {
        const { points, most } = entity.get(Life)!, { rate, bonus } = entity.get(Mending)!;
        entity.set(Life, { points: Math.min(most, points + rate + bonus) });
      }
    },
  }, ROUNDS);
  const mine = [...world.each(Health)].reduce(
    (sum, each) => sum + world.get(each, Health).points,
    0,
  );
  if (mine !== peer.query(found).reduce((sum, each) => sum + each.get(Life)!.points, 0)) {
    throw new Error("The contenders ended with different health");
  }
  return { unit: "ms a tick", ...figures };
}
