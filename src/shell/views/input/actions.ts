// What the shell's named actions do on each screen. Keys, gamepads, the toolbar and menus all call these.
import { effect, untracked } from "@preact/signals";
import type { AnySettings } from "../../../host/game.ts";
import type { Run } from "../../../time/run.ts";
import { type Command, commandFor, commandsAt } from "../../cabinet/commands.ts";
import { keepRun } from "../../files/file_actions.ts";
import { canPerform, perform } from "../../files/perform.ts";
import { canTravel } from "../../state/screen.ts";
import type { Shell } from "../../state/shell.ts";
import { type Handlers, keyHint, usesButton } from "./bindings.ts";

type Handler = (() => void) | undefined;

/** The tick at which a run was last told to pause itself, so that it is told only once. */
const pausedAt = new WeakMap<Run<AnySettings>, number>();

function offer(shell: Shell, command: Command<AnySettings>): Handler {
  return canPerform(shell, command) ? () => perform(shell, command) : undefined;
}

/** The game's own pause, if it says when it is on offer. One that does not may be a toggle. */
function dependablePause({ cabinet }: Shell): Command<AnySettings> | undefined {
  const command = commandFor(cabinet, "pause");
  return command?.enabled && !cabinet.game.turnBased ? command : undefined;
}

/** The player has gone to another window or tab. */
export function pauseForAbsence(shell: Shell): void {
  if (shell.inRoom) return;
  const own = dependablePause(shell);
  if (!own) return shell.games.pause();
  if (!shell.atPlay) return;
  const { run } = shell.stage;
  if (pausedAt.get(run) === run.tick) return;
  pausedAt.set(run, run.tick);
  offer(shell, own)?.();
}

/** A game with its own pause gets a tick to take it, so the menu offers what that pause allows. */
function openMenu(shell: Shell): void {
  const own = dependablePause(shell), pause = own && offer(shell, own);
  if (!pause) return shell.games.pause();
  const { run } = shell.stage, { tick } = run;
  let waiting = true;
  const stop = effect(() => {
    if (!waiting || (shell.stage.run === run && run.tick === tick && shell.atPlay)) return;
    waiting = false;
    queueMicrotask(() => stop());
    untracked(() => shell.games.pause());
  });
  pause();
}

function restart(shell: Shell): Handler {
  const command = commandFor(shell.cabinet, "restart"), own = command && offer(shell, command);
  if (own) return own;
  // A finished game can always be played again.
  return command && shell.stage.run.status === "playing" ? undefined : () => shell.games.restart();
}

function save(shell: Shell): Handler {
  const command = commandFor(shell.cabinet, "save");
  if (command) return offer(shell, command);
  return shell.cabinet.library === false
    ? undefined
    : () => shell.attempt(() => keepRun(shell, "save"));
}

function timeActions({ cabinet, games }: Shell): Handlers {
  if (cabinet.rewind === false) return {};
  if (!cabinet.game.turnBased) return { rewind: () => games.holdRewind(true) };
  return {
    undo: () => games.travel((run) => run.undo()),
    redo: () => games.travel((run) => run.redo()),
  };
}

/** How a loss is taken back, with the key that does it if the game has left one. */
export interface WayBack {
  readonly action: "rewind" | "undo";
  readonly key: string | undefined;
  /** Whether the game has left the left bumper for it. */
  readonly bumper: boolean;
}

/** There is one only if the player has lost, and may go back. */
export function wayBackOf({ bound: cabinet, stage: { run } }: Shell): WayBack | undefined {
  if (cabinet.rewind === false || run.status !== "lost" || run.tick <= run.earliest) return;
  const action = cabinet.game.turnBased ? "undo" : "rewind";
  return { action, key: keyHint(cabinet, action), bumper: !usesButton(cabinet, "leftBumper") };
}

function levelActions(shell: Shell): Handlers {
  const { games } = shell;
  if (!games.current.value?.place) return {};
  return {
    nextLevel: () => shell.attempt(() => games.changeLevel(1)),
    previousLevel: () => shell.attempt(() => games.changeLevel(-1)),
  };
}

function viewerActions({ viewer, stage }: Shell): Handlers {
  return {
    pause: () => viewer.toggle(),
    confirm: () => viewer.toggle(),
    left: () => viewer.holdAt(stage.run.tick - 1),
    right: () => viewer.holdAt(stage.run.tick + 1),
    up: () => viewer.changeSpeed(1),
    down: () => viewer.changeSpeed(-1),
    toStart: () => viewer.seek(0),
    toEnd: () => viewer.holdAt(stage.run.length),
    takeOver: viewer.mayTakeOver ? () => viewer.takeOver() : undefined,
    back: () => viewer.close(),
    leave: () => viewer.close(),
  };
}

function screenActions(shell: Shell): Handlers {
  const { stage, cabinet } = shell, screen = stage.screen.value, { name } = screen;
  const toTitle = (): void => stage.send({ type: "title" });
  if (shell.questions.open || screen.dialog) return {};
  if (name === "splash") return { confirm: toTitle };
  if (name === "watching") return viewerActions(shell);
  if (name === "match") return { menu: () => stage.send({ type: "open", dialog: "matchMenu" }) };
  if (!canTravel(screen)) return {};
  const always = { ...timeActions(shell), ...levelActions(shell), restart: restart(shell) };
  if (name === "playing") {
    const own = commandFor(cabinet, "pause");
    // A game that waits for its own play button must not strand a gamepad.
    const play = commandsAt(cabinet, "toolbar", stage.run).find(({ icon }) => icon === "play");
    const confirm = play && offer(shell, play);
    const pause = own ? offer(shell, own) ?? confirm : () => shell.games.pause();
    return { ...always, pause, confirm, menu: () => openMenu(shell) };
  }
  if (name === "paused") {
    const resume = (): void => shell.games.resume();
    return { ...always, resume, back: resume, save: save(shell), leave: toTitle };
  }
  return name === "results" ? { ...always, back: toTitle, leave: toTitle } : always;
}

/** The actions that are on offer now. */
export function actionsOf(shell: Shell): Handlers {
  return { mute: () => shell.toggleMuted(), ...screenActions(shell) };
}
