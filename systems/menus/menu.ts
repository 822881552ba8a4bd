import { defineEvent, defineSingleton, type EventType } from "../../src/core/component.ts";
import { checkInteger, describe } from "../../src/core/describe.ts";
import { DIRECTIONS } from "../../src/core/geometry.ts";
import { STATE } from "../../src/core/state.ts";
import type { World } from "../../src/core/world.ts";
import { waitThisTick } from "../logic/waiting.ts";
import { noteMenus, remindOfMenus } from "./reminder.ts";

/** One thing that a menu offers. */
export interface MenuItem {
  readonly label: string;
  /** What `MenuChosen` calls it. The default is its label. */
  readonly id?: string;
  /** Smaller text, under the label. */
  readonly description?: string;
  /** The name of a sprite. */
  readonly icon?: string;
  /** It is shown, but cannot be selected. */
  readonly disabled?: boolean;
}

/** What {@link openMenu} shows. */
export interface MenuOptions {
  /** Tells one menu's events from another's. */
  readonly name?: string;
  readonly title?: string;
  /** A paragraph under the title. */
  readonly text?: string;
  /** A string is an item's label. */
  readonly items: readonly (MenuItem | string)[];
  /** Lets the player leave without choosing. It is the label of a last row, such as "Back". */
  readonly cancel?: string;
  /** The index of the item that is selected at first. The default is the first that can be. */
  readonly selected?: number;
  /** Ticks in which nothing can be chosen, for a menu that appears while keys are being hit. */
  readonly delay?: number;
}

/** The menu that is open. With `cancel`, a `selected` of `items.length` is that row. */
export interface OpenMenu extends Required<Omit<MenuOptions, "items" | "delay">> {
  readonly items: readonly Required<MenuItem>[];
}

/** The player chose an item, and its menu has closed. */
export const MenuChosen: EventType<{ menu: "text"; id: "text"; index: "u16" }> =
  /* @__PURE__ */ defineEvent("MenuChosen", { menu: "text", id: "text", index: "u16" });

/** The player left a menu without choosing. */
export const MenuCancelled: EventType<{ menu: "text" }> = /* @__PURE__ */ defineEvent(
  "MenuCancelled",
  { menu: "text" },
);

/** The player moved the selection, which is worth a sound. */
export const MenuMoved: EventType<{ menu: "text"; index: "u16" }> = /* @__PURE__ */ defineEvent(
  "MenuMoved",
  { menu: "text", index: "u16" },
);

const Shown = /* @__PURE__ */ defineSingleton("GameMenu", {
  open: "bool",
  name: "text",
  ids: { list: "text" },
  disabled: { list: "bool" },
  cancels: "bool",
  selected: "u16",
  since: "u32",
  delay: "u16",
  /** The actions that went down as a menu closed, and are still down. */
  swallowed: { list: "text" },
});

/** Apart, so that rewording a menu whose items have ids spoils no replay. */
const Words = /* @__PURE__ */ defineSingleton("GameMenuWords", {
  title: "text",
  text: "text",
  cancel: "text",
  labels: { list: "text" },
  descriptions: { list: "text" },
  icons: { list: "text" },
}, { presentation: true });

/** The y of a `menuPoint`, whose x is a row: the pointer is on it, or on a button that turns to it. */
export const ON_ROW = 0, ON_PAGE_BUTTON = 1;

const MAX_ITEMS = 200;
/** In seconds. */
const REPEAT_DELAY = 0.35, REPEAT_INTERVAL = 0.1;
const STEPS: Readonly<Record<string, number>> = { up: -1, left: -1, down: 1, right: 1 };

const wayOf = (action: string): string => action.replace(/\d+$/, "");

/** A player's own `up2` counts too, as one may set off in the tick in which another chooses. */
const isDirection = (action: string): boolean => Object.hasOwn(STEPS, wayOf(action));

/** The actions that select: everyone's directions or, in a game without them, each player's own. */
function directionsOf(world: World): string[] {
  const { actions } = world[STATE].input,
    shared = DIRECTIONS.filter((way) => actions.includes(way));
  return shared.length > 0 ? shared : actions.filter(isDirection);
}

/** Whether each row can be selected. */
function usableRows(disabled: readonly boolean[], cancels: boolean): boolean[] {
  return [...disabled.map((off) => !off), ...cancels ? [true] : []];
}

