// What the player can do with files and library items, beyond moving between screens.
import { replay, resume } from "../../host/simulate.ts";
import { titleOf } from "../cabinet/cabinet.ts";
import { download, pickFiles, readAll } from "./browser_files.ts";
import { importFiles } from "./importing.ts";
import type { Item } from "../storage/library.ts";
import { linkTo } from "./link.ts";
import type { TextFile } from "../cabinet/editor_types.ts";
import { perform } from "./perform.ts";
import type { Session } from "../state/shell.ts";

/** Local time, as 2024-03-09 18:02. */
export function formatTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

export function watchText(session: Session, text: string, fileName?: string): void {
  session.watch(replay(session.cabinet.game, text, { tick: 0, fileName }));
}

export function continueText(session: Session, text: string, fileName?: string): void {
  const { game } = session.cabinet;
  try {
    session.continueRun(resume(game, text, { fileName }));
  } catch {
    // The snapshot may name a sprite or a value that the game no longer has; the inputs need neither.
    session.continueRun(replay(game, text, { fileName }));
  }
}

/** The whole of the run on screen, wherever the viewer is in it. */
function wholeReplay({ run, screen }: Session): string {
  return screen === "watching" && run.tick < run.length
    ? run.write({ upTo: run.length })
    : run.record();
}

export function downloadReplay(session: Session): void {
  download({ name: `${session.cabinet.game.name}.replay`, text: wholeReplay(session) });
}

export async function copyLink(session: Session): Promise<void> {
  const link = await linkTo(location.href, session.cabinet.game.name, wholeReplay(session));
  try {
    await navigator.clipboard.writeText(link);
    session.prompts.say("The link is copied.");
  } catch {
    await session.prompts.ask({
      title: "Copy the link",
      field: { label: "Link", value: link, long: true },
      options: [],
    });
  }
}

/** Asks for a name, and puts the run on screen in the library. */
export async function keepRun(session: Session, kind: "save" | "replay"): Promise<void> {
  const { run, belongings, prompts } = session,
    text = kind === "save" ? run.save() : wholeReplay(session);
  const value = `${belongings.describe(run) || titleOf(session.cabinet)} ${formatTime(Date.now())}`;
  const name = await prompts.ask({
    title: kind === "save" ? "Save game" : "Save replay",
    field: { label: "Name", value },
    options: ["Save"],
  });
  if (name === undefined) return;
  const before = prompts.notice,
    item = await belongings.library.add(kind, name.trim() || value, text);
  if (prompts.notice === before) prompts.say(`"${item.name}" is in the library.`);
}

export async function openItem(session: Session, item: Item): Promise<void> {
  if (item.kind === "replay") return watchText(session, item.text, item.name);
  if (item.kind === "save") return continueText(session, item.text, item.name);
  if (item.kind === "levels") await session.belongings.shelf!.choose(item.id);
  else session.choose(item.kind, item.id);
  session.showTitle();
  if (item.kind === "levels") session.showDialog("levels");
}

export function exportItem({ cabinet }: Session, { kind, name, text, fileName }: Item): void {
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
  session: Session,
  files: readonly TextFile[],
  problems: readonly string[] = [],
): Promise<void> {
  const command = session.atPlay && files.length === 1 &&
    session.cabinet.commands?.find((each) => each.accepts?.(files[0]));
  if (command) return perform(session, command, files[0]);
  const { items, messages } = await importFiles(session.belongings, files);
  const sets = items.filter(({ kind }) => kind === "levels"),
    runs = items.filter(({ kind }) => kind === "replay" || kind === "save");
  const waiting = session.draft
    ? items.map(({ name }) => `"${name}" is in the library.`).slice(0, 3)
    : [];
  session.prompts.say([...problems, ...messages, ...waiting].join("\n"));
  if (session.draft) return;
  if (runs.length === 1 || (sets.length > 0 && runs.length === 0)) {
    return openItem(session, runs[0] ?? sets[0]);
  }
  if (session.screen === "splash" || (session.screen === "title" && !session.dialog)) {
    session.showTitle();
  }
  if (items.length > 0) session.showDialog("library");
}

export async function pickAndOpen(session: Session): Promise<void> {
  const problems: string[] = [], files = await pickFiles();
  if (files.length > 0) await openFiles(session, await readAll(files, problems), problems);
}
