// Rounds: the start, the count-in, the verdict, and the end of the match.
import type { Point, World } from "@quadrille/core";
import { Effect, Pickup, Stone } from "../state.ts";
import { putPickup } from "./pickups.ts";
import { FIELD, MOST_DRAWS, type SkLineDuelSettings, TICKS } from "./settings.ts";
import {
  Crashed,
  Decided,
  indexOf,
  lengthOf,
  Line,
  linesOf,
  type LineState,
  Match,
  Started,
} from "./state.ts";

const START = { x: 4, y: 4 }, START_LENGTH = 3;

/** A point of the top left quarter, mirrored into another: 1 is top right, 2 and 3 are below. */
function mirrored({ x, y }: Point, corner: number): Point {
  return { x: corner & 1 ? FIELD.width - 1 - x : x, y: corner & 2 ? FIELD.height - 1 - y : y };
}

/** Two and four start as mirror images. Three cannot, so they take the corners in turn. */
function cornerOf(player: number, players: number, round: number): number {
  if (players === 2) return (player - 1) * 3;
  return players === 3 ? (player + round - 2) % 3 : player - 1;
}

function startRound(world: World, { players }: SkLineDuelSettings): void {
  const round = world.get(Match).round + 1, { random } = world;
  world.set(Match, { phase: "countIn", since: world.tick, round });
  for (const kind of [Pickup, Effect, Stone]) {
    for (const entity of world.each(kind)) world.despawn(entity);
  }
  const gem = { x: random.range(8, 13), y: random.range(6, 8) };
  for (const { entity, player, wins } of linesOf(world)) {
    const corner = cornerOf(player, players, round), heading = corner & 1 ? "left" : "right";
    const cells = Array.from(
      { length: START_LENGTH },
      (_, i) => indexOf(mirrored({ x: START.x - i, y: START.y }, corner)),
    );
    world.add(entity, Line({ player, wins, alive: true, heading, cells, vacated: cells.at(-1) }));
    putPickup(world, "bonus", mirrored(gem, corner));
  }
}

export function setup(world: World, settings: SkLineDuelSettings): void {
  for (let player = 1; player <= settings.players; player++) world.spawn(Line({ player }));
  startRound(world, settings);
}

/** The one line with the most of something, or `undefined` on a tie. */
function best(lines: LineState[], measure: (line: LineState) => number): LineState | undefined {
  const most = Math.max(...lines.map(measure));
  const leaders = lines.filter((line) => measure(line) === most);
  return leaders.length === 1 ? leaders[0] : undefined;
}

/** The player with the most wins, if there is only one. */
export function leaderOf(world: World): number | undefined {
  return best(linesOf(world), ({ wins }) => wins)?.player;
}

/** The last line alive wins the round. If the time runs out first, the longest does. */
function decide(world: World, { rounds }: SkLineDuelSettings, isTimeUp: boolean): void {
  const lines = linesOf(world), alive = lines.filter(({ alive }) => alive);
  if (alive.length > 1 && !isTimeUp) return;
  const { player: winner = 0, wins = 0 } = best(alive, lengthOf) ?? {};
  const draws = winner ? 0 : world.get(Match).draws + 1;
  if (winner) world.set(lines[winner - 1].entity, Line, { wins: wins + 1 });
  world.set(Match, { phase: "verdict", since: world.tick, winner, draws });
  world.emit(Decided, { winner });
  if (winner ? wins + 1 === rounds : draws === MOST_DRAWS) world.end("won");
}

export function referee(world: World, settings: SkLineDuelSettings): void {
  const { phase, since } = world.get(Match), { tick } = world, age = tick - since;
  if (phase === "play") {
    const isTimeUp = age >= TICKS.round;
    if (isTimeUp || world.events(Crashed).length > 0) decide(world, settings, isTimeUp);
  } else if (phase === "verdict") {
    if (age >= TICKS.verdict) startRound(world, settings);
  } else if (age >= TICKS.countIn) {
    world.set(Match, { phase: "play", since: tick });
    for (const line of world.each(Line)) world.set(line, Line, { stepped: tick, due: tick + 1 });
    world.emit(Started);
  }
}
