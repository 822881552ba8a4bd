import { type Signal, signal } from "@preact/signals";
import type { GameInPlay } from "../state/game_in_play.ts";
import type { Shell } from "../state/shell.ts";
import type { FormDraft, GridDraft } from "./draft.ts";

/** What is being edited. It outlives the editor's panel, so a test-play comes back to it. */
export class EditorState {
  readonly draft: Signal<GridDraft | FormDraft | undefined> = signal();
  /** The game that was on screen when the editor opened. It comes back if the editor is closed. */
  leftGame: GameInPlay | undefined;
}

/** A shell with its editor, as the views have it. */
export type EditingShell = Shell & { readonly editor: EditorState };
