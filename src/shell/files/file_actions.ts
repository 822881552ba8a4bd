// What the player can do with files and library items, beyond moving between screens.
import { replay, resume } from "../../host/simulate.ts";
import { titleOf } from "../cabinet/cabinet.ts";
import { download, pickFiles, readAll } from "./browser_files.ts";
import { importFiles } from "./importing.ts";
import type { Item } from "../storage/library.ts";
import { linkTo } from "./link.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { perform } from "./perform.ts";
import type { Shell } from "../state/shell.ts";
import { newOrigin, type Origin } from "../cabinet/origin.ts";
import type { GameInPlay } from "../state/game_in_play.ts";

/** Local time, as 2024-03-09 18:02. */
export function formatTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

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

/** The game on the canvas: the viewer's, or else the player's own. */
export function gameOnScreen({ stage, viewer, games }: Shell): GameInPlay {
  return (stage.screen.value.name === "watching" ? viewer.shown : games.current).value!;
}

/** The whole of the run on screen, wherever the viewer is in it. */
function wholeReplay({ stage: { run, screen } }: Shell): string {
  return screen.value.name === "watching" && run.tick < run.length
    ? run.write({ upTo: run.length })
    : run.record();
}

export async function downloadLibrary({ storage }: Shell): Promise<void> {
  download(await (await import("../storage/library_file.ts")).exportLibrary(storage));
}

export function downloadReplay(shell: Shell): void {
  download({ name: `${shell.cabinet.game.name}.replay`, text: wholeReplay(shell) });
}

export async function copyLink(shell: Shell): Promise<void> {
  const link = await linkTo(location.href, shell.cabinet.game.name, wholeReplay(shell));
  try {
    await navigator.clipboard.writeText(link);
    shell.notices.say("The link is copied.");
  } catch {
    await shell.questions.ask({
      title: "Copy the link",
      field: { label: "Link", value: link, long: true },
      options: [],
    });
  }
}

/** Asks for a name, and puts the run on screen in the library. */
export async function keepRun(shell: Shell, kind: "save" | "replay"): Promise<void> {
  const { data: { library }, questions, notices } = shell,
    { run, detail, origin } = gameOnScreen(shell);
  const text = kind === "save" ? run.save() : wholeReplay(shell);
  const value = `${detail || titleOf(shell.cabinet)} ${formatTime(Date.now())}`;
  const name = await questions.ask({
    title: kind === "save" ? "Save game" : "Save replay",
    field: { label: "Name", value },
    options: ["Save"],
  });
  if (name === undefined) return;
  const item = await library.add(kind, name.trim() || value, text, { origin });
  if (library.isStored(item)) notices.say(`"${item.name}" is in the library.`);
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

export function exportItem({ cabinet }: Shell, { kind, name, text, fileName }: Item): void {
  const own = cabinet.kinds?.find((each) => each.kind === kind)?.fileName(name);
  // Downloads are UTF-8. A byte order mark says so, whatever an XML declaration may claim.
  const mark = text.startsWith("<?xml") ? "\ufeff" : "";
  download({
    name: own ?? fileName ?? `${name}.${kind === "levels" ? "txt" : kind}`,
    text: mark + text,
  });
}

/** Imports files, and then shows what came: the one thing itself, or else the library. */
export async function openFiles(
  shell: Shell,
  files: readonly TextFile[],
  problems: readonly string[] = [],
): Promise<void> {
  const command = shell.atPlay && files.length === 1 &&
    shell.cabinet.commands?.find((each) => each.accepts?.(files[0]));
  if (command) return perform(shell, command, files[0]);
  const { items, messages } = await importFiles(shell.data, files);
  const sets = items.filter(({ kind }) => kind === "levels"),
    runs = items.filter(({ kind }) => kind === "replay" || kind === "save");
  const { editing } = shell.stage.screen.value;
  const waiting = editing
    ? items.map(({ name }) => `"${name}" is in the library.`).slice(0, 3)
    : [];
  if (!editing && (runs.length === 1 || (sets.length > 0 && runs.length === 0))) {
    await openItem(shell, runs[0] ?? sets[0]);
  } else if (!editing && items.length > 0) shell.stage.send({ type: "open", dialog: "library" });
  shell.notices.say([...problems, ...messages, ...waiting].join("\n"));
}

export async function pickAndOpen(shell: Shell): Promise<void> {
  const problems: string[] = [], files = await pickFiles();
  if (files.length > 0) await openFiles(shell, await readAll(files, problems), problems);
}
