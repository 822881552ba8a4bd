/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { actionsOfKey, type Handlers } from "../input/bindings.ts";
import { useActions } from "./focus.ts";
import { pressFocused } from "./panel.tsx";
import { Icon } from "./pixels.tsx";
import { keyOf } from "./shortcuts.ts";

export interface MenuItem {
  readonly label: string;
  readonly icon?: string;
  /** The key that also does it. */
  readonly hint?: string;
  /** Without this, it is disabled. */
  readonly onPress: (() => void) | undefined;
}

interface Props {
  readonly label: string;
  readonly items: readonly MenuItem[];
}

/** Keys that a reader or a shortcut begins with, which leave the menu open. */
const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "Insert"];

/** A disabled item can still have the focus, so that a screen reader tells of it. */
function Menu({ label, items, close }: Props & { close(): void }): VNode {
  const menu = useRef<HTMLDivElement>(null);
  const buttons = (): HTMLElement[] => [...menu.current!.querySelectorAll("button")];
  const focusAt = (index: number): void => buttons().at(index % items.length)!.focus();
  const move = (step: number): void =>
    focusAt(buttons().indexOf(document.activeElement as HTMLElement) + step);
  const actions: Handlers = {
    up: () => move(-1),
    down: () => move(1),
    left: () => {},
    right: () => {},
    toStart: () => focusAt(0),
    toEnd: () => focusAt(-1),
    confirm: pressFocused,
    back: close,
  };
  useActions(menu, actions);
  useLayoutEffect(() => focusAt(Math.max(0, items.findIndex(({ onPress }) => onPress))), []);
  // Any other key closes the menu and goes on to the game, so that the keys on show work.
  function onKeyDown(event: KeyboardEvent): void {
    const action = actionsOfKey(keyOf(event) ?? "").map((name) => actions[name]).find(Boolean);
    if (!action) return void (MODIFIERS.includes(event.key) || close());
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  return (
    <div class="q-overflow" role="menu" aria-label={label} onKeyDown={onKeyDown} ref={menu}>
      {items.map(({ label, icon, hint, onPress }, i) => (
        <button
          key={i}
          type="button"
          role="menuitem"
          tabIndex={-1}
          aria-disabled={!onPress}
          aria-keyshortcuts={hint}
          onClick={onPress && (() => (close(), onPress()))}
        >
          <span>{icon && <Icon name={icon} />}</span>
          {label}
          {hint && <kbd aria-hidden="true">{hint}</kbd>}
        </button>
      ))}
    </div>
  );
}

/** A button that opens a list of things to do. Closing gives the focus back to where it was. */
export function OverflowMenu({ label, items, onOpen }: Props & { onOpen(): void }): VNode {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null), before = useRef<HTMLElement | null>(null);
  function open(): void {
    before.current = document.activeElement as HTMLElement;
    onOpen();
    setOpen(true);
  }
  function close(): void {
    const back = before.current!.isConnected ? before.current : button.current!.closest(".q-shell");
    (back as HTMLElement).focus({ preventScroll: true });
    setOpen(false);
  }
  return (
    <>
      <button
        type="button"
        class="q-icon"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        title={label}
        onClick={isOpen ? close : open}
        ref={button}
      >
        <Icon name="more" />
      </button>
      {/* It takes the press that closes the menu, which would otherwise reach the game. */}
      {isOpen && <div class="q-outside" onClick={close} />}
      {isOpen && <Menu label={label} items={items} close={close} />}
    </>
  );
}
