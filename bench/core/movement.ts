import { createRandom, Position, UNITS_PER_CELL, Velocity } from "@quadrille/core";
import * as koota from "koota";
import { crowd, SIDE } from "./crowd.ts";
import { type Figures, race } from "../measure.ts";

const COUNT = 100_000;
const SPAN = SIDE * UNITS_PER_CELL;

type Mover = readonly [x: number, y: number, speedX: number, speedY: number];

function fused([x, y, speedX, speedY]: readonly Int32Array[], width: number, height: number): void {
  for (let i = 0; i < x.length; i++) {
    const nextX = x[i] + speedX[i], nextY = y[i] + speedY[i];
    x[i] = nextX < 0 ? nextX + width : nextX >= width ? nextX - width : nextX;
    y[i] = nextY < 0 ? nextY + height : nextY >= height ? nextY - height : nextY;
  }
}

function inKoota(movers: readonly Mover[]): { tick(): void; sum(): number } {
  const Place = koota.trait({ x: 0, y: 0 }), Speed = koota.trait({ x: 0, y: 0 });
  const world = koota.createWorld();
  const spawn = ([x, y, speedX, speedY]: Mover): koota.Entity =>
    world.spawn(Place({ x, y }), Speed({ x: speedX, y: speedY }));
  const entities = movers.map(spawn);
  const replaced = createRandom(2).shuffle([...movers.keys()]).slice(0, COUNT / 2);
  for (const i of replaced) entities[i].destroy();
  for (const i of replaced) entities[i] = spawn(movers[i]);
  const moving = koota.createQuery(Place, Speed);
  return {
    tick: () =>
      world.query(moving).useStores(([{ x, y }, { x: speedX, y: speedY }], found) => {
        for (let i = 0; i < found.length; i++) {
          const id = found[i].id(), nextX = x[id] + speedX[id], nextY = y[id] + speedY[id];
          x[id] = nextX < 0 ? nextX + SPAN : nextX >= SPAN ? nextX - SPAN : nextX;
          y[id] = nextY < 0 ? nextY + SPAN : nextY >= SPAN ? nextY - SPAN : nextY;
        }
      }),
    sum: () => entities.reduce((sum, each) => sum + each.get(Place)!.x + each.get(Place)!.y, 0),
  };
}

export async function movement(): Promise<Figures> {
  const { run, replace } = crowd(COUNT), { world } = run;
  replace(COUNT / 2);
  const movers = (): Mover[] =>
    Array.from(world.each(Position), (entity) => {
      const place = world.get(entity, Position), speed = world.get(entity, Velocity);
      const [x, y, speedX, speedY] = [place.x, place.y, speed.x, speed.y]
        .map((cells) => cells * UNITS_PER_CELL);
      return [x, y, speedX, speedY];
    });
  const start = movers(), peer = inKoota(start);
  const columns = [0, 1, 2, 3].map((field) => Int32Array.from(start, (mover) => mover[field]));
  const figures = await race({
    ours: () => run.step(),
    raw: () => fused(columns, SPAN, SPAN),
    koota: peer.tick,
  }, 600);
  const sums = new Set([
    movers().reduce((sum, [x, y]) => sum + x + y, 0),
    [...columns[0], ...columns[1]].reduce((sum, units) => sum + units),
    peer.sum(),
  ]);
  if (sums.size > 1) throw new Error(`The contenders ended in different places: ${[...sums]}`);
  return { unit: "ms a tick", ...figures };
}
