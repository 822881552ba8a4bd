// The map, which opens in Tiled, and the entities that its objects stand for.
import * as q from "@quadrille/core";
import { loadMap, type MapObject } from "@quadrille/core/maps";
import { Coin, Goal, Hazard, HERO, Hero, HERO_SIZE, Patrol, Slime, SOLID } from "./state.ts";

export const level = await loadMap(new URL("./level.tmx", import.meta.url));
export const START = level.objects.find((object) => object.class === "hero")!;

const sensor = (width: number, height: number) => q.Trigger({ width, height, mask: HERO });

/** Hazards are smaller than they look, so that a near miss is a miss. */
function hazard(width: number, height: number): q.Part[] {
  const shape = q.TriggerShape({ offsetX: (1 - width) / 2, offsetY: 1 - height });
  return [Hazard(), sensor(width, height), shape];
}

/** In the map, `dx` and `dy` say how many cells away it turns back. */
function patrolling({ properties: { dx = 0, dy = 0 } }: MapObject, ticks: number): q.Part[] {
  return [q.Velocity(), Patrol({ dx: Number(dx) / ticks, dy: Number(dy) / ticks, ticks })];
}

export function setup(world: q.World): void {
  level.place(world, {
    solid: "Ground",
    oneWay: { class: "plank" },
    objects: {
      platform: (object) => [
        q.Body({ width: object.width, height: 0.5, layer: SOLID, oneWay: true }),
        q.Carrier(),
        ...patrolling(object, 180),
      ],
      coin: [Coin(), sensor(1, 1)],
      spikes: hazard(0.6, 0.4),
      slime: (object) => [Slime(), ...hazard(0.8, 0.6), ...patrolling(object, 120)],
      goal: ({ width, height }) => [Goal(), sensor(width, height)],
      hero: [
        Hero(),
        q.Velocity(),
        q.Body({ ...HERO_SIZE, layer: HERO, mask: SOLID, response: "slide" }),
        q.Sprite("stand", { offsetX: (HERO_SIZE.width - 1) / 2, layer: 1 }),
      ],
    },
  });
}
