import { replay, resume, simulate } from "@quadrille/core";
import type { Cabinet, Command, CommandContext } from "@quadrille/core/shell";
import { card } from "./card.ts";
import { kindOfSnakeFile } from "../files/kind.ts";
import { readQtSave, writeQtSave } from "../files/qt_save.ts";
import game, { intervalOf, type QtState, stateOf } from "./game.ts";
import type { QtSnakeSettings } from "../settings.ts";
import { snakeSummary } from "../summary.ts";

type QtCommand = Command<QtSnakeSettings>;
type Context = CommandContext<QtSnakeSettings>;

const ALWAYS: readonly QtState[] = ["notStarted", "playing", "paused", "over"];
const IN_PLAY: readonly QtState[] = ["notStarted", "playing", "paused"];
const ABOUT = "qtSnake is by NickLennonLiu. This version follows its rules, on Quadrille.";

function allowedIn(states: readonly QtState[], command: QtCommand): QtCommand {
  return { place: "menu", ...command, enabled: ({ world }) => states.includes(stateOf(world)) };
}

const tapping = (action: string): QtCommand["perform"] => ({ tap }) => tap(action);

function restart({ run, start }: Context): void {
  start({ saved: null, interval: intervalOf(run.world) });
}

function save({ run, download }: Context): void {
  download({ name: "qtsnake.save", text: writeQtSave(run.world) });
}

/** Opens the original's saves, which keep the present speed, and the library's saves and replays. */
async function load({ run, pickFile, start, continueWith, watch }: Context): Promise<void> {
  const file = await pickFile();
  if (!file) return;
  const { name: fileName, text } = file;
  if (!/^\s*quadrille/i.test(text)) {
    start({ saved: readQtSave(text, fileName), interval: intervalOf(run.world) });
  } else if (/^\s*snapshot\b/m.test(text)) await continueWith(resume(game, text, { fileName }));
  else watch(replay(game, text, { fileName, tick: 0 }));
}

const commands: readonly QtCommand[] = [
  allowedIn(["notStarted"], {
    label: "Start",
    key: "Enter",
    icon: "play",
    place: "toolbar",
    perform: tapping("start"),
  }),
  allowedIn(["playing"], {
    label: "Pause",
    key: "KeyP",
    icon: "pause",
    place: "toolbar",
    role: "pause",
    perform: tapping("pause"),
  }),
  allowedIn(["paused"], {
    label: "Continue",
    key: "Space",
    icon: "play",
    place: "toolbar",
    role: "resume",
    perform: tapping("continue"),
  }),
  allowedIn(["paused", "over"], {
    label: "Restart",
    key: "KeyR",
    icon: "restart",
    role: "restart",
    perform: restart,
  }),
  allowedIn(["paused"], {
    label: "Save",
    key: "Ctrl+KeyS",
    icon: "save",
    role: "save",
    perform: save,
  }),
  allowedIn(["notStarted"], { label: "Load", key: "KeyL", icon: "open", perform: load }),
  allowedIn(IN_PLAY, { label: "Slower", key: "Comma", icon: "minus", perform: tapping("slower") }),
  allowedIn(IN_PLAY, { label: "Faster", key: "Period", icon: "plus", perform: tapping("faster") }),
  allowedIn(ALWAYS, {
    label: "Help",
    key: "KeyH",
    icon: "help",
    perform: ({ show }) => show("help"),
  }),
  allowedIn(ALWAYS, { label: "About", perform: ({ say }) => say(ABOUT) }),
  // Q is beside W and A, so a slip of the finger must not leave a moving game.
  allowedIn(["notStarted", "paused", "over"], {
    label: "Exit",
    key: "KeyQ",
    icon: "close",
    perform: ({ show }) => show("title"),
  }),
];

/** qtSnake with its screens. */
export const cabinet: Cabinet<QtSnakeSettings> = {
  ...card,
  legend: [
    ["obstacle", "Draw these before you start. They are deadly, as the edge and the snake are."],
    ["apple", "An apple scores 1 and adds three cells."],
    ["goldHead", "After Start, the snake waits for a direction. The menu has Slower and Faster."],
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
  scoreLabel: "Apples",
  results({ world }) {
    const { score, steps } = snakeSummary(world);
    return { Apples: score, Steps: steps };
  },
};
