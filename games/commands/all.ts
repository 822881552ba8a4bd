import hitbricks from "../hitbricks/game.ts";
import duel from "../skline/duel/game.ts";
import skline from "../skline/game.ts";
import qtsnake from "../snake/qtsnake/game.ts";
import snakefop from "../snake/snakefop/game.ts";
import sokoban from "../sokoban/game.ts";
import { buildCommand } from "../../src/tools/build_command.ts";
import type { Subcommand } from "../../src/tools/command.ts";
import { devCommand } from "../../src/tools/dev_command.ts";
import { installed } from "../../src/tools/installation.ts";
import { newCommand } from "../../src/tools/new_command.ts";
import { relayCommand } from "../../src/tools/relay_command.ts";
import { runCommand } from "../../src/tools/run_command.ts";
import { inspectCommand } from "./inspect.ts";
import { replayCommand } from "./replay.ts";
import { solveCommand } from "./solve.ts";

/** Every command, with the built-in games wired in. */
export function commands(): Readonly<Record<string, Subcommand>> {
  const games = [skline, duel, snakefop, qtsnake, sokoban, hitbricks],
    arcade = installed("games/arcade/main.ts");
  return {
    dev: devCommand(arcade),
    build: buildCommand(arcade),
    new: newCommand,
    run: runCommand(games),
    relay: relayCommand,
    replay: replayCommand(games),
    inspect: inspectCommand(games),
    solve: solveCommand,
  };
}
