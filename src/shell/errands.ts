// What the player can do with files and library items, beyond moving between screens.
import { messageOf } from "../core/describe.ts";
import type { AnySettings } from "../host/game.ts";
import { replay, resume } from "../host/simulate.ts";
import { titleOf } from "./cabinet.ts";
import { type Command, type CommandContext, isEnabled } from "./commands.ts";
import { FormDraft, GridDraft } from "./draft.ts";
import { download, pickFiles, readText } from "./files.ts";
import { importFiles } from "./importing.ts";
import type { Item } from "./library.ts";
import { linkTo } from "./link.ts";
import type { TextFile } from "./makers.ts";
import type { Session } from "./session.ts";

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
  const link = await linkTo(session.cabinet.game.name, wholeReplay(session));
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

export async function readAll(files: readonly File[], problems: string[]): Promise<TextFile[]> {
  const read = await Promise.all(
    files.map((file) => readText(file).catch((error) => void problems.push(messageOf(error)))),
  );
  return read.filter((file) => file !== undefined);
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
  session.prompts.say([...problems, ...messages].join("\n"));
  if (session.draft) return;
  if (runs.length === 1 || (sets.length > 0 && runs.length === 0)) {
    return openItem(session, runs[0] ?? sets[0]);
  }
  if (session.screen === "splash" || session.screen === "title") session.showTitle();
  if (items.length > 0) session.showDialog("library");
}

export async function pickAndOpen(session: Session): Promise<void> {
  const problems: string[] = [], files = await pickFiles();
  if (files.length > 0) await openFiles(session, await readAll(files, problems), problems);
}

export function editorFor(
  { cabinet }: Session,
  kind: string,
): GridDraft["editor"] | FormDraft["editor"] | undefined {
  return kind === "levels"
    ? cabinet.levels?.editor
    : cabinet.kinds?.find((each) => each.kind === kind)?.editor;
}

/** Opens the editor on an item, or on a new one. A built-in item is only a starting point. */
export async function edit(session: Session, kind: string, from?: Item): Promise<void> {
  const editor = editorFor(session, kind)!,
    known = session.cabinet.kinds?.find((each) => each.kind === kind);
  const label = known?.label ?? "Level",
    item = session.belongings.library.items.find(({ id }) => id === from?.id);
  session.draft = "palette" in editor
    ? new GridDraft(editor, kind, label, from ? await editor.read(from.text) : editor.blank, item)
    : new FormDraft(
      editor,
      kind,
      label,
      editor.read((from ?? session.belongings.chosenItem(known!)).text),
      item,
    );
  session.showTitle();
}

export async function saveDraft(session: Session): Promise<void> {
  const { prompts, belongings: { library } } = session,
    draft = session.draft!,
    [problem] = draft.problems;
  if (problem) throw new Error(problem.message);
  const name = draft.name.trim() ||
    (await prompts.ask({
      title: `Name the ${draft.label.toLowerCase()}`,
      field: { label: "Name" },
      options: ["Save"],
    }))?.trim();
  if (!name) return;
  draft.name = name;
  await library.load();
  const text = draft.write(),
    old = library.ofKind(draft.kind).find((item) => item.name === name && item.text !== text);
  const answer = old &&
    await prompts.ask({
      title: "That name is taken",
      text: `"${name}" is in the library already.`,
      options: ["Keep both", "Replace it"],
    });
  if (old && !answer) return;
  if (old && answer === "Replace it") await library.change(old, () => ({ text, time: Date.now() }));
  const item = await library.add(draft.kind, name, text);
  session.draft = undefined;
  await openItem(session, item);
}

export async function closeDraft(session: Session): Promise<void> {
  if (
    session.draft!.unsaved &&
    !await session.prompts.ask({
      title: "Not saved",
      text: "Leave without saving?",
      options: ["Discard"],
    })
  ) return;
  session.draft = undefined;
  session.showTitle();
}

function contextFor(session: Session): CommandContext<AnySettings> {
  const { prompts, run } = session;
  return {
    run,
    tap: (...actions) => session.mounted!.tap(...actions),
    start: (settings) => session.startWith({ ...run.settings, ...settings }),
    watch: (other) => session.watch(other),
    say: (text) => prompts.say(text),
    ask: (title, label) => prompts.ask({ title, field: { label, long: true }, options: ["OK"] }),
    pick: (title, options) => prompts.ask({ title, options }),
    pickFile: () => pickFiles(false).then(([file]) => file && readText(file)),
    download,
    busy: (title, work) => prompts.busy(title, work),
    show: (screen) => screen === "help" ? session.showDialog(screen) : session.showTitle(),
  };
}

export function perform(session: Session, command: Command<AnySettings>, file?: TextFile): void {
  session.attempt(() => {
    session.mounted!.catchUp();
    return isEnabled(command, session.run)
      ? command.perform({ ...contextFor(session), file })
      : undefined;
  });
}
