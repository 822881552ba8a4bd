import type { Budget } from "./budget.ts";
import type { Maze } from "./maze.ts";
import { Mover } from "./mover.ts";
import { Position } from "./position.ts";
import { Queue } from "./queue.ts";
import { DEPTH, NO_NODE, PULLED, Store } from "./store.ts";

/** The search for the fewest pushes gives way after this many positions, or this much work. */
const EXACT_POSITIONS = 20_000;
const EXACT_WORK = 20_000_000;

/** The pushes of a solution, or "unsolvable" once every position worth trying has been tried. */
export type Outcome = number[] | "unsolvable";

/** What the searches of one level share. */
export class Searcher {
  readonly position: Position;
  readonly store: Store;
  readonly pusher: Mover;

  constructor(readonly maze: Maze, readonly budget: Budget) {
    this.position = new Position(maze, budget);
    this.store = new Store(this.position, budget);
    this.pusher = new Mover(maze, this.position, { pulls: false, targets: maze.goals }, budget);
  }

  /** Empties the store but for the start, which becomes the position. */
  restart(): number {
    this.store.clear();
    this.position.setBoxes(this.maze.boxes);
    this.position.placePlayer(this.maze.player);
    return this.store.add(NO_NODE, 0, false);
  }
}

/** Two ranks as one number. The second only breaks ties, so it can be cut short. */
const ranked = (first: number, second: number): number => first * 256 + Math.min(second, 255);

/** A*, for a solution with the fewest pushes. Undefined if the level is too large for it. */
export function searchExactly(searcher: Searcher): Outcome | undefined {
  const { maze, budget, store, pusher } = searcher, queue = new Queue(store);
  const stopAt = budget.work + EXACT_WORK;
  for (let node = searcher.restart(); node !== NO_NODE; node = queue.take()) {
    if (store.count > EXACT_POSITIONS || budget.work > stopAt) return undefined;
    store.load(node);
    // A shorter way to this position has been found since it was queued.
    if (store.find() !== node) continue;
    const depth = store.get(node, DEPTH) + 1;
    for (const push of pusher.moves()) {
      if (pusher.make(push)) {
        if (pusher.countHome() === maze.boxes.length) {
          return [push, ...store.movesBack(node)].reverse();
        }
        const known = store.find();
        const isNews = known === NO_NODE || store.get(known, DEPTH) > depth;
        const bound = isNews ? pusher.boundAfter(push) : Infinity;
        if (bound < Infinity) queue.add(store.add(node, push, false), ranked(depth + bound, bound));
      }
      pusher.undo(push);
    }
  }
  return "unsolvable";
}

/**
 * Pushes from the start and pulls from the goals, until the two meet or either has nothing left.
 *
 * Each takes the position that looks nearest to its end. That alone would sink all its time into
 * one promising dead end, so positions are grouped by their boxes home and their shut areas, and
 * the groups take turns: clearing a passage gets its chance though it brings no box nearer.
 */
export function searchFromBothEnds(searcher: Searcher): Outcome {
  const { maze, budget, position, store, pusher } = searcher;
  const puller = new Mover(maze, position, { pulls: true, targets: maze.boxes }, budget);
  const forwards = { mover: pusher, queue: new Queue(store), effort: 0 };
  const backwards = { mover: puller, queue: new Queue(store), effort: 0 };
  forwards.queue.add(searcher.restart(), 0);
  for (const node of storeEndings(searcher)) backwards.queue.add(node, 0);

  while (true) {
    // Forwards goes first: where the start is itself an ending, the two meet after its first push.
    const end = forwards.effort <= backwards.effort ? forwards : backwards;
    const { mover, queue } = end, { pulls } = mover.aim, node = queue.take();
    if (node === NO_NODE) return "unsolvable";
    store.load(node);
    end.effort++;
    for (const move of mover.moves()) {
      if (mover.make(move)) {
        const known = store.find();
        if (known !== NO_NODE && Boolean(store.get(known, PULLED)) !== pulls) {
          const here = [move, ...store.movesBack(node)], there = store.movesBack(known);
          const [pushed, pulled] = pulls ? [there, here] : [here, there];
          return [...pushed.reverse(), ...pulled.map((pull) => maze.reversed(pull))];
        }
        const bound = known === NO_NODE ? mover.boundAfter(move) : Infinity;
        if (bound < Infinity) {
          const group = ranked(mover.countHome(), position.countShutAreas());
          queue.add(store.add(node, move, pulls), bound, group);
          end.effort++;
        }
      }
      mover.undo(move);
    }
  }
}

/** Stores the solved positions: one for each area that the player could end in. */
function storeEndings({ maze, position, store }: Searcher): number[] {
  position.setBoxes(maze.goals);
  let free = 1;
  while (!position.isFree(free)) free++;
  position.placePlayer(free);
  const areas = [free];
  position.countShutAreas(areas);
  return areas.map((area) => {
    position.placePlayer(area);
    return store.add(NO_NODE, 0, true);
  });
}
