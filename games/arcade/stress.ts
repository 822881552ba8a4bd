import {
  Body,
  collision,
  defineGame,
  type Game,
  movement,
  Position,
  Sprite,
  Velocity,
  type World,
  wraparound,
} from "@quadrille/core";
import { PALETTE } from "../shared/palette.ts";

export interface StressSettings {
  readonly bodies: number;
  /** Whether every overlapping pair is found in every tick. */
  readonly collide: boolean;
  /** The field's width over its height. */
  readonly aspect: number;
  /** The canvas's width in pixels, so that no sprite is drawn too small to see. */
  readonly pixels: number;
}

/** The field grows with the crowd, so each body meets as many others at any size. */
const CELLS_A_BODY = 12;
/** They arrive over many ticks, so that the page never freezes. */
const SPAWNS_A_TICK = 10_000;
const TINTS = [PALETTE.sky, PALETTE.green, PALETTE.gold, PALETTE.red];

function fill(world: World, { bodies, pixels }: StressSettings): void {
  const { random, field: { width, height } } = world, size = Math.max(1, width / pixels);
  const looks = TINTS.map((tint) =>
    Sprite(width * 4 < pixels ? "disc" : "square", { tint, width: size, height: size })
  );
  const body = Body(), speed = (): number => (random.float() - 0.5) * width / 300;
  for (let left = Math.min(SPAWNS_A_TICK, bodies - world.count(Body)); left > 0; left--) {
    const place = Position.at(random.float() * width, random.float() * height);
    world.spawn(place, Velocity.of(speed(), speed()), body, random.pick(looks));
  }
}

/** Bodies that drift and wrap, on the systems that the games use. */
export const stress: Game<StressSettings> = defineGame<StressSettings>({
  name: "stress",
  settings: { bodies: 10_000, collide: false, aspect: 16 / 9, pixels: 1280 },
  field({ bodies, aspect }) {
    const height = Math.ceil(Math.sqrt(bodies * CELLS_A_BODY / aspect));
    return { width: Math.ceil(height * aspect), height, wrap: true };
  },
  systems: [fill, movement, wraparound, (world, { collide }) => void (collide && collision(world))],
});
