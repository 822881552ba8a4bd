import {
  Body,
  createRandom,
  DIRECTIONS,
  type Move,
  OFFSETS,
  opposite,
  Position,
  type Rect,
  type World,
} from "@quadrille/core";
import { around } from "../bombs.ts";
import { Blast, Fuse, Pickup, Shower, Stone } from "../state.ts";
import { FIELD } from "./settings.ts";
import { indexOf, linesOf, type LineState, Match, pointOf } from "./state.ts";

/** The map has a border of its own, so that a search needs no test for the edge. */
const STRIDE = FIELD.width + 2, SIZE = STRIDE * (FIELD.height + 2);
const STEPS = DIRECTIONS.map((way) => OFFSETS[way].y * STRIDE + OFFSETS[way].x);
const [CLEAR, PRIZE, RISKY, DEADLY] = [0, 1, 2, 3];
/** A search stops at this many cells, which is room enough. */
const ROOM = 160;

function spotOf(cell: number): number {
  return cell + 2 * Math.floor(cell / FIELD.width) + STRIDE + 1;
}

function survey(world: World, lines: LineState[]): Uint8Array {
  const map = new Uint8Array(SIZE).fill(DEADLY);
  function mark({ x, y, width, height }: Rect, what: number): void {
    for (let row = y; row < y + height; row++) {
      const start = spotOf(indexOf({ x, y: row }));
      map.fill(what, start, start + width);
    }
  }
  mark({ x: 0, y: 0, ...FIELD }, CLEAR);
  for (const pickup of world.each(Pickup)) {
    map[spotOf(indexOf(world.get(pickup, Position)))] = PRIZE;
  }
  for (const fuse of world.each(Fuse)) mark(around(world, world.get(fuse, Position), 2, 2), RISKY);
  for (const shower of world.each(Shower)) {
    const flow = OFFSETS[world.get(shower, Shower).direction];
    for (const stone of world.each(Stone)) {
      const { x, y } = world.get(stone, Position);
      if (x < -1 || y < -1 || x > FIELD.width || y > FIELD.height) continue;
      const spot = (y + 1) * STRIDE + x + 1, next = spot + flow.y * STRIDE + flow.x;
      map[spot] = DEADLY;
      if (map[next] < RISKY) map[next] = RISKY;
    }
  }
  for (const blast of world.each(Blast)) {
    mark({ ...world.get(blast, Body), ...world.get(blast, Position) }, DEADLY);
  }
  for (const { cells } of lines) for (const cell of cells) map[spotOf(cell)] = DEADLY;
  return map;
}

/** What a cell is worth: the room beyond it first, and then the nearness of a pickup. */
function worthOf(map: Uint8Array, start: number): number {
  if (map[start] === DEADLY) return -Infinity;
  const open = map.slice(), queue = [start];
  let prize = map[start] === PRIZE ? 0 : ROOM;
  open[start] = DEADLY;
  for (let i = 0; i < queue.length && queue.length < ROOM; i++) {
    for (let way = 0; way < STEPS.length; way++) {
      const next = queue[i] + STEPS[way];
      if (open[next] === DEADLY) continue;
      if (open[next] === PRIZE) prize = Math.min(prize, i + 1);
      open[next] = DEADLY;
      queue.push(next);
    }
  }
  return 3 * Math.min(ROOM, queue.length) - 3 * Math.sqrt(prize) - (map[start] === RISKY ? 90 : 0);
}

/** Plays for everyone. Each chooses just after a step, so a key that is a few ticks late still counts. */
export function demo(world: World): Move[] {
  if (world.get(Match).phase !== "play") return [];
  const lines = linesOf(world).filter(({ alive }) => alive);
  const choosing = lines.filter(({ stepped, turns }) => stepped === world.tick && !turns.length);
  if (choosing.length === 0) return [];
  // A little chance keeps players who start as mirror images from always drawing.
  const map = survey(world, lines), random = createRandom(world.tick);
  return choosing.flatMap(({ player, heading, cells: [head] }) => {
    const rivals = lines.filter((line) => line.player !== player).map((l) => pointOf(l.cells[0]));
    const from = pointOf(head);
    const worths = DIRECTIONS.map((way, i) => {
      if (way === opposite(heading)) return -Infinity;
      const x = from.x + OFFSETS[way].x, y = from.y + OFFSETS[way].y;
      const isContested = rivals.some((at) => Math.abs(at.x - x) + Math.abs(at.y - y) === 1);
      const bias = (way === heading ? 1.6 : 0) + 2 * random.float() - (isContested ? 120 : 0);
      return worthOf(map, spotOf(head) + STEPS[i]) + bias;
    });
    const way = DIRECTIONS[worths.indexOf(Math.max(...worths))];
    return way === heading ? [] : [way + player];
  });
}
