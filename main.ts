/**
 * The command line: `deno run -A main.ts --help`.
 *
 * @module
 */
import { fileURLToPath } from "node:url";
import { inspectCommand } from "./commands/inspect.ts";
import { replayCommand } from "./commands/replay.ts";
import { solveCommand } from "./commands/solve.ts";
import hitbricks from "./games/hitbricks/game.ts";
import skline from "./games/skline/game.ts";
import qtsnake from "./games/snake/qtsnake.ts";
import snakefop from "./games/snake/snakefop.ts";
import sokoban from "./games/sokoban/game.ts";
import { runCommands } from "./src/tools/command.ts";
import { devCommand } from "./src/tools/dev_command.ts";
import { runCommand } from "./src/tools/run_command.ts";

if (import.meta.main) {
  const games = [skline, snakefop, qtsnake, sokoban, hitbricks];
  const arcade = fileURLToPath(
    new URL(`./arcade/main${import.meta.url.slice(-3)}`, import.meta.url),
  );
  const commands = {
    dev: devCommand(arcade),
    run: runCommand(games),
    replay: replayCommand(games),
    inspect: inspectCommand(games),
    solve: solveCommand,
  };
  Deno.exitCode = await runCommands(commands, Deno.args);
}
