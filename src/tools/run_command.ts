import { messageOf } from "../core/describe.ts";
import type { AnySettings, Game } from "../host/game.ts";
import { replay, simulate, type Simulation } from "../host/simulate.ts";
import { MAX_TICKS } from "../time/timeline.ts";
import { type Arguments, JSON_FLAG, type Report, type Subcommand } from "./command.ts";
import { writeFile } from "./disk.ts";
import { loadGame } from "./load_game.ts";
import { playSeat, takeSeat } from "./play_seat.ts";

export const PNG_FLAG = { png: ["FILE", "draw the last tick to a PNG file"] } as const;

/** A field wider than this would only wrap in a terminal. */
const MAX_TEXT_WIDTH = 120;

export async function writePicture(run: Simulation<AnySettings>, args: Arguments): Promise<void> {
  const path = args.text("png");
  if (path) await writeFile(path, await run.png());
}

export function reportRun(game: Game, run: Simulation<AnySettings>): Report {
  const json = {
    game: game.name,
    ticks: run.tick,
    status: run.status,
    hash: run.hash(),
    ...game.score && { score: run.score },
  };
  const field = run.world.field.width <= MAX_TEXT_WIDTH ? `${run.text()}\n\n` : "";
  const score = game.score ? `, score ${run.score}` : "";
  return {
    json,
    text: `${field}${game.name}: ${run.status} after ${run.tick} ticks${score}, hash ${json.hash}`,
  };
}

function readSettings(json = "{}"): AnySettings {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`--settings is not JSON: ${messageOf(error)}`);
  }
}

async function runOnline(game: Game, ticks: number, args: Arguments): Promise<Report> {
  if (args.has("seed")) throw new Error("--seed cannot go with --join: the room chooses the seed");
  const match = takeSeat(game, args.text("join")!, readSettings(args.text("settings")));
  const path = args.text("record");
  let reached: number;
  try {
    reached = await playSeat(game, match, ticks).finally(() => match.leave());
  } catch (error) {
    try {
      if (path && match.run) await writeFile(path, match.record());
    } catch (cause) {
      throw new Error(`${messageOf(error)}. ${messageOf(cause)}`);
    }
    throw error;
  }
  const record = match.record(reached), { seat, rollbacks } = match;
  if (path) await writeFile(path, record);
  // The match's own run is past that tick, by as much as it had predicted.
  const run = replay(game, record), { json, text } = reportRun(game, run);
  await writePicture(run, args);
  return {
    json: { ...json as object, seat, rollbacks },
    text: `${text}, in seat ${seat} with ${rollbacks} rollbacks`,
  };
}

export function runCommand(games: readonly Game[]): Subcommand {
  return {
    summary: "Plays a game headless with its demo player.\n" +
      `GAME is ${
        games.map(({ name }) => name).join(", ")
      }, or a module whose default export is a game.`,
    subject: "GAME",
    flags: {
      seed: ["N", "the seed; the default is 0"],
      ticks: ["N", "stop after N ticks, if the game has not ended; the default is 1000"],
      settings: ["JSON", "settings that replace the game's defaults"],
      record: ["FILE", "write the run as a replay"],
      join: ["ADDRESS", "play the next seat of the room at ws://HOST:PORT/ROOM, in real time"],
      ...PNG_FLAG,
      ...JSON_FLAG,
    },
    async run(args): Promise<Report> {
      const game = await loadGame(args.subject, games);
      const ticks = args.integer("ticks", 0, MAX_TICKS) ?? 1000, record = args.text("record");
      if (args.has("join")) return runOnline(game, ticks, args);
      const run = simulate(game, {
        seed: args.integer("seed", 0, 2 ** 32 - 1),
        settings: readSettings(args.text("settings")),
      });
      try {
        run.autoplay(ticks);
      } finally {
        // Also when a system throws: that is the replay most worth having.
        if (record) await writeFile(record, run.record());
      }
      await writePicture(run, args);
      return reportRun(game, run);
    },
  };
}
