import { kindOfSnakeFile } from "../snake/files/kind.ts";
import { readQtSave } from "../snake/files/qt_save.ts";
import qtsnake from "../snake/qtsnake/game.ts";
import snakefop from "../snake/snakefop/game.ts";
import { snakeSummary } from "../snake/summary.ts";
import { mayHoldLevels, readLevels } from "../sokoban/files/read.ts";
import { counted } from "../sokoban/board.ts";
import { playMoves } from "../sokoban/play_moves.ts";
import { type Game, replay, simulate, type Simulation } from "../../mod.ts";
import type { AnySettings } from "../../src/host/game.ts";
import { gameOfReplay, isReplay } from "../../src/time/format/read_replay.ts";
import { MAX_TICKS } from "../../src/time/timeline.ts";
import {
  type Arguments,
  JSON_FLAG,
  type Report,
  type Subcommand,
} from "../../src/tools/command.ts";
import { readText } from "../../src/tools/disk.ts";
import { loadGame } from "../../src/tools/load_game.ts";
import { PNG_FLAG, reportRun, writePicture } from "../../src/tools/run_command.ts";
import { playRecordFile } from "./snake_record.ts";

async function reportOn(
  game: Game,
  run: Simulation<AnySettings>,
  args: Arguments,
): Promise<Report> {
  await writePicture(run, args);
  const report = reportRun(game, run);
  if (game !== snakefop && game !== qtsnake) return report;
  const snake = snakeSummary(run.world), { length, head } = snake;
  return {
    json: { ...report.json as object, ...snake },
    text: `${report.text}\nLength ${length}, head at (${head.x}, ${head.y})`,
  };
}

async function replayRecording(
  text: string,
  args: Arguments,
  games: readonly Game[],
): Promise<Report> {
  const fileName = args.subject, recorded = gameOfReplay(text, fileName), asked = args.text("game");
  // A name from a file must never be taken for the path of a module to run.
  const game = asked ? await loadGame(asked, games) : games.find(({ name }) => name === recorded);
  if (!game) {
    throw new Error(`${fileName} is of the game "${recorded}": give its module with --game`);
  }
  const run = replay(game, text, { fileName, tick: args.integer("tick", 0, MAX_TICKS) });
  return reportOn(game, run, args);
}

async function replaySnakeRecord(text: string, args: Arguments): Promise<Report> {
  const { run, problem } = await playRecordFile(text, args.subject);
  run.seek(args.integer("tick", 0, run.length) ?? run.length);
  return { ...await reportOn(snakefop, run, args), failure: problem };
}

async function replayMoves(text: string, args: Arguments): Promise<Report> {
  const { levels } = readLevels(text, args.subject);
  const level = levels[(args.integer("level", 1, levels.length) ?? 1) - 1],
    lurd = args.text("moves");
  if (level.error) throw new Error(level.error);
  if (lurd === undefined) {
    throw new Error(`${args.subject} holds Sokoban levels: give --moves to play on one`);
  }
  if (/[./\\]/.test(lurd)) {
    throw new Error(`--moves takes the moves themselves. For a file, write --moves "$(cat FILE)"`);
  }
  const { run, ...json } = playMoves(level.rows, lurd),
    { moves, pushes, solved, illegalAtStep } = json;
  await writePicture(run, args);
  return {
    json,
    text: `${run.text()}\n\n${solved ? "Solved" : "Not solved"}: ${counted(moves, "move")}, ${
      counted(pushes, "push", "pushes")
    }`,
    failure: illegalAtStep ? `Step ${illegalAtStep} is blocked` : undefined,
  };
}

export function replayCommand(games: readonly Game[]): Subcommand {
  return {
    summary:
      "Plays and checks a replay, a save or a SnakeFoP record; or Sokoban moves on a level.\n" +
      "A replay that diverges, or a step that is blocked, is exit 1.",
    subject: "FILE",
    flags: {
      game: ["GAME", "for a replay: the path of its game's module, if it is not built in"],
      tick: ["N", "for a replay: stop at this tick"],
      level: ["N", "for levels: the level's place in the file, from 1; the default is 1"],
      moves: ["LURD", "for levels: l, u, r and d, in either case, with counts and groups"],
      ...PNG_FLAG,
      ...JSON_FLAG,
    },
    async run(args): Promise<Report> {
      const text = await readText(args.subject);
      const kind = isReplay(text) ? "replay" : kindOfSnakeFile(text);
      if (args.has("moves") && kind) {
        throw new Error(`${args.subject} is not a level file, so it takes no --moves`);
      }
      if (kind === "replay") return replayRecording(text, args, games);
      if (kind === "record") return replaySnakeRecord(text, args);
      if (kind === "qtsave") {
        return reportOn(
          qtsnake,
          simulate(qtsnake, { settings: { saved: readQtSave(text, args.subject) } }),
          args,
        );
      }
      if (!kind && (args.has("moves") || mayHoldLevels(text))) return replayMoves(text, args);
      throw new Error(`${args.subject} holds no game to replay: inspect says what it does hold`);
    },
  };
}
