import { IdSet } from "../core/arrays.ts";
import type { Arena } from "./arena.ts";
import { Crowd } from "./crowd/crowd.ts";
import { Groups } from "./groups.ts";
import { MoverTable } from "./mover_table.ts";
import { SpatialHash } from "./spatial_hash.ts";
import { sweepGroup } from "./sweep.ts";

/** Each hit in a group moves and rescans all of it, so a larger one is swept as a crowd. */
const MAX_GROUP = 32;

/** Moves a table of movers through a tick. It keeps only its memory from one tick to the next. */
export class Sweeper {
  readonly movers: MoverTable = new MoverTable();
  readonly #groups: Groups;
  readonly #found = new IdSet();
  #crowd: Crowd | undefined;

  /** An axis with a span above 0 is a loop of that length. */
  constructor(spanX: number, spanY: number) {
    this.#groups = new Groups(this.movers, new SpatialHash(spanX, spanY));
  }

  sweep(arena: Arena): void {
    const { movers } = this, groups = this.#groups;
    // Revision 1 had no crowds.
    groups.form(arena.revision > 1 ? MAX_GROUP : movers.count);
    // The crowd goes first, since it takes in each group that it reaches.
    if (groups.crowdSize > 0) (this.#crowd ??= new Crowd(movers, groups)).sweep(arena);
    groups.eachSmall((group, numbers) => {
      sweepGroup(group, arena, this.#found);
      for (let i = 0; i < group.length; i++) movers.update(numbers[i], group[i]);
    });
  }
}
