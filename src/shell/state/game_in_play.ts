import type { AnySettings } from "../../host/game.ts";
import type { Run } from "../../time/run.ts";
import type { LevelPlace } from "../storage/level_shelf.ts";
import type { Origin } from "../cabinet/origin.ts";

/** A run, with all that the shell must know to keep it, rank it and say what it is. */
export interface GameInPlay {
  readonly run: Run<AnySettings>;
  readonly origin: Origin;
  readonly place: LevelPlace | undefined;
  /** What it is of, in words. */
  readonly detail: string;
}
