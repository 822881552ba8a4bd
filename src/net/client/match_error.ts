import { whereTheyDiffer } from "../../time/timeline.ts";
import type { Refusal } from "../protocol.ts";

/** Why a match cannot go on: the relay's refusal, a relay that does not answer, or a desync. */
export type MatchErrorCode = Refusal | "unreachable" | "desync";

/** What ended a match, or kept a client out of one. */
export class MatchError extends Error {
  override readonly name: string = "MatchError";

  constructor(readonly code: MatchErrorCode, message: string) {
    super(message);
  }
}

/** Two clients had different worlds after the same inputs. */
export class DesyncError extends MatchError {
  override readonly name = "DesyncError";

  /** `tick` is the first check that failed, and `lastAgreed` the last that passed, or -1. */
  constructor(
    readonly tick: number,
    readonly lastAgreed: number,
    readonly components: readonly string[],
  ) {
    super(
      "desync",
      `The players' games differ ${whereTheyDiffer(tick, lastAgreed, components)}: ` +
        "they have different rules, or the rules are not pure",
    );
  }
}
