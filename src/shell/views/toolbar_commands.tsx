/** @jsxRuntime automatic */
/** @jsxImportSource preact */
// A cabinet's commands in the toolbar: icons while there is room, and a menu of the rest.
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { AnySettings } from "../../host/game.ts";
import { type Command, commandsAt, isEnabled } from "../cabinet/commands.ts";
import { keyName } from "../cabinet/control_names.ts";
import { perform } from "../files/perform.ts";
import { canTravel } from "../state/screen.ts";
import { actionsOf, pauseForAbsence } from "./input/actions.ts";
import { keyHint } from "./input/bindings.ts";
import { type MenuItem, OverflowMenu } from "./widgets/overflow_menu.tsx";
import { Button, type View } from "./widgets/panel.tsx";

/** How many buttons fit in the toolbar, beside its other buttons. */
function useCapacity(toolbar: RefObject<HTMLElement | null>, shell: View["shell"]): number {
  const [capacity, setCapacity] = useState(Infinity);
  useLayoutEffect(() => {
    // A child's effect runs before its parent's element is handed over, and the first report after.
    const observer = new ResizeObserver(() => {
      const bar = toolbar.current!, { columnGap, paddingLeft } = getComputedStyle(bar);
      const gap = parseFloat(columnGap), width = bar.querySelector("button")!.offsetWidth;
      const others = bar.querySelectorAll("button:not(.q-own-buttons *)").length;
      const inside = bar.clientWidth - 2 * parseFloat(paddingLeft);
      setCapacity(Math.floor(inside / (width + gap)) - others);
    });
    let watching = true;
    queueMicrotask(() => watching && observer.observe(toolbar.current!));
    return () => (watching = false, observer.disconnect());
  }, [shell.stage.inGame, !shell.stage.screen.value.editing]);
  return capacity;
}

/** The sound button comes last, and is the first to move into the menu on a narrow screen. */
export function ToolbarCommands(
  { shell, toolbar }: View & { toolbar: RefObject<HTMLElement | null> },
): VNode {
  const { bound: cabinet, stage, word } = shell, muted = shell.muted.value;
  const capacity = useCapacity(toolbar, shell);
  const usable = canTravel(stage.screen.value) && !shell.questions.open;
  const itemOf = (command: Command<AnySettings>): MenuItem => ({
    label: command.label,
    icon: command.icon,
    hint: command.key && keyName(command.key),
    onPress: usable && isEnabled(command, stage.run) ? () => perform(shell, command) : undefined,
  });
  // It may be a command's `enabled` that has stopped the game.
  const hasCommands = stage.inGame && stage.screen.value.name !== "failed";
  const itemsAt = (place: "toolbar" | "menu"): MenuItem[] =>
    hasCommands ? commandsAt(cabinet, place, stage.run).map(itemOf) : [];
  const sound: MenuItem = {
    label: word(muted ? "unmute" : "mute"),
    icon: muted ? "muted" : "sound",
    hint: keyHint(shell.bound, "mute"),
    onPress: actionsOf(shell).mute,
  };
  const icons = [...itemsAt("toolbar"), sound], listed = itemsAt("menu");
  const allFit = listed.length === 0 && icons.length <= Math.max(1, capacity);
  const shown = allFit ? icons : icons.slice(0, Math.max(0, capacity - 1));
  const rest = icons.slice(shown.length);
  return (
    <div class="q-own-buttons">
      {shown.map((item, i) => <Button key={i} {...item} />)}
      {!allFit && (
        <OverflowMenu
          label={word("moreCommands")}
          items={[...rest.slice(0, -1), ...listed, ...rest.slice(-1)]}
          onOpen={() => cabinet.game.turnBased || pauseForAbsence(shell)}
        />
      )}
    </div>
  );
}
