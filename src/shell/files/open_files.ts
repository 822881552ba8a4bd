// Opening things in the game on screen: library items, replays, and files that the player brings.
import { messageOf } from "../../core/describe.ts";
import type { AnySettings } from "../../host/game.ts";
import { replay, resume } from "../../host/simulate.ts";
import { isReplay } from "../../time/format/read_replay.ts";
import { type Command, isEnabled } from "../cabinet/commands.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { newOrigin, type Origin } from "../cabinet/origin.ts";
import type { Shell } from "../state/shell.ts";
import type { Item } from "../storage/library.ts";
import { isLibraryFile } from "../storage/library_format.ts";
import { claims, importFiles } from "./importing.ts";
import { LIBRARY_START, libraryPlace } from "./library_place.ts";
import { perform } from "./perform.ts";

const MAX_MESSAGES = 12;

/** Opens the viewer on a replay. One with no `origin` is somebody else's. */
export async function watchText(
  shell: Shell,
  text: string,
  fileName?: string,
  origin: Origin = newOrigin("replay"),
): Promise<void> {
  const run = replay(shell.cabinet.game, text, { tick: 0, fileName });
  shell.viewer.open(await shell.games.identify(run, origin));
}

export async function openItem(shell: Shell, item: Item): Promise<void> {
  const { cabinet, data, games, stage } = shell, { kind, id, name, text, origin } = item;
  if (kind === "replay") return watchText(shell, text, name, origin);
  if (kind === "save") {
    const run = resume(cabinet.game, text, { fileName: name });
    return games.continueWith(await games.identify(run, origin ?? newOrigin()));
  }
  if (kind === "levels") await data.shelf!.choose(id);
  else await data.choices.choose(kind, id);
  stage.send({ type: "title" });
  if (kind === "levels") stage.send({ type: "open", dialog: "levels" });
}

/** The command that a file sets off. Away from play, one that can be imported is imported instead. */
async function commandTaking(
  shell: Shell,
  file: TextFile,
): Promise<Command<AnySettings> | undefined> {
  const { cabinet, stage, questions, atPlay } = shell, { editing } = stage.screen.peek();
  const command = cabinet.commands?.find((each) => each.accepts?.(file));
  if (!command || questions.open || (editing && !atPlay)) return undefined;
  if (cabinet.library === false || (atPlay && isEnabled(command, stage.run))) return command;
  const imports = isReplay(file.text) || isLibraryFile(file) ||
    await claims(cabinet, file).catch(() => false);
  return imports ? undefined : command;
}

/** A command works on the player's game, so this puts on screen the one that they are looking at. */
async function bringGameForward({ stage, viewer, games, autosave, data }: Shell): Promise<void> {
  const shown = stage.screen.peek().name === "watching" ? viewer.shown.peek() : undefined;
  viewer.close();
  stage.send({ type: "close" });
  const isOwn = !shown || shown.place?.id === games.current.peek()?.place?.id;
  if (stage.inGame && stage.screen.peek().name !== "failed" && isOwn) return;
  const place = shown ? shown.place : data.shelf?.chosen;
  autosave.flush();
  const kept = data.unfinished.all.peek().find(({ level }) => level === place?.id);
  if (kept) await games.continueUnfinished(kept);
  else if (shown) games.startWith(shown.run.settings, place);
  else games.start(place);
}

/** Imports files, and then shows what came: the one thing itself, or else the library. */
async function importAndShow(
  shell: Shell,
  files: readonly TextFile[],
  said: string[],
): Promise<void> {
  const { items, messages } = await importFiles(shell.data, files);
  said.push(...messages);
  if (shell.stage.screen.peek().editing || items.length === 0) return;
  const sets = items.filter(({ kind }) => kind === "levels");
  const runs = items.filter(({ kind }) => kind === "replay" || kind === "save");
  libraryPlace(shell).value = LIBRARY_START;
  if (runs.length === 1 || (sets.length > 0 && runs.length === 0)) {
    await openItem(shell, runs[0] ?? sets[0]);
  } else shell.stage.send({ type: "open", dialog: "library" });
}

/** `problems` are those of other files that came with these. */
export async function openFiles(
  shell: Shell,
  files: readonly TextFile[],
  problems: readonly string[] = [],
): Promise<void> {
  const { cabinet, stage, notices, word } = shell, said = [...problems];
  if (shell.inRoom) return notices.say([...said, word("onlineNoFiles")].join("\n"));
  const only = files.length === 1 ? files[0] : undefined;
  const command = only && await commandTaking(shell, only);
  try {
    if (command) {
      await bringGameForward(shell);
      if (isEnabled(command, stage.run)) perform(shell, command, only);
      else said.push(word("fileNotNow", { name: only.name, command: command.label }));
    } else if (only && cabinet.library === false && isReplay(only.text)) {
      await watchText(shell, only.text, only.name);
    } else await importAndShow(shell, files, said);
  } catch (error) {
    said.push(messageOf(error));
  }
  const count = said.length - MAX_MESSAGES;
  // The last ones stay, since they say what was imported.
  if (count > 1) said.splice(MAX_MESSAGES / 2, count, word("importMoreMessages", { count }));
  if (said.length > 0) notices.say(said.join("\n"));
}
