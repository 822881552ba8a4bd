import {
  Alarm,
  Body,
  DIRECTIONS,
  type Entity,
  OFFSETS,
  Position,
  query,
  Sprite,
  Timer,
  type World,
  write,
} from "@quadrille/core";
import { isInField } from "./line.ts";
import { ticksIn } from "./settings.ts";
import { Effect, LAYER, Shower, Stone } from "./state.ts";

const stones = query(write(Position), Stone);

export function startShower(world: World): void {
  if (world.count(Shower) > 0) return;
  const { field: { width, height }, random } = world;
  const count = Math.floor(width * height / random.range(15, 21));
  const cells = random.shuffle(Array.from({ length: width * height }, (_, cell) => cell));
  const direction = random.pick(DIRECTIONS), flow = OFFSETS[direction];
  for (const cell of cells.slice(0, count)) {
    // The pattern starts one field length upstream.
    const place = Position.at(
      cell % width - flow.x * width,
      Math.floor(cell / width) - flow.y * height,
    );
    world.spawn(Stone(), place, Body({ layer: LAYER.hazard, mask: 0 }));
  }
  const pace = Timer.every(ticksIn(world, random.range(4, 8) / 10));
  advance(world, world.spawn(Effect({ kind: "stones" }), Shower({ direction }), pace));
}

function advance(world: World, shower: Entity): void {
  const flow = OFFSETS[world.get(shower, Shower).direction];
  world.forEach(stones, (stone, place) => {
    const wasInField = isInField(world, place);
    place.x += flow.x;
    place.y += flow.y;
    if (isInField(world, place)) world.add(stone, Sprite("stone", { cell: true, layer: 3 }));
    else if (wasInField) world.despawn(stone);
  });
  if (world.count(Stone) === 0) world.despawn(shower);
}

export function flowStones(world: World): void {
  for (const { entity } of world.events(Alarm)) {
    if (world.has(entity, Shower)) advance(world, entity);
  }
}
