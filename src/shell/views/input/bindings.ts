import type { PadButton } from "../../../host/input/actions.ts";
import type { Cabinet } from "../../cabinet/cabinet.ts";
import { commandFor } from "../../cabinet/commands.ts";
import { keyName } from "../../cabinet/control_names.ts";

export type ShellButton = PadButton | "select" | "start";

interface Binding {
  /** By place, as all keys are: on AZERTY the key marked Z is KeyW, which walks and never undoes. */
  readonly keys?: readonly string[];
  readonly pad?: readonly ShellButton[];
  /** Whether a held key does it again and again. */
  readonly repeats?: boolean;
}

const TABLE = {
  pause: { keys: ["KeyP", "Space"], pad: ["start"] },
  resume: { keys: ["KeyP"], pad: ["start", "select"] },
  menu: { keys: ["Escape"], pad: ["start", "select"] },
  restart: { keys: ["KeyR"] },
  save: {},
  leave: { keys: ["KeyB", "KeyQ"] },
  rewind: { keys: ["Backspace"], pad: ["leftBumper"], repeats: true },
  undo: { keys: ["KeyZ", "KeyU", "Backspace", "Ctrl+KeyZ"], pad: ["leftBumper"], repeats: true },
  redo: { keys: ["KeyY", "Ctrl+KeyY"], pad: ["rightBumper"], repeats: true },
  nextLevel: { keys: ["PageDown", "BracketRight"] },
  previousLevel: { keys: ["PageUp", "BracketLeft"] },
  mute: { keys: ["KeyM"] },
  takeOver: { keys: ["KeyT"], pad: ["north"] },
  toStart: { keys: ["Home"] },
  toEnd: { keys: ["End"] },
  back: { keys: ["Escape"], pad: ["east"] },
  confirm: { keys: ["Enter", "Space"], pad: ["south"] },
  up: { keys: ["ArrowUp", "KeyW"], pad: ["up"], repeats: true },
  down: { keys: ["ArrowDown", "KeyS"], pad: ["down"], repeats: true },
  left: { keys: ["ArrowLeft", "KeyA"], pad: ["left"], repeats: true },
  right: { keys: ["ArrowRight", "KeyD"], pad: ["right"], repeats: true },
} satisfies Record<string, Binding>;

export type ActionName = keyof typeof TABLE;

/** What some actions do here and now. One that is absent is not on offer. */
export type Handlers = { readonly [Name in ActionName]?: () => void };

/** The shell's actions. Of two that share a control, the first that is on offer has it. */
export const BINDINGS: Readonly<Record<ActionName, Binding>> = TABLE;

const NAMES = Object.keys(BINDINGS) as ActionName[];

export function actionsOfKey(key: string, repeating = false): ActionName[] {
  return NAMES.filter((name) =>
    BINDINGS[name].keys?.includes(key) && (!repeating || BINDINGS[name].repeats)
  );
}

export function actionsOfButton(button: ShellButton): ActionName[] {
  return NAMES.filter((name) => BINDINGS[name].pad?.includes(button));
}

/** Whether the game, or one of its commands, has a use for a key. */
export function usesKey({ game, commands = [] }: Cabinet, key: string): boolean {
  return Object.values(game.actions).some(({ keys }) => keys?.includes(key)) ||
    commands.some((command) => command.key === key);
}

/** Whether the game has a use for a button: on the gamepad of this number, if one is given. */
export function usesButton({ game }: Cabinet, button: ShellButton, number?: number): boolean {
  return Object.values(game.actions).some(({ pad, player, gamepad = player }) =>
    pad?.includes(button as PadButton) && (!gamepad || !number || gamepad === number)
  );
}

/** The name of the key that does an action in this cabinet, if one is left for it. */
export function keyHint(cabinet: Cabinet, action: ActionName): string | undefined {
  const own = (action === "pause" || action === "restart" || action === "save") &&
    commandFor(cabinet, action);
  const key = own ? own.key : BINDINGS[action].keys?.find((each) => !usesKey(cabinet, each));
  return key && keyName(key);
}
