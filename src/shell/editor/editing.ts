// Opening, saving and closing the editor.
import { batch } from "@preact/signals";
import type { AnySettings } from "../../host/game.ts";
import type { Level } from "../cabinet/levels.ts";
import { FormDraft, GridDraft } from "./draft.ts";
import { editorFor, whereKept } from "../files/item_actions.ts";
import { openItem } from "../files/open_files.ts";
import { freeName, type Item } from "../storage/library.ts";
import type { EditingShell } from "./editor_state.ts";

/** Opens the editor on an item, or on a new one. A built-in item is only a starting point. */
export async function edit(shell: EditingShell, kind: string, from?: Item): Promise<void> {
  const editor = editorFor(shell.cabinet, kind);
  if (!editor) return;
  const known = shell.cabinet.kinds?.find((each) => each.kind === kind);
  const label = known?.label ?? shell.word("level"),
    item = shell.data.library.find(from?.id ?? "");
  shell.editor.draft.value = "palette" in editor
    ? new GridDraft(editor, kind, label, from ? await editor.read(from.text) : editor.blank, item)
    : new FormDraft(
      editor,
      kind,
      label,
      editor.read((from ?? shell.data.choices.chosenItem(known!)).text),
      item,
    );
  startEditing(shell);
}

export function canEditCopies({ cabinet }: EditingShell): boolean {
  return cabinet.library !== false && !!cabinet.levels?.editor?.gridOf;
}

/** Opens the editor on a new level that starts as this one is. */
export function editCopy(shell: EditingShell, { title, settings }: Level<AnySettings>): void {
  const { cabinet, word, data: { library } } = shell, editor = cabinet.levels!.editor!;
  const draft = new GridDraft(editor, "levels", word("level"), editor.gridOf!(settings));
  draft.name = freeName(word("editorCopyName", { title }), (name) => library.named("levels", name));
  shell.editor.draft.value = draft;
  startEditing(shell);
}

/** Where a draft goes: in place of an item, or under a name that is free. */
interface Target {
  readonly name: string;
  readonly replaces?: Item;
}

/** It asks only before replacing another of the player's own. `undefined` if they cancel. */
async function targetOf(
  shell: EditingShell,
  draft: GridDraft | FormDraft,
): Promise<Target | undefined> {
  const { questions, word, data: { library } } = shell, { kind, item } = draft;
  const wanted = draft.name.trim() || (await questions.ask({
    title: word("editorAskName", { kind: draft.label.toLowerCase() }),
    field: { label: word("name") },
    options: [word("save")],
  }))?.trim();
  if (!wanted) return undefined;
  draft.name = wanted;
  await library.load();
  const holder = library.named(kind, wanted);
  if (!holder || holder.text === draft.write()) return { name: wanted };
  const beside = { name: freeName(wanted, (name) => library.named(kind, name)) };
  // If its text is not what the draft began with, another tab has edited it meanwhile.
  if (holder.id === item?.id) {
    return holder.text === item.text ? { name: wanted, replaces: holder } : beside;
  }
  // An imported file and a built-in item are never replaced.
  if (holder.fileName || !library.find(holder.id)) return beside;
  const answer = await questions.ask({
    title: word("editorTakenTitle"),
    text: word("editorTakenText", { name: wanted }),
    options: [word("editorKeepBoth"), word("editorReplace")],
  });
  if (!answer) return undefined;
  return answer === word("editorReplace") ? { name: wanted, replaces: holder } : beside;
}

async function store(
  shell: EditingShell,
  draft: GridDraft | FormDraft,
  { name, replaces }: Target,
): Promise<void> {
  const { notices, word, data: { library } } = shell, wanted = draft.name;
  draft.name = name;
  const text = draft.write();
  const item =
    await (replaces ? library.replace(replaces, text) : library.add(draft.kind, name, text));
  stopEditing(shell);
  await openItem(shell, item);
  const beside = item.name === wanted ? "" : ` ${word("editorKeptBoth", { name: wanted })}`;
  notices.say(whereKept(shell, item) + beside);
  if (item.id !== replaces?.id) return;
  notices.offerUndo({
    text: word("itemReplaced", { name }),
    about: "game",
    undo: async () => notices.say(whereKept(shell, await library.replace(item, replaces.text))),
  });
}

export async function saveDraft(shell: EditingShell): Promise<void> {
  const draft = shell.editor.draft.value;
  if (!draft || draft.saving) return;
  const [problem] = draft.problems;
  if (problem) throw new Error(problem.message);
  draft.saving = true;
  try {
    const target = await targetOf(shell, draft);
    if (target) await store(shell, draft, target);
  } finally {
    draft.saving = false;
  }
}

export async function mayDiscard({ editor, questions, word }: EditingShell): Promise<boolean> {
  return !editor.draft.value?.unsaved ||
    !!await questions.ask({
      title: word("editorUnsavedTitle"),
      text: word("editorUnsavedText"),
      options: [word("editorDiscard")],
    });
}

export async function closeDraft(shell: EditingShell): Promise<void> {
  if (!await mayDiscard(shell)) return;
  const { stage, games, editor: { leftGame } } = shell;
  batch(() => {
    stopEditing(shell);
    if (!leftGame) return;
    const { dialog } = stage.screen.peek();
    games.returnTo(leftGame);
    if (dialog && dialog !== "editor") stage.send({ type: "open", dialog });
  });
}

function startEditing({ stage, games, editor }: EditingShell): void {
  const { name, editing } = stage.screen.peek();
  if (!editing) {
    const isOwnGame = name === "playing" || name === "paused" || name === "results";
    editor.leftGame = isOwnGame ? games.current.peek() : undefined;
  }
  stage.send({ type: "edit" });
}

function stopEditing({ stage, editor }: EditingShell): void {
  stage.send({ type: "stopEditing" });
  editor.draft.value = editor.leftGame = undefined;
}
