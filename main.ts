/**
 * The command line: `deno run -A main.ts --help`.
 *
 * @module
 */
import { commands } from "./games/commands/all.ts";
import { runCommands } from "./src/tools/command.ts";

if (import.meta.main) Deno.exitCode = await runCommands(commands(), Deno.args);
