// Opening, saving and closing the editor.
import { FormDraft, GridDraft } from "./draft.ts";
import { openItem } from "../files/file_actions.ts";
import type { Item } from "../storage/library.ts";
import type { Session } from "../state/shell.ts";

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
  session.draft.openedFrom = session.dialog;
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

export async function mayDiscard({ draft, prompts }: Session): Promise<boolean> {
  return !draft?.unsaved ||
    !!await prompts.ask({
      title: "Not saved",
      text: "Leave without saving?",
      options: ["Discard"],
    });
}

export async function closeDraft(session: Session): Promise<void> {
  if (!await mayDiscard(session)) return;
  const { openedFrom } = session.draft!;
  session.draft = undefined;
  session.showTitle();
  session.showDialog(openedFrom);
}
