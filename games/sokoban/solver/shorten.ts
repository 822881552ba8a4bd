import type { Budget } from "./budget.ts";
import { cellOf, type Maze } from "./maze.ts";
import { Queue } from "./queue.ts";
import type { Searcher } from "./search.ts";
import { DEPTH, MOVE, NO_NODE, PARENT } from "./store.ts";
import type { Walker } from "./walk.ts";

/** How many positions around a solution are searched for a short cut. */
const NEARBY_POSITIONS = 10_000;
/** How many other runs of pushes a run may be moved past. */
const FARTHEST_SHIFT = 8;
/** No new attempt starts after this much work, so that shortening does not hold up a hint. */
const WORK_ON_PUSHES = 15_000_000;
const WORK_ON_WALKS = 5_000_000;

const UNSEEN = -1;

/** Gives ever shorter solutions: each is the best way through the positions near the last. */
export function* withFewerPushes(searcher: Searcher, pushes: number[]): Generator<number[]> {
  const { budget } = searcher, stopAt = budget.work + WORK_ON_PUSHES;
  while (budget.work < stopAt) {
    const start = storeNearby(searcher, pushes, stopAt);
    const shorter = shortestStoredWay(searcher, start);
    if (!shorter || shorter.length >= pushes.length) return;
    yield pushes = shorter;
  }
}

/** Stores the positions of a solution, then those one push away, two pushes away and so on. */
function storeNearby(searcher: Searcher, pushes: readonly number[], stopAt: number): number {
  const { maze, budget, position, store, pusher } = searcher, start = searcher.restart();
  for (const push of pushes) {
    position.moveBox(position.boxes.indexOf(cellOf(push)), maze.next[push]);
    position.placePlayer(cellOf(push));
    store.add(NO_NODE, push, false);
  }
  for (let node = start; node <= store.count; node++) {
    if (store.count >= NEARBY_POSITIONS || budget.work >= stopAt) break;
    store.load(node);
    for (const push of pusher.allMoves()) {
      if (pusher.make(push) && store.find() === NO_NODE) store.add(node, push, false);
      pusher.undo(push);
    }
  }
  return start;
}

/** A breadth-first search that keeps to stored positions. */
function shortestStoredWay({ maze, store, pusher }: Searcher, start: number): number[] | undefined {
  const queue = new Queue(store);
  for (let node = start + 1; node <= store.count; node++) store.set(node, DEPTH, UNSEEN);
  for (let node = start; node !== NO_NODE; node = queue.take()) {
    store.load(node);
    const depth = store.get(node, DEPTH) + 1;
    for (const push of pusher.allMoves()) {
      const child = pusher.make(push) ? store.find() : NO_NODE;
      if (pusher.countHome() === maze.boxes.length) {
        return [push, ...store.movesBack(node)].reverse();
      }
      if (child !== NO_NODE && store.get(child, DEPTH) === UNSEEN) {
        store.set(child, DEPTH, depth);
        store.set(child, PARENT, node);
        store.set(child, MOVE, push);
        queue.add(child, depth);
      }
      pusher.undo(push);
    }
  }
}

/**
 * Gives solutions with the same pushes and ever fewer steps. A search sees no cost in walking, so
 * it flits from box to box. Any order of its pushes that can be played ends in the same position.
 */
export function* withLessWalking(
  walker: Walker,
  pushes: number[],
  maze: Maze,
  budget: Budget,
): Generator<string> {
  const stopAt = budget.work + WORK_ON_WALKS;
  let fewestSteps = walker.spell(pushes)!.length, runs = runsOf(pushes, maze);
  for (let from = 0, failures = 0; failures++ < runs.length; from = (from + 1) % runs.length) {
    const last = Math.min(from + FARTHEST_SHIFT, runs.length - 1);
    for (let to = Math.max(0, from - FARTHEST_SHIFT); to <= last; to++) {
      if (budget.work >= stopAt) return;
      const reordered = runs.toSpliced(from, 1).toSpliced(to, 0, runs[from]).flat();
      budget.spend(reordered.length * 4);
      const lurd = walker.spell(reordered);
      if (lurd === undefined || lurd.length >= fewestSteps) continue;
      if (endsEarly(reordered, maze)) continue;
      fewestSteps = lurd.length;
      runs = runsOf(reordered, maze);
      failures = 0;
      yield lurd;
      break;
    }
  }
}

/** Whether every box is home before the last push, where the game would stop. */
function endsEarly(pushes: readonly number[], { boxes, goals, next }: Maze): boolean {
  const isGoal = new Set(goals);
  let astray = boxes.filter((box) => !isGoal.has(box)).length;
  return pushes.slice(0, -1).some((push) => {
    astray += Number(isGoal.has(cellOf(push))) - Number(isGoal.has(next[push]));
    return astray === 0;
  });
}

/** Splits pushes wherever the player turns to another box. */
function runsOf(pushes: readonly number[], { next }: Maze): number[][] {
  const runs: number[][] = [];
  pushes.forEach((push, i) => {
    if (i > 0 && next[pushes[i - 1]] === cellOf(push)) runs[runs.length - 1].push(push);
    else runs.push([push]);
  });
  return runs;
}
