// A horde: sliding boxes that all press toward one point, timed once they are bunched.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import { Body, Contact, type Point, sweep } from "@quadrille/core";
import { type Figures, race } from "../measure.ts";
import { type Crowd, meanDistance, ourCrowd, rapierCrowd, SIZE, SPEED } from "./crowd.ts";

const COUNT = 1000;
const ROUNDS = 60;

/** Twice the time that the outermost take to walk in to the edge of a solid disc. */
const ticksToBunch = (count: number): number => Math.ceil(Math.sqrt(count / Math.PI) * 0.6 / SPEED);

function ours(count: number, readsContacts = false): Crowd {
  const box = Body({ width: SIZE, height: SIZE, response: "slide" });
  const { world, tick, places } = ourCrowd(count, [box], [sweep]);
  return {
    tick(): void {
      tick();
      if (readsContacts && world.events(Contact).length === 0) throw new Error("Nothing met");
    },
    places,
  };
}

function bunched(horde: Crowd, count: number): Crowd {
  for (let tick = ticksToBunch(count); tick > 0; tick--) horde.tick();
  return horde;
}

/** The mean over the boxes of how deep each is in another, in cells. */
function meanOverlap(places: readonly Point[]): number {
  const depth = (a: Point, b: Point): number =>
    a === b ? 0 : SIZE - Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
  const deepest = (a: Point): number => places.reduce((most, b) => Math.max(most, depth(a, b)), 0);
  return places.reduce((sum, place) => sum + deepest(place), 0) / places.length;
}

/** Throws unless the horde has closed up to within a tenth of a solid disc, or further. */
function describe(name: string, horde: Crowd, count: number): string {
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
  const boxes = await rapierCrowd(COUNT, () => RAPIER.ColliderDesc.cuboid(SIZE / 2, SIZE / 2));
  const mine = bunched(ours(COUNT), COUNT), peer = bunched(boxes, COUNT);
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
