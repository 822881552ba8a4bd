// Bundled, and run in another JavaScript engine's shell.
import { outcomes } from "./wick_runs.ts";

Reflect.get(globalThis, "print")(JSON.stringify(outcomes()));
