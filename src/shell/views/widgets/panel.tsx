/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, PixelText } from "./pixels.tsx";
import type { EditingShell } from "../../editor/editor_state.ts";

export interface View {
  readonly shell: EditingShell;
}

/** What a key does, by its `code`, or by `Ctrl+` and its code. */
export type Shortcuts = Readonly<Record<string, (() => void) | undefined>>;

export function isTyping(event: Event): boolean {
  return !!(event.target as Element).closest?.(
    "input:not([type=range], [type=checkbox]), textarea",
  );
}

/** Runs the shortcut for a key, if there is one and the key is not meant for a field. */
export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): void {
  const shortcut = shortcuts[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.code];
  if (
    !shortcut || event.defaultPrevented || event.altKey ||
    (isTyping(event) && event.code !== "Escape")
  ) return;
  event.preventDefault();
  shortcut();
}

export function sideways(move: (step: -1 | 1) => void): Shortcuts {
  const left = (): void => move(-1), right = (): void => move(1);
  return { ArrowLeft: left, KeyA: left, ArrowRight: right, KeyD: right };
}

/** Moves the focus to the nearest control in a direction, and stays put at the end. */
function moveFocus(panel: HTMLElement, stepX: number, stepY: number): void {
  const controls = [
    ...panel.querySelectorAll<HTMLElement>(
      "button:enabled, a[href], select, summary, [role=slider]",
    ),
  ]
    .filter((control) => control.tabIndex >= 0);
  if (!controls.includes(document.activeElement as HTMLElement)) return controls[0]?.focus();
  const from = document.activeElement!.getBoundingClientRect();
  const costs = controls.map((control) => {
    const to = control.getBoundingClientRect();
    const across = (to.left + to.right - from.left - from.right) / 2,
      down = (to.top + to.bottom - from.top - from.bottom) / 2;
    const ahead = across * stepX + down * stepY, aside = Math.abs(across * stepY + down * stepX);
    const isBeyond = stepX
      ? ahead > from.width / 2 && aside < from.height / 2
      : ahead > from.height / 2;
    return isBeyond ? ahead * 4 + aside : Infinity;
  });
  const best = Math.min(...costs);
  if (best < Infinity) controls[costs.indexOf(best)].focus();
}

interface PanelProps {
  readonly title: string;
  readonly kind?: string;
  readonly shortcuts?: Shortcuts;
  readonly children?: ComponentChildren;
}

/** A menu over the game. It takes the focus, and arrows or WASD move about it. */
export function Panel({ title, kind = "", shortcuts, children }: PanelProps): VNode {
  const panel = useRef<HTMLDivElement>(null);
  // After every render, since the control that had the focus may have gone or been disabled.
  useLayoutEffect(() => {
    const self = panel.current!, active = document.activeElement!;
    const isFree = active.matches("body, :disabled, [inert] *, .q-viewer *") ||
      self.closest(".q-shell") === active;
    if (!isFree || self.closest("[inert]")) return;
    const first = self.querySelector<HTMLElement>("[data-first]:not(:disabled)") ??
      self.querySelector<HTMLElement>("button:enabled");
    // A row that sticks is in view already, but a browser would scroll to where it belongs.
    (first ?? self).focus({ preventScroll: !!first?.closest(".q-sticks") });
  });
  const up = (): void => moveFocus(panel.current!, 0, -1),
    down = (): void => moveFocus(panel.current!, 0, 1);
  const keys = {
    ArrowUp: up,
    KeyW: up,
    ArrowDown: down,
    KeyS: down,
    ...sideways((step) => moveFocus(panel.current!, step, 0)),
    ...shortcuts,
  };
  return (
    <div class="q-veil" tabIndex={-1} onKeyDown={(event) => runShortcut(event, keys)}>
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
  /** Whether it has the focus when its panel opens. */
  readonly first?: boolean;
  readonly disabled?: boolean;
  onPress(): void;
}

export function Button({ label, icon, plain, hint, first, disabled, onPress }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={icon ? "q-icon" : plain ? "q-plain" : "q-button"}
      aria-label={icon && label}
      aria-keyshortcuts={hint}
      title={icon && (hint ? `${label} (${hint})` : label)}
      data-first={first || undefined}
      disabled={disabled}
      onClick={onPress}
    >
      {icon ? <Icon name={icon} /> : plain ? label : <PixelText text={label} />}
      {hint && !icon && <kbd aria-hidden="true">{hint}</kbd>}
    </button>
  );
}

export function Pager(
  { page, pages, turn }: { page: number; pages: number; turn(step: -1 | 1): void },
): VNode | null {
  return pages < 2 ? null : (
    <div class="q-pager">
      <Button label="Previous page" icon="left" disabled={page === 0} onPress={() => turn(-1)} />
      <span>Page {page + 1} of {pages}</span>
      <Button
        label="Next page"
        icon="right"
        disabled={page === pages - 1}
        onPress={() => turn(1)}
      />
    </div>
  );
}

interface Notice {
  readonly text: string;
  readonly offer?: { readonly label: string; take(): void };
}

export function NoticeView({ notice, onDismiss }: { notice?: Notice; onDismiss(): void }): VNode {
  return (
    <div
      class="q-notice"
      role="alert"
      onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
    >
      {notice && (
        <div>
          <p>{notice.text}</p>
          {notice.offer && (
            <Button
              plain
              label={notice.offer.label}
              onPress={() => notice.offer!.take()}
            />
          )}
          <Button label="Dismiss" icon="close" onPress={onDismiss} />
        </div>
      )}
    </div>
  );
}
