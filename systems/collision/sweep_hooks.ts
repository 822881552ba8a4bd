// How the sweep reaches its options without importing them, so that a game with none carries none.
// Each option's module fills in its part on being loaded, since a resumed save runs no `setup`.
import type { World } from "../../src/core/world.ts";
import type { Arena } from "../../src/space/arena.ts";
import type { MoverTable } from "../../src/space/mover_table.ts";

/** Works round the rest of the sweep, which it runs by calling `next` once. */
export type SweepStage = (
  world: World,
  movers: MoverTable,
  arena: Arena,
  next: (arena: Arena) => void,
) => void;

/** Outermost first. Each option has a fixed place, so the order of imports cannot matter. */
export const sweepStages: [
  drops?: SweepStage,
  corners?: SweepStage,
  rides?: SweepStage,
  crowds?: SweepStage,
] = [];

/** `under` gives the carriers that a body stood on before a rule moved them in this tick. */
export const movedCarriers: { under?: (world: World, id: number) => number[] } = {};
