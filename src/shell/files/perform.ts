import type { AnySettings } from "../../host/game.ts";
import { type Command, type CommandContext, commandFor, isEnabled } from "../cabinet/commands.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { newOrigin, withHelp } from "../cabinet/origin.ts";
import { countInAfterResume } from "../state/count_in.ts";
import type { GameInPlay } from "../state/game_in_play.ts";
import type { Shell } from "../state/shell.ts";
import { copyText, download, pickFiles, readText } from "./browser_files.ts";

/** The file dialog takes the focus, which pauses. A game that waits by itself needs no menu afterwards. */
async function pickFile({ cabinet, stage }: Shell): Promise<TextFile | undefined> {
  const wasPlaying = stage.screen.peek().name === "playing", [file] = await pickFiles(false);
  const ownPause = commandFor(cabinet, "pause");
  if (wasPlaying && ownPause && !isEnabled(ownPause, stage.run)) stage.send({ type: "resume" });
  return file && readText(file);
}

async function copy({ notices, questions, word }: Shell, text: string): Promise<void> {
  try {
    await copyText(Promise.resolve(text));
    notices.say(word("copied"));
  } catch {
    const field = { label: word("copyField"), value: text, long: true };
    await questions.ask({ title: word("copyTitle"), field, options: [] });
  }
}

function contextFor(
  shell: Shell,
  { role }: Command<AnySettings>,
  game: GameInPlay,
  tickAmidTaps: number | undefined,
): CommandContext<AnySettings> {
  const { questions, notices, games, stage, viewer } = shell, { run } = game;
  return {
    run,
    level: game.place?.level,
    set: game.place?.set,
    solutionsOf: async (level) => await shell.data.shelf?.solutionsOf(level) ?? [],
    travel: (move) => void (shell.cabinet.rewind === false || games.travel(move, tickAmidTaps)),
    copy: (text) => copy(shell, text),
    tap(...actions): void {
      if (stage.screen.peek().name === "watching") return;
      if (role === "hint") games.markHelped("hints");
      // A paused game takes no input.
      stage.send({ type: "close" });
      stage.send({ type: "resume" });
      stage.tap(actions);
    },
    start: (settings) => games.startWith({ ...run.settings, ...settings }),
    continueWith: async (other) =>
      games.continueWith(await games.identify(other, newOrigin("replay"))),
    pause: () => stage.send({ type: "pause" }),
    watch(other): void {
      const origin = withHelp(game.origin, role === "hint" ? "hints" : "replay");
      viewer.open({ ...game, run: other, origin });
    },
    say: (text) => notices.say(text),
    ask: (title, label) =>
      questions.ask({ title, field: { label, long: true }, options: [shell.word("ok")] }),
    pick: (title, options) => questions.ask({ title, options }),
    pickFile: () => pickFile(shell),
    download,
    busy: (title, work) => questions.busy(title, work),
    show: (screen) =>
      stage.send(screen === "help" ? { type: "open", dialog: screen } : { type: screen }),
  };
}

/** Whether the player is looking at a choice of level, and not at a game of it. */
function needsGame({ stage, games, data }: Shell): boolean {
  return !stage.inGame || stage.screen.peek().dialog === "levels" &&
      data.shelf?.chosen.id !== games.current.peek()?.place?.id;
}

/** An unfinished game of the chosen level goes on, since a new one would put it aside. */
async function enterChosen({ data, games, autosave }: Shell): Promise<void> {
  autosave.flush();
  const kept = data.unfinished.ofLevel(data.shelf?.chosen.id);
  if (kept) await games.continueUnfinished(kept);
  else games.start();
}

/** Whether a command may be used on the game on screen. The pause menu can always restart and save. */
export function canPerform({ cabinet, stage }: Shell, command: Command<AnySettings>): boolean {
  return isEnabled(command, stage.run) || stage.screen.value.name === "paused" &&
      (command === commandFor(cabinet, "restart") || command === commandFor(cabinet, "save"));
}

/** Carries out a command on the game on screen, which may be the viewer's. With none, it starts one. */
export function perform(
  shell: Shell,
  command: Command<AnySettings>,
  file?: TextFile,
): Promise<void> {
  const { stage, viewer, games } = shell;
  return shell.attempt(async () => {
    if (stage.screen.peek().dialog === "editor" || shell.inRoom) return;
    if (needsGame(shell)) await enterChosen(shell);
    const watching = stage.screen.peek().name === "watching", { tickAmidTaps } = stage;
    if (!watching) stage.display.value!.catchUp();
    if (!canPerform(shell, command)) return;
    const game = (watching ? viewer.shown : games.current).peek()!;
    await command.perform({ ...contextFor(shell, command, game, tickAmidTaps), file });
    if (command.role === "resume") countInAfterResume(stage, games);
    // It may have changed how the game is shown, as a zoom does.
    stage.display.value!.draw();
  });
}
