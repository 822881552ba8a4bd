import { messageOf } from "../core/describe.ts";
import type { AnySettings, Game } from "../host/game.ts";
import { simulate, type Simulation } from "../host/simulate.ts";
import { MAX_TICKS } from "../time/timeline.ts";
import { type Arguments, JSON_FLAG, type Report, type Subcommand } from "./command.ts";
import { writeFile } from "./disk.ts";
import { loadGame } from "./load_game.ts";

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
      ...PNG_FLAG,
      ...JSON_FLAG,
    },
    async run(args): Promise<Report> {
      const game = await loadGame(args.subject, games);
      const run = simulate(game, {
        seed: args.integer("seed", 0, 2 ** 32 - 1),
        settings: readSettings(args.text("settings")),
      });
      const ticks = args.integer("ticks", 0, MAX_TICKS) ?? 1000, record = args.text("record");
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
