/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type ComponentChildren, type Context, createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { createWording, type Wording } from "../../cabinet/wording.ts";
import type { OnlineShell } from "../../online/online.ts";
import { actionsOfKey, type Handlers } from "../input/bindings.ts";
import { isFocusLoose, isStuck, moveFocus, sendToFocus, useActions } from "./focus.ts";
import { useMoreMark } from "./more_mark.ts";
import { Icon, PixelText } from "./pixels.tsx";
import { keyOf, runShortcut, type Shortcuts } from "./shortcuts.ts";

export interface View {
  readonly shell: OnlineShell;
}

/** The words of the cabinet or the lobby, for widgets that are given no shell. */
export const WordsContext: Context<Wording> = createContext(createWording());

export function sideways(move: (step: -1 | 1) => void): Handlers {
  return { left: () => move(-1), right: () => move(1) };
}

export function pressFocused(): void {
  (document.activeElement as HTMLElement).click();
}

interface PanelProps {
  readonly title: string;
  readonly kind?: string;
  /** What named actions do here, by key or gamepad. Without `back`, that is the Escape shortcut. */
  readonly actions?: Handlers;
  /** Keys of this panel alone. */
  readonly shortcuts?: Shortcuts;
  readonly children?: ComponentChildren;
}

/** A menu over the game. It takes the focus, and arrows, WASD or a gamepad move about it. */
export function Panel({ title, kind = "", actions, shortcuts = {}, children }: PanelProps): VNode {
  const veil = useRef<HTMLDivElement>(null), panel = useRef<HTMLDivElement>(null);
  // After every render, since the control that had the focus may have gone or been disabled.
  useLayoutEffect(() => {
    const self = panel.current!, active = document.activeElement!, root = self.closest(".q-shell")!;
    const isFree = isFocusLoose(self) || active === root ||
      (root.contains(active) && active.matches(".q-viewer *, .q-notice *"));
    if (!isFree || self.closest("[inert]")) return;
    const first = self.querySelector<HTMLElement>("[data-first]:not(:disabled)") ??
      self.querySelector<HTMLElement>("button:enabled");
    // A sticky row is always in view, but focusing it would scroll the panel to its end.
    (first ?? self).focus({ preventScroll: !!first && isStuck(first) });
  });
  useMoreMark(panel);
  useActions(veil, {
    up: () => moveFocus(panel.current!, 0, -1),
    down: () => moveFocus(panel.current!, 0, 1),
    ...sideways((step) => moveFocus(panel.current!, step, 0)),
    confirm: pressFocused,
    back: shortcuts.Escape,
    ...actions,
  });
  function onKeyDown(event: KeyboardEvent): void {
    runShortcut(event, shortcuts);
    // The browser itself presses the focused control on Enter and Space.
    const names = actionsOfKey(keyOf(event) ?? "", event.repeat).filter((name) =>
      name !== "confirm"
    );
    if (names.some(sendToFocus)) event.preventDefault();
  }
  return (
    <div class="q-veil" tabIndex={-1} onKeyDown={onKeyDown} ref={veil}>
      <div class={`q-panel ${kind}`} role="dialog" aria-label={title} tabIndex={-1} ref={panel}>
        <h2>
          <PixelText text={title} />
        </h2>
        {children}
      </div>
    </div>
  );
}

interface ButtonProps {
  readonly label: string;
  /** With an icon, the label is for screen readers and the tooltip. */
  readonly icon?: string;
  /** In ordinary text, for rows of many buttons. */
  readonly plain?: boolean;
  /** The key that also presses it. */
  readonly hint?: string;
  /** A line under the label. */
  readonly note?: string;
  /** Whether it has the focus when its panel opens. */
  readonly first?: boolean;
  readonly disabled?: boolean;
  /** Without this, it is disabled. */
  readonly onPress: (() => void) | undefined;
}

/** A button with one of these labels sounds as going back. */
const BACK_WORDS = ["back", "cancel", "close", "menu", "backToEditor", "exit"] as const;

export function Button(props: ButtonProps): VNode {
  const { label, icon, plain, hint, note, first, disabled, onPress } = props;
  const word = useContext(WordsContext);
  return (
    <button
      type="button"
      class={icon ? "q-icon" : plain ? "q-plain" : note ? "q-button q-noted" : "q-button"}
      aria-label={icon && label}
      aria-description={note}
      aria-keyshortcuts={hint}
      title={icon && (hint ? `${label} (${hint})` : label)}
      data-first={first || undefined}
      data-back={BACK_WORDS.some((name) => word(name) === label) || undefined}
      disabled={disabled || !onPress}
      onClick={onPress}
    >
      {icon ? <Icon name={icon} /> : plain ? label : <PixelText text={label} />}
      {note && <small aria-hidden="true">{note}</small>}
      {hint && !icon && <kbd aria-hidden="true">{hint}</kbd>}
    </button>
  );
}

interface SelectProps {
  readonly label: string;
  readonly options: readonly { readonly id: string; readonly name: string }[];
  readonly chosen: string;
  onPick(id: string): void;
}

/** A drop-down list in a menu. Left and right change it, since up and down leave it. */
export function Select({ label, options, chosen, onPick }: SelectProps): VNode {
  const select = useRef<HTMLSelectElement>(null);
  const pick = (index: number): void => void (index in options && onPick(options[index].id));
  useActions(select, sideways((step) => pick(options.findIndex(({ id }) => id === chosen) + step)));
  return (
    <select
      aria-label={label}
      value={chosen}
      ref={select}
      onChange={(event) => pick(event.currentTarget.selectedIndex)}
    >
      {options.map(({ id, name }) => <option key={id} value={id}>{name}</option>)}
    </select>
  );
}

export function Pager(
  { page, pages, turn }: { page: number; pages: number; turn(step: -1 | 1): void },
): VNode | null {
  const word = useContext(WordsContext);
  return pages < 2 ? null : (
    <div class="q-pager">
      <Button
        label={word("previousPage")}
        icon="left"
        disabled={page === 0}
        onPress={() => turn(-1)}
      />
      <span>{word("pageOf", { page: page + 1, pages })}</span>
      <Button
        label={word("nextPage")}
        icon="right"
        disabled={page === pages - 1}
        onPress={() => turn(1)}
      />
    </div>
  );
}
