// Circles that all press toward one point and push each other apart, timed once they are bunched.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import {
  Body,
  BodyShape,
  movement,
  type Point,
  Separable,
  separate as separateBodies,
} from "@quadrille/core";
import Flatbush from "flatbush";
import { type Figures, race } from "../measure.ts";
import { type Crowd, meanDistance, ourCrowd, rapierCrowd, SIZE, SPEED } from "./crowd.ts";

const COUNT = 10_000;
const ROUNDS = 40;
/** Twice the time that the outermost take to walk in to the edge of a solid disc. */
const TICKS_TO_BUNCH = Math.ceil(Math.sqrt(COUNT / Math.PI) * 0.7 / SPEED);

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
  const out = meanDistance(places);
  if (places.length !== COUNT || !(out < solid * 1.2)) {
    throw new Error(`The crowd of ${name} has not bunched: ${out} cells out, against ${solid}`);
  }
  const step = mean(places.map((place, i) => distance(place, before[i])));
  return `${name}: mean overlap ${mean(depths(places)).toFixed(4)} cells, ` +
    `${out.toFixed(1)} from the goal, moving ${step.toFixed(4)} a tick`;
}

export async function separate(): Promise<Figures> {
  const ball = [Body({ width: SIZE, height: SIZE }), BodyShape({ circle: true }), Separable()];
  const mine = ourCrowd(COUNT, ball, [movement, separateBodies]);
  const peer = await rapierCrowd(COUNT, () => RAPIER.ColliderDesc.ball(SIZE / 2));
  for (const crowd of [mine, peer]) for (let tick = 0; tick < TICKS_TO_BUNCH; tick++) crowd.tick();
  const figures = await race({ ours: mine.tick, rapier: peer.tick }, ROUNDS);
  return {
    unit: "ms a tick",
    ...figures,
    note: `${describe("ours", mine)}; ${describe("rapier", peer)}`,
  };
}
