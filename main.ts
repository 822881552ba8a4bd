/**
 * The command line: `deno run -A main.ts --help`.
 *
 * @module
 */
import { fileURLToPath } from "node:url";
import { replayCommand } from "./commands/replay.ts";
import hitbricks from "./games/hitbricks/game.ts";
import skline from "./games/skline/game.ts";
import sokoban from "./games/sokoban/game.ts";
import { runCommands } from "./src/tools/command.ts";
import { devCommand } from "./src/tools/dev_command.ts";
import { runCommand } from "./src/tools/run_command.ts";

if (import.meta.main) {
  const games = [skline, sokoban, hitbricks];
  const arcade = fileURLToPath(
    new URL(`./arcade/main${import.meta.url.slice(-3)}`, import.meta.url),
  );
  const commands = {
    dev: devCommand(arcade),
    run: runCommand(games),
    replay: replayCommand(games),
  };
  Deno.exitCode = await runCommands(commands, Deno.args);
}
