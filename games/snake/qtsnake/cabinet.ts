import { simulate } from "@quadrille/core";
import type { Cabinet, Command } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { kindOfSnakeFile } from "../files/kind.ts";
import { readQtSave, writeQtSave } from "../files/qt_save.ts";
import game, { intervalOf, type QtState, stateOf } from "./game.ts";
import type { QtSnakeSettings } from "../settings.ts";
import { snakeSummary } from "../summary.ts";

type QtCommand = Command<QtSnakeSettings>;

const ALWAYS: readonly QtState[] = ["notStarted", "playing", "paused", "over"];
const IN_PLAY: readonly QtState[] = ["notStarted", "playing", "paused"];
const ABOUT = "qtSnake is by NickLennonLiu. This version follows its rules, on Quadrille.";

function command(
  label: string,
  key: string | undefined,
  states: readonly QtState[],
  perform: QtCommand["perform"],
): QtCommand {
  return { label, key, perform, enabled: ({ world }) => states.includes(stateOf(world)) };
}

const commands: readonly QtCommand[] = [
  command("Start", "Enter", ["notStarted"], ({ tap }) => tap("start")),
  command("Pause", "KeyP", ["playing"], ({ tap }) => tap("pause")),
  command("Continue", "Space", ["paused"], ({ tap }) => tap("continue")),
  command(
    "Restart",
    "KeyR",
    ["paused", "over"],
    ({ run, start }) => start({ saved: null, interval: intervalOf(run.world) }),
  ),
  command(
    "Save",
    "Ctrl+KeyS",
    ["paused"],
    ({ run, download }) => download({ name: "qtsnake.save", text: writeQtSave(run.world) }),
  ),
  command("Load", "KeyL", ["notStarted"], async ({ run, pickFile, start }) => {
    const file = await pickFile();
    if (file) start({ saved: readQtSave(file.text, file.name), interval: intervalOf(run.world) });
  }),
  command("Slower", "Comma", IN_PLAY, ({ tap }) => tap("slower")),
  command("Faster", "Period", IN_PLAY, ({ tap }) => tap("faster")),
  command("Help", "KeyH", ALWAYS, ({ show }) => show("help")),
  command("About", undefined, ALWAYS, ({ say }) => say(ABOUT)),
  command("Exit", "KeyQ", ALWAYS, ({ show }) => show("title")),
];

/** qtSnake with its screens. */
export const cabinet: Cabinet<QtSnakeSettings> = {
  ...card,
  legend: [
    ["obstacle", "Draw these before you start. They are deadly, as the edge and the snake are."],
    ["apple", "Three more cells."],
    ["head", "After Start, it waits for a direction. Comma and full stop change its speed."],
  ],
  commands,
  importer: {
    order: ({ text }) => +(kindOfSnakeFile(text) === "qtsave"),
    open: ({ name, text }, library) =>
      library.add(
        "save",
        name.replace(/\.save$/i, ""),
        simulate(game, { settings: { saved: readQtSave(text, name) } }).save(),
      ),
  },
  exporters: [{
    label: "qtSnake file",
    write: ({ world }, name) => [{ name: `${name}.save`, text: writeQtSave(world) }],
  }],
  results({ world }) {
    const { score, steps } = snakeSummary(world);
    return { Apples: score, Steps: steps };
  },
};
