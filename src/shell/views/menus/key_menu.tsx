/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { actionName, keyName } from "../../cabinet/control_names.ts";
import type { Rebound } from "../../storage/key_bindings.ts";
import { Button, Panel, type View } from "../widgets/panel.tsx";

/** One of an action's keys, or without `code` the place for another. */
interface Slot {
  readonly action: string;
  readonly code?: string;
}

export function KeyMenu({ shell }: View): VNode {
  const { word, cabinet, data: { keys } } = shell;
  const [waiting, setWaiting] = useState<Slot>(), [said, say] = useState("");
  const [undo, setUndo] = useState<() => void>();
  /** The key that was just taken. Its repeats and its release must not press the button again. */
  const taken = useRef("");
  const nameOf = (action: string): string => actionName(action, word, cabinet.game.actions[action]);
  const close = (): void => shell.stage.send({ type: "close" });

  function describe(result: Rebound, { action, code: old }: Slot, code: string): string {
    const values = { key: keyName(code), action: nameOf(action), old: keyName(old ?? "") };
    if (result.type === "command") {
      return word("keyOfCommand", { ...values, command: result.label });
    }
    if (!("others" in result)) {
      return word(result.type === "bound" ? "keyBound" : "keyReserved", values);
    }
    const other = result.others.map(nameOf).join(", ");
    if (result.type === "needed") return word("keyNeeded", { ...values, action: other });
    return word(old ? "keySwapped" : "keyMoved", { ...values, other });
  }

  function stopWaiting(): void {
    setWaiting(undefined);
    say("");
  }

  function onKeyDown(event: KeyboardEvent, slot: Slot): void {
    const { code, repeat } = event, isWaiting = waiting !== undefined;
    const removes = !isWaiting && slot.code && (code === "Delete" || code === "Backspace");
    if (code === "Tab" || !(isWaiting || removes || (repeat && code === taken.current))) return;
    event.preventDefault();
    event.stopPropagation();
    if (repeat) return;
    taken.current = code;
    if (code === "Escape") return stopWaiting();
    setUndo(undefined);
    if (removes) {
      const values = { key: keyName(slot.code!), action: nameOf(slot.action) };
      return say(word(keys.unbind(slot.action, slot.code!) ? "keyRemoved" : "keyNeeded", values));
    }
    const result = keys.bind(slot.action, code, slot.code);
    say(describe(result, slot, code));
    if (result.type === "bound" || result.type === "moved") setWaiting(undefined);
  }

  function keyButton(slot: Slot, index: number): VNode {
    const { action, code } = slot, values = { action: nameOf(action), key: keyName(code ?? "") };
    const isWaiting = waiting?.action === action && waiting.code === code;
    return (
      <button
        // By place, so that the focus stays when the key is replaced.
        key={index}
        type="button"
        class="q-plain"
        aria-label={word(code ? "keyChange" : "keyAdd", values)}
        aria-pressed={isWaiting}
        onClick={(event) => {
          // Safari gives a button no focus on a click.
          event.currentTarget.focus();
          if (isWaiting) return stopWaiting();
          setWaiting(slot);
          say(word("keyPrompt", values));
        }}
        onBlur={() => isWaiting && stopWaiting()}
        onKeyDown={(event) => onKeyDown(event, slot)}
        onKeyUp={(event) => {
          if (event.code !== taken.current) return;
          event.preventDefault();
          taken.current = "";
        }}
      >
        {isWaiting ? "?" : code ? values.key : "+"}
      </button>
    );
  }

  function reset(): void {
    undo?.();
    const next = undo ? undefined : keys.reset();
    setUndo(() => next);
    say(next ? word("keysReset") : "");
  }

  return (
    <Panel title={word("keys")} kind="q-keys" actions={{ back: waiting ? stopWaiting : close }}>
      <ul>
        {keys.actions.map((action) => (
          <li key={action}>
            <span>{nameOf(action)}</span>
            {[...keys.of(action), undefined].map((code, i) => keyButton({ action, code }, i))}
          </li>
        ))}
      </ul>
      <div class="q-sticks">
        <p class="q-small" role="status">{said || word("keysHelp")}</p>
        <div class="q-row">
          <Button
            label={word(undo ? "undo" : "resetKeys")}
            onPress={undo || keys.changed ? reset : undefined}
          />
          <Button label={word("back")} onPress={close} />
        </div>
      </div>
    </Panel>
  );
}
