/**
 * The command line: `deno run -A main.ts --help`.
 *
 * @module
 */
import { commands } from "./games/commands/all.ts";
import { runCommands } from "./src/tools/command.ts";
import { relayCommand } from "./src/tools/relay_command.ts";

if (import.meta.main) {
  Deno.exitCode = await runCommands({ ...commands(), relay: relayCommand }, Deno.args);
}
