import { Alarm, type Point, Position, randomFreeCell, Timer, type World } from "@quadrille/core";
import { lightFuse } from "./bombs.ts";
import { innerArea, lengthen, tailLength } from "./line.ts";
import { difficultyOf, type Kind, type SkLineSettings, ticksIn, type Tuning } from "./settings.ts";
import { Effect, Head, Round, Taken } from "./state.ts";
import { startShower } from "./stones.ts";

const SPEED_STEP = 200;
const TOP_SPEED = 1000;

interface Rule {
  readonly points: number;
  readonly grows: boolean;
  /** How long it runs, or the tuning's name for that. Bombs and stones keep their own time. */
  readonly seconds?: number | keyof Tuning["seconds"];
  /** Returning false skips the effect. */
  begin?(world: World, at: Point, tuning: Tuning): boolean | void;
  end?(world: World): void;
}

/** Changes the speed, unless that would stop the head or make it skip cells. */
function changeSpeed(world: World, change: number): boolean {
  const head = world.only(Head), speed = world.get(head, Head).speed + change;
  if (speed <= 0 || speed > TOP_SPEED) return false;
  world.set(head, Head, { speed });
  return true;
}

function speedRule(change: number): Rule {
  return {
    points: 1,
    grows: true,
    seconds: change > 0 ? "accelerate" : "decelerate",
    begin: (world) => changeSpeed(world, change),
    end: (world) => changeSpeed(world, -change),
  };
}

function teleport(world: World): void {
  const cell = randomFreeCell(world, { area: innerArea(world) });
  if (cell) world.set(world.only(Head), Position, cell);
}

const RULES: Readonly<Record<Kind, Rule>> = {
  normal: { points: 1, grows: true },
  bonus: { points: 2, grows: false, seconds: 2 },
  accelerate: speedRule(SPEED_STEP),
  decelerate: speedRule(-SPEED_STEP),
  myopia: { points: 1, grows: false, seconds: "myopia" },
  bomb: { points: 0, grows: true, begin: lightFuse },
  invincibility: { points: 0, grows: true, seconds: "invincibility" },
  stones: { points: 1, grows: true, begin: startShower },
  teleport: { points: 1, grows: true, seconds: 2, begin: teleport },
};

/** What a pickup adds to the total if it is taken now, or has added if it was just `taken`. */
export function worthOf(
  world: World,
  { difficulty }: SkLineSettings,
  kind: Kind,
  taken = false,
): number {
  const { points } = RULES[kind], growth = Number(RULES[kind].grows);
  const score = world.get(Round).points - (taken ? points : 0);
  const tail = Math.max(0, tailLength(world) - (taken ? growth : 0));
  return ((score + points) * (tail + growth) - score * tail) * difficulty / 10;
}

export function beginEffects(world: World, settings: SkLineSettings): void {
  if (world.status !== "playing") return;
  for (const { kind, x, y } of world.events(Taken)) {
    const { points, grows, seconds, begin } = RULES[kind], tuning = difficultyOf(settings);
    world.set(Round, { points: world.get(Round).points + points });
    if (grows) lengthen(world);
    if (begin?.(world, { x, y }, tuning) === false || !seconds) continue;
    const ticks = ticksIn(world, typeof seconds === "number" ? seconds : tuning.seconds[seconds]);
    world.spawn(Effect({ kind }), Timer.after(ticks));
  }
}

export function endEffects(world: World): void {
  for (const { entity } of world.events(Alarm)) {
    const { seconds, end } = RULES[world.get(entity, Effect).kind];
    if (!seconds) continue;
    end?.(world);
    world.despawn(entity);
  }
}
