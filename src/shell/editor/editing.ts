// Opening, saving and closing the editor.
import { FormDraft, GridDraft } from "./draft.ts";
import { openItem } from "../files/file_actions.ts";
import type { Item } from "../storage/library.ts";
import type { EditingShell } from "./editor_state.ts";

export function editorFor(
  { cabinet }: EditingShell,
  kind: string,
): GridDraft["editor"] | FormDraft["editor"] | undefined {
  return kind === "levels"
    ? cabinet.levels?.editor
    : cabinet.kinds?.find((each) => each.kind === kind)?.editor;
}

/** Opens the editor on an item, or on a new one. A built-in item is only a starting point. */
export async function edit(shell: EditingShell, kind: string, from?: Item): Promise<void> {
  const editor = editorFor(shell, kind)!,
    known = shell.cabinet.kinds?.find((each) => each.kind === kind);
  const label = known?.label ?? "Level",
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
  shell.stage.send({ type: "edit" });
}

export async function saveDraft(shell: EditingShell): Promise<void> {
  const { questions, data: { library } } = shell,
    draft = shell.editor.draft.value!,
    [problem] = draft.problems;
  if (problem) throw new Error(problem.message);
  const name = draft.name.trim() ||
    (await questions.ask({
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
    await questions.ask({
      title: "That name is taken",
      text: `"${name}" is in the library already.`,
      options: ["Keep both", "Replace it"],
    });
  if (old && !answer) return;
  if (old && answer === "Replace it") await library.change(old, () => ({ text, time: Date.now() }));
  const item = await library.add(draft.kind, name, text);
  stopEditing(shell);
  await openItem(shell, item);
}

export async function mayDiscard({ editor, questions }: EditingShell): Promise<boolean> {
  return !editor.draft.value?.unsaved ||
    !!await questions.ask({
      title: "Not saved",
      text: "Leave without saving?",
      options: ["Discard"],
    });
}

export async function closeDraft(shell: EditingShell): Promise<void> {
  if (await mayDiscard(shell)) stopEditing(shell);
}

function stopEditing({ stage, editor }: EditingShell): void {
  stage.send({ type: "stopEditing" });
  editor.draft.value = undefined;
}