/** Opens a menu, in place of any other. It hears the player from the next tick on. */
export function openMenu(world: World, options: MenuOptions): void {
  const { name = "", title = "", text = "", cancel = "", selected = 0, delay = 0 } = options;
  const what = `Menu ${describe(name || title)}`;
  if (!world[STATE].input.actions.includes("menuChoose") || directionsOf(world).length === 0) {
    throw new Error(`${what} needs actions: { ...arrows, ...menuActions }`);
  }
  if (!Array.isArray(options.items) || options.items.length > MAX_ITEMS) {
    throw new RangeError(`${what} needs a list of at most ${MAX_ITEMS} items`);
  }
  const items = options.items.map((item): MenuItem => {
    const whole = typeof item === "string" ? { label: item } : item;
    if (typeof whole?.label === "string") return whole;
    throw new TypeError(`${what} has an item with no label: ${describe(item)}`);
  });
  if (typeof cancel !== "string") {
    throw new TypeError(`${what} needs cancel to be a label, such as "Back"`);
  }
  const disabled = items.map((item) => !!item.disabled), usable = usableRows(disabled, !!cancel);
  if (!usable.includes(true)) throw new Error(`${what} needs an item that is enabled, or cancel`);
  checkInteger(`${what}'s selected`, selected, 0, usable.length - 1);
  checkInteger(`${what}'s delay`, delay, 0, 0xffff);
  world.set(Words, {
    title,
    text,
    cancel,
    labels: items.map(({ label }) => label),
    descriptions: items.map(({ description = "" }) => description),
    icons: items.map(({ icon = "" }) => icon),
  });
  world.set(Shown, {
    open: true,
    name,
    ids: items.map(({ id, label }) => id ?? label),
    disabled,
    cancels: !!cancel,
    selected: usable[selected] ? selected : usable.indexOf(true),
    since: world.tick,
    delay,
  });
  QUADRILLE_DEV: remindOfMenus(world, true);
}

/** Closes the menu, if one is open, with no event. */
export function closeMenu(world: World): void {
  world.set(Shown, { open: false });
}

/** The menu that is open, if there is one. */
export function currentMenu(world: World): OpenMenu | undefined {
  const { open, name, ids, disabled, selected } = world.get(Shown);
  if (!open) return undefined;
  QUADRILLE_DEV: remindOfMenus(world, false);
  const { title, text, cancel, labels, descriptions, icons } = world.get(Words);
  const items = ids.map((id, i) => (
    { id, label: labels[i], description: descriptions[i], icon: icons[i], disabled: disabled[i] }
  ));
  return { name, title, text, cancel, items, selected };
}

/** Hides this tick's presses and releases from later systems, since one key may work two actions. */
function swallowPresses(world: World): void {
  const { input } = world[STATE], swallowed = new Set(world.get(Shown).swallowed);
  input.events = input.events.filter(({ action, type }) => {
    if ((type !== "press" && type !== "release") || isDirection(action)) return true;
    const { held, pressedAt: _, ...rest } = input.states.get(action)!;
    if (held) swallowed.add(action);
    input.states.set(action, rest);
    return false;
  });
  world.set(Shown, { swallowed: [...swallowed] });
}

/** Hides the release of each press that was swallowed. */
function swallowReleases(world: World, swallowed: readonly string[]): void {
  const { input } = world[STATE], left = new Set(swallowed);
  input.events = input.events.filter(({ action, type }) =>
    !((type === "press" || type === "release") && left.delete(action) && type === "release")
  );
  if (left.size < swallowed.length) world.set(Shown, { swallowed: [...left] });
}

/** Works the open menu. List it first, and the rules that should wait for it in `pausable`. */
export function menus(world: World): void {
  QUADRILLE_DEV: noteMenus(world);
  const shown = world.get(Shown), { input } = world;
  if (shown.swallowed.length > 0) swallowReleases(world, shown.swallowed);
  const { name: menu, ids, cancels } = shown, age = world.tick - shown.since;
  if (!shown.open || age === 0) return;

  const usable = usableRows(shown.disabled, cancels), count = usable.length;
  const directions = directionsOf(world);
  let { selected } = shown, pointed = { x: -1, y: ON_ROW }, chosen: number | undefined;
  const move = (step: number): void => {
    do selected = (selected + step + count) % count; while (!usable[selected]);
  };
  for (const event of input.events) {
    const { action, type } = event;
    if (event.type === "point" && action === "menuPoint") {
      pointed = event;
      if (usable[pointed.x] && pointed.y === ON_ROW) selected = pointed.x;
    }
    if (type !== "press") continue;
    if (directions.includes(action)) move(STEPS[wayOf(action)]);
    else if (action === "menuPoint" && usable[pointed.x] && pointed.y === ON_PAGE_BUTTON) {
      selected = pointed.x;
    } else if (age <= shown.delay) continue;
    else if (action === "menuChoose") chosen = selected;
    else if (action === "menuPoint" && usable[pointed.x]) chosen = pointed.x;
    else if (action === "menuCancel" && cancels) chosen = ids.length;
    if (chosen !== undefined) break;
  }

  if (chosen !== undefined) {
    closeMenu(world);
    swallowPresses(world);
    if (chosen === ids.length) world.emit(MenuCancelled, { menu });
    else world.emit(MenuChosen, { menu, id: ids[chosen], index: chosen });
    return;
  }
  const ticks = (seconds: number): number => Math.ceil(seconds * world.rate);
  for (const way of directions) {
    // A key that was down before the menu opened is still walking, and must not run down the list.
    const isRepeat = input.age(way) > 0 && input.age(way) < age &&
      input.repeated(way, ticks(REPEAT_DELAY), ticks(REPEAT_INTERVAL));
    if (isRepeat) move(STEPS[wayOf(way)]);
  }
  if (selected !== shown.selected) {
    world.set(Shown, { selected });
    world.emit(MenuMoved, { menu, index: selected });
  }
  waitThisTick(world);
}
