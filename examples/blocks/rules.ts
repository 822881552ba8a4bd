// The state and the systems. The well is a grid, so the only entity is the gravity timer.
import * as q from "@quadrille/core";
import { cellsOf, dropped, fits, KINDS, type Placement } from "./pieces.ts";

export const WIDTH = 10, HEIGHT = 20;
export const LOCK_DELAY = 30;
/** Moving a landed piece restarts its lock delay, but only this often, or play could stall. */
const MAX_REPRIEVES = 10;
const ROW_POINTS = [0, 100, 300, 500, 800];
/** Ticks to fall one row, by level. */
const FALL_TICKS = [40, 33, 27, 22, 17, 13, 10, 8, 6, 5, 4, 3, 2];
/** Where a blocked turn tries next, in order. */
const KICKS = [[0, 0], [-1, 0], [1, 0], [0, -1], [-2, 0], [2, 0]];

export const Well = q.defineGrid("Well", [".", ...KINDS]);
export const Piece = q.defineSingleton("Piece", { kind: KINDS, turn: "u8", x: "i8", y: "i8" });
export const Bag = q.defineSingleton("Bag", { kinds: { list: KINDS } });
export const Tally = q.defineSingleton("Tally", { points: "u32", rows: "u32" });
const Rest = q.defineSingleton("Rest", { ticks: "u8", reprieves: "u8" });

export const Turned = q.defineEvent("Turned", {});
export const Locked = q.defineEvent("Locked", { rows: { list: "u8" }, points: "u32" });

export const levelOf = (world: q.World): number => 1 + Math.floor(world.get(Tally).rows / 10);

export function setup(world: q.World): void {
  Well(world).clear(WIDTH, HEIGHT);
  world.spawn(q.Timer.every(FALL_TICKS[0]));
  deal(world);
}

/** Pieces come in shuffled sets of all seven, so no wait for one is long. */
function deal(world: q.World): void {
  const bag = [...world.get(Bag).kinds];
  if (bag.length < 2) bag.push(...world.random.shuffle([...KINDS]));
  const [kind, ...kinds] = bag;
  world.set(Bag, { kinds });
  world.set(Piece, { kind, turn: 0, x: kind === "O" ? 4 : 3, y: 0 });
  world.set(Rest, { ticks: 0, reprieves: 0 });
  if (!fits(Well(world).rows, world.get(Piece))) world.end("lost");
}

function tryMove(world: q.World, dx: number, dy: number, quarters = 0): boolean {
  const { kind, turn, x, y } = world.get(Piece);
  const moved: Placement = { kind, turn: (turn + quarters) % 4, x: x + dx, y: y + dy };
  if (!fits(Well(world).rows, moved)) return false;
  world.set(Piece, moved);
  const { ticks, reprieves } = world.get(Rest);
  if (ticks > 0 && reprieves < MAX_REPRIEVES) {
    world.set(Rest, { ticks: 0, reprieves: reprieves + 1 });
  }
  return true;
}

function award(world: q.World, points: number, rows = 0): void {
  const tally = world.get(Tally);
  world.set(Tally, { points: tally.points + points, rows: tally.rows + rows });
}

export function control(world: q.World): void {
  const { input } = world;
  if (input.repeated("left", 10, 2)) tryMove(world, -1, 0);
  if (input.repeated("right", 10, 2)) tryMove(world, 1, 0);
  if (input.repeated("down", 2, 2) && tryMove(world, 0, 1)) award(world, 1);
  if (input.pressed("turn") && KICKS.some(([dx, dy]) => tryMove(world, dx, dy, 1))) {
    world.emit(Turned, {});
  }
  if (input.pressed("drop")) {
    while (tryMove(world, 0, 1)) award(world, 2);
    world.set(Rest, { ticks: LOCK_DELAY });
  }
}

export function fall(world: q.World): void {
  if (world.events(q.Alarm).length > 0) tryMove(world, 0, 1);
}

export function lock(world: q.World): void {
  const well = Well(world), piece = world.get(Piece), { ticks } = world.get(Rest);
  if (dropped(well.rows, piece).y > piece.y) return;
  if (ticks < LOCK_DELAY) return world.set(Rest, { ticks: ticks + 1 });

  const cells = cellsOf(piece);
  if (cells.some(({ y }) => y < 0)) return world.end("lost");
  for (const cell of cells) well.put(cell, piece.kind);
  const rows = well.rows.flatMap((row, y) => row.includes(".") ? [] : [y]);
  for (const y of rows) well.removeRow(y);

  const points = ROW_POINTS[rows.length] * levelOf(world);
  award(world, points, rows.length);
  world.emit(Locked, { rows, points });
  const period = FALL_TICKS[Math.min(levelOf(world), FALL_TICKS.length) - 1];
  world.set(world.only(q.Timer), q.Timer, { period });
  deal(world);
}
