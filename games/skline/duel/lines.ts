// How the lines steer, move and crash.
import {
  Alarm,
  bodiesAt,
  type Direction,
  DIRECTIONS,
  OFFSETS,
  opposite,
  query,
  type Rect,
  type World,
} from "@quadrille/core";
import { isInField } from "../line.ts";
import { LAYER } from "../state.ts";
import { takePickup } from "./pickups.ts";
import { FIELD, PACE } from "./settings.ts";
import { Crashed, indexOf, Line, linesOf, type LineState, Match, pointOf } from "./state.ts";

const MOST_TURNS = 2;
/** Besides what it eats, a line gains a segment this often, in ticks. */
const GROWTH_TICKS = 40;

const everyLine = query(Line);

/** Queues each player's turns. One that reverses the line, or changes nothing, is dropped. */
export function steer(world: World): void {
  for (const { action, type } of world.input.events) {
    // An action's name is a direction and a player, as in `up2`.
    const way = action.slice(0, -1) as Direction;
    const line = type === "press" && linesOf(world)[Number(action.at(-1)) - 1];
    if (!line || !line.alive || !DIRECTIONS.includes(way)) continue;
    // Before the start, only the last key counts.
    const queued = world.get(Match).phase === "play" ? line.turns : [];
    const last = queued.at(-1) ?? line.heading;
    if (way === opposite(last) || queued.length === MOST_TURNS) continue;
    world.set(line.entity, Line, { turns: way === last ? queued : [...queued, way] });
  }
}

function paceOf({ tick }: World, { accelerate, decelerate }: LineState): number {
  return accelerate > tick ? PACE.accelerate : decelerate > tick ? PACE.decelerate : PACE.normal;
}

/** The line after a step, or `undefined` if the border stops it. A shield leads to the far side. */
function afterStep(world: World, line: LineState): Partial<LineState> | undefined {
  const { tick } = world, heading = line.turns[0] ?? line.heading, turns = line.turns.slice(1);
  const from = pointOf(line.cells[0]), { width, height } = FIELD;
  const x = from.x + OFFSETS[heading].x, y = from.y + OFFSETS[heading].y;
  if (!isInField(world, { x, y }) && line.invincibility <= tick) return undefined;
  const head = indexOf({ x: (x + width) % width, y: (y + height) % height });
  const { since } = world.get(Match);
  const earned = (at: number): number => Math.floor((at - since) / GROWTH_TICKS);
  const growth = line.growth + earned(tick) - earned(line.stepped);
  return {
    heading,
    turns,
    cells: [head, ...(growth > 0 ? line.cells : line.cells.slice(0, -1))],
    vacated: line.cells.at(-1),
    growth: Math.max(0, growth - 1),
    stepped: tick,
    due: tick + paceOf(world, line),
  };
}

/** Moves every line that is due before it judges any, so that no player gains by their number. */
export function advance(world: World): void {
  const { tick } = world;
  // On most ticks no line steps and no hazard moves. This finds that out without copying the lines.
  let isDue = world.events(Alarm).length > 0;
  world.forEach(everyLine, (_, line) => void (isDue ||= line.alive && line.due <= tick));
  if (!isDue) return;

  const before = linesOf(world).filter(({ alive }) => alive), stopped = new Set<number>();
  const lines = before.map((line) => {
    const step = line.due <= tick ? afterStep(world, line) : {};
    if (!step) stopped.add(line.player);
    else if (step.cells) world.set(line.entity, Line, step);
    return { ...line, ...step };
  });
  const crashed = lines.filter((line, i) => {
    if (line.invincibility > tick) return false;
    const [head] = line.cells;
    const hits = line.stepped === tick &&
      lines.some(({ cells }, j) => cells.includes(head, i === j ? 1 : 0));
    // Heads that meet face to face both crash, whichever of them moved.
    const isRammed = lines.some(({ cells, heading, stepped }) =>
      stepped === tick && heading === opposite(line.heading) && cells[0] === before[i].cells[0]
    );
    return stopped.has(line.player) || hits || isRammed ||
      bodiesAt(world, pointOf(head), LAYER.hazard).length > 0;
  });
  for (const { entity, player, cells } of crashed) {
    world.set(entity, Line, { alive: false });
    world.emit(Crashed, { player, ...pointOf(cells[0]) });
  }
  for (const line of lines) {
    if (line.stepped === tick && !crashed.includes(line)) takePickup(world, line.entity, line);
  }
}

/** Cuts each tail at its segment in the blast that is nearest the head. */
export function cutTails(world: World, { x, y, width, height }: Rect): number {
  let lost = 0;
  for (const { entity, alive, cells } of linesOf(world)) {
    const hit = cells.findIndex((cell, i) => {
      const at = pointOf(cell);
      return i > 0 && at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
    });
    if (!alive || hit < 0) continue;
    world.set(entity, Line, { cells: cells.slice(0, hit) });
    lost += cells.length - hit;
  }
  return lost;
}
