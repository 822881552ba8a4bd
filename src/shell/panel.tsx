/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, PixelText } from "./pixels.tsx";

/** What a key does, by its `code`. */
export type Shortcuts = Readonly<Record<string, (() => void) | undefined>>;

export function isTyping(event: Event): boolean {
  return !!(event.target as Element).closest?.(
    "input:not([type=range], [type=checkbox]), textarea, select",
  );
}

/** Runs the shortcut for a key, if there is one and the key is not meant for a field. */
export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!shortcuts[event.code] || (isTyping(event) && event.code !== "Escape")) return;
  event.preventDefault();
  shortcuts[event.code]!();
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
    const isFree = active.matches("body, :disabled") || self.closest(".q-shell") === active;
    if (!isFree) return;
    const first = self.querySelector<HTMLElement>("[data-first]:enabled") ??
      self.querySelector<HTMLElement>("button:enabled");
    (first ?? self).focus();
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
  /** The key that also presses it. */
  readonly hint?: string;
  /** Whether it has the focus when its panel opens. */
  readonly first?: boolean;
  readonly disabled?: boolean;
  onPress(): void;
}

export function Button({ label, icon, hint, first, disabled, onPress }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={icon ? "q-icon" : "q-button"}
      aria-label={label}
      aria-keyshortcuts={hint}
      title={icon && (hint ? `${label} (${hint})` : label)}
      data-first={first || undefined}
      disabled={disabled}
      onClick={onPress}
    >
      {icon ? <Icon name={icon} /> : <PixelText text={label} />}
      {hint && !icon && <kbd>{hint}</kbd>}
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
