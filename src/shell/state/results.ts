import { type Signal, signal } from "@preact/signals";
import { replay } from "../../host/simulate.ts";
import type { PlayerData } from "../storage/player_data.ts";
import type { RankingEntry } from "../cabinet/ranking_entry.ts";
import type { GameInPlay } from "./game_in_play.ts";

/** A replay is checked in slices this long, so that the page stays alive. */
const SLICE_MS = 12;

/** What came of the last game that ended. */
export interface Outcome {
  readonly game: GameInPlay;
  /** The name of its ranking list. */
  readonly list: string;
  /** Its place in that list, from 0; or -1 if it is not there, or an earlier end of it did better. */
  readonly rank: number;
}

/** Records wins and scores. */
export class Results {
  readonly last: Signal<Outcome | undefined> = signal();

  /** Checks stop when `life` aborts. */
  constructor(private readonly data: PlayerData, private readonly life: AbortSignal) {}

  /** Stores the result at once. Its replay is checked afterwards, which can take as long as the game did. */
  async record(game: GameInPlay): Promise<void> {
    const { cabinet, shelf, rankings } = this.data, { run, origin, place, detail } = game;
    const items = this.data.listOf(run.settings),
      list = rankings.listName(items, run.world.version);
    const outcome = this.last.value = { game, list, rank: -1 };
    if (shelf && !place) return;
    const won = place && run.status === "won" &&
      shelf!.recordWin(place, run, !!origin.help);
    if (cabinet.game.score) {
      const entry: RankingEntry = {
        time: Date.now(),
        score: run.score,
        detail,
        rewound: run.rewound,
        origin,
        list: items,
        ...replayOf(game),
      };
      const rank = await rankings.enter(place?.id, entry);
      if (this.last.peek() === outcome) {
        this.last.value = { game, list: rankings.listOf(entry), rank };
      }
      if (rank >= 0) {
        this.#replays(entry).then(async (agrees) => {
          if (!agrees) await rankings.markDoubtful(place?.id, entry);
        });
      }
    }
    await won;
  }

  /** False only if the replay is known to give another score. */
  async #replays({ replay: text, score }: RankingEntry): Promise<boolean> {
    if (!text) return true;
    try {
      const again = replay(this.data.cabinet.game, text, { tick: 0 });
      while (again.tick < again.length) {
        if (this.life.aborted) return true;
        const until = performance.now() + SLICE_MS;
        while (again.tick < again.length && performance.now() < until) again.replayOne();
        if (again.tick < again.length) await new Promise((resolve) => setTimeout(resolve));
      }
      return again.score === score;
    } catch {
      return false;
    }
  }
}

/** A game that cannot be recorded is still ranked, with nothing to watch or to check. */
function replayOf({ run }: GameInPlay): Pick<RankingEntry, "replay" | "doubtful"> {
  try {
    return { replay: run.record() };
  } catch {
    return { doubtful: true };
  }
}
