// Bundled, and run in another JavaScript engine's shell.
import { atan2, cos, replay, resume, sin } from "@quadrille/core";
import { FAR_SAVES } from "./engine/far_saves.ts";
import { ENGINE_FILES, outcomeOf } from "./engine/stored.ts";
import { STORED } from "./stored.ts";

Reflect.get(globalThis, "print")(JSON.stringify({
  hashes: STORED.map((
    { game, replayText, saveText },
  ) => [replay(game, replayText).hash(), resume(game, saveText).hash()]),
  outcomes: [...ENGINE_FILES, ...FAR_SAVES].map(outcomeOf),
  angles: Array.from(
    { length: 500 },
    (_, i) => [sin(i * 0.37), cos(i * 0.37), atan2(i - 250.5, 7)],
  ),
}));
