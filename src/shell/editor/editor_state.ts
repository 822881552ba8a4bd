import { type Signal, signal } from "@preact/signals";
import type { Shell } from "../state/shell.ts";
import type { FormDraft, GridDraft } from "./draft.ts";

/** What is being edited. It outlives the editor's panel, so a test-play comes back to it. */
export class EditorState {
  readonly draft: Signal<GridDraft | FormDraft | undefined> = signal();
}

/** A shell with its editor, as the views have it. */
export type EditingShell = Shell & { readonly editor: EditorState };
