import { readLevels } from "../games/sokoban/files/read.ts";
import { playMoves } from "../games/sokoban/play_moves.ts";
import { type Command, JSON_FLAG, type Report } from "../src/tools/command.ts";
import { readFile } from "../src/tools/disk.ts";
import { PNG_FLAG, writePicture } from "../src/tools/run_command.ts";

export const replayCommand: Command = {
  summary: "Plays Sokoban moves on a level of FILE. A blocked step stops it, with exit 1.",
  subject: "FILE",
  flags: {
    level: ["N", "the level's place in the file, from 1; the default is 1"],
    moves: ["LURD", "the moves: l, u, r and d, in either case, with counts and groups"],
    ...PNG_FLAG,
    ...JSON_FLAG,
  },
  async run(args): Promise<Report> {
    const { levels } = readLevels(await readFile(args.subject), args.subject);
    const level = levels[(args.integer("level", 1, levels.length) ?? 1) - 1],
      lurd = args.text("moves");
    if (level.error) throw new Error(level.error);
    if (lurd === undefined) {
      throw new Error(`${args.subject} holds Sokoban levels: give --moves to play on one`);
    }
    const { run, ...json } = playMoves(level.rows, lurd),
      { moves, pushes, solved, illegalAtStep } = json;
    await writePicture(run, args);
    return {
      json,
      text: `${run.text()}\n\n${
        solved ? "Solved" : "Not solved"
      }: ${moves} moves, ${pushes} pushes`,
      failure: illegalAtStep ? `Step ${illegalAtStep} is blocked` : undefined,
    };
  },
};
