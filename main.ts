/**
 * The command line: `deno run -A main.ts --help`.
 *
 * @module
 */
import { inspectCommand } from "./commands/inspect.ts";
import { replayCommand } from "./commands/replay.ts";
import { solveCommand } from "./commands/solve.ts";
import hitbricks from "./games/hitbricks/game.ts";
import skline from "./games/skline/game.ts";
import qtsnake from "./games/snake/qtsnake.ts";
import snakefop from "./games/snake/snakefop.ts";
import sokoban from "./games/sokoban/game.ts";
import { buildCommand } from "./src/tools/build_command.ts";
import { runCommands } from "./src/tools/command.ts";
import { devCommand } from "./src/tools/dev_command.ts";
import { installed } from "./src/tools/installation.ts";
import { newCommand } from "./src/tools/new_command.ts";
import { runCommand } from "./src/tools/run_command.ts";

if (import.meta.main) {
  const games = [skline, snakefop, qtsnake, sokoban, hitbricks];
  const arcade = installed("arcade/main.ts");
  const commands = {
    dev: devCommand(arcade),
    build: buildCommand(arcade),
    new: newCommand,
    run: runCommand(games),
    replay: replayCommand(games),
    inspect: inspectCommand(games),
    solve: solveCommand,
  };
  Deno.exitCode = await runCommands(commands, Deno.args);
}
