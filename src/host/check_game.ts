import { checkInteger, checkKeys, describe, unknownName } from "../core/describe.ts";
import type { Action } from "./input/actions.ts";
import type { AnySettings, GameOptions } from "./game.ts";

const OPTIONS = /* @__PURE__ */
  "name version settings checkSettings migrate field rate turnBased actions setup systems score demo feedback music glyphs text sprites tiles background camera draw passes hud"
    .split(" ");
const BINDINGS = /* @__PURE__ */
  "label keys pad player gamepad axis stick latch stickClick trigger swipe pointer space mouse wheel button repeat plan"
    .split(" ");

const keyProblem = (name: string, code: string): string =>
  `Action ${name} has the key ${
    describe(code)
  }: use a KeyboardEvent.code, such as "KeyW", "Space" or "ArrowUp"`;

function checkChoices(name: string, action: Action): void {
  checkKeys(`${name} binding`, action, BINDINGS);
  const sides = ["left", "right"];
  const choices = {
    stick: sides,
    stickClick: sides,
    trigger: sides,
    space: ["field", "screen"],
    mouse: ["left", "middle", "right"],
    wheel: ["up", "down"],
  };
  for (const [key, known] of Object.entries(choices)) {
    const value = action[key as keyof typeof choices];
    if (value !== undefined && !known.includes(value)) {
      throw unknownName(`${name} ${key}`, value, known);
    }
  }
  checkInteger(`The player of ${name}`, action.player ?? 1, 1, Number.MAX_SAFE_INTEGER);
  // No code is a word in capitals. Games that were let through with one must go on working.
  const shouted = action.keys?.find((code) => /^[A-Z]{2,}$/.test(code));
  if (shouted) console.warn(keyProblem(name, shouted));
  if (action.stick && !action.axis && action.pointer) {
    throw new Error(
      `Action ${name} has one point, so its stick and its pointer need an action each`,
    );
  }
}

export function checkBinding(name: string, action: Action): void {
  QUADRILLE_DEV: checkChoices(name, action);
  // Every key code starts with a capital and has at least two characters.
  const unknown = action.keys?.find((code) => !/^[A-Z]\w+$/.test(code));
  if (unknown !== undefined) throw new Error(keyProblem(name, unknown));
}

/** Catches the slips that would otherwise do nothing, or fail far from their cause. A build leaves it out. */
export function checkGame(options: GameOptions<AnySettings>): void {
  QUADRILLE_DEV: checkOptions(options);
}

function checkOptions(options: GameOptions<AnySettings>): void {
  const { name, field, systems, sprites = [], actions = {} } = options;
  if (typeof name !== "string" || !/^[\w-]+$/.test(name)) {
    throw new Error(`A game's name is letters, digits, - and _, not ${describe(name)}`);
  }
  // `drawSprites` is there when one game is spread into another.
  for (const key in options) {
    if (!OPTIONS.includes(key) && key !== "drawSprites") {
      throw unknownName("game option", key, OPTIONS);
    }
  }
  checkInteger(`The version of ${name}`, options.version ?? 1, 1, Number.MAX_SAFE_INTEGER);
  if (!field) throw new Error(`Game ${name} needs a field, such as { width: 20, height: 12 }`);
  for (const [what, list] of Object.entries({ systems, sprites })) {
    if (Array.isArray(list) && list.every((each) => typeof each === "function")) continue;
    const at = Array.isArray(list) ? list.findIndex((each) => typeof each !== "function") : -1;
    const found = Array.isArray(list?.[at]) ? "a list: write ... before it" : "not one";
    throw new Error(
      `Game ${name} needs ${what} to be a list of ${
        what === "systems" ? "functions that take the world" : "sheets"
      }${at < 0 ? "" : `, but number ${at + 1} is ${found}`}`,
    );
  }
  if (options.tiles && !options.tiles.open) {
    throw new Error(`Game ${name} needs tiles: drawTiles(looks)`);
  }
  const waiting = [options.setup, ...systems].find((system) =>
    system?.constructor.name === "AsyncFunction"
  );
  if (waiting) {
    throw new Error(
      `${waiting.name || "A system"} is async, but a tick cannot wait: use a Timer for delays`,
    );
  }
  for (const action in actions) checkBinding(action, actions[action]);
}
