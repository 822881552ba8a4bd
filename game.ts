import starter from "./assets/starter.txt" with { type: "text" };
import { describe } from "./src/core/describe.ts";
import type { Game, GameOptions } from "./src/host/game.ts";
import { fontSheet } from "./src/render/font.ts";
import { textSheet } from "./src/render/sheet.ts";
import { drawSprites, drawText } from "./systems/draw.ts";

const DEFAULT_BACKGROUND = 0x14152b;

/** Declares a game, and fills in the standard drawing and text view. */
export function defineGame<Settings extends object = Record<never, never>>(
  options: GameOptions<Settings>,
): Game<Settings> {
  const { name, field, systems } = options;
  if (typeof name !== "string" || !/^[\w-]+$/.test(name)) {
    throw new Error(`A game's name is letters, digits, - and _, not ${describe(name)}`);
  }
  if (!field) throw new Error(`Game ${name} needs a field, such as { width: 20, height: 12 }`);
  if (!Array.isArray(systems) || systems.some((system) => typeof system !== "function")) {
    throw new Error(`Game ${name} needs systems: a list of functions that take the world`);
  }
  return {
    ...options,
    actions: options.actions ?? {},
    background: options.background ?? DEFAULT_BACKGROUND,
    sprites: [fontSheet, textSheet(starter, "starter.txt"), ...options.sprites ?? []],
    text: options.text ?? ((world) => drawText(world, options.glyphs)),
    drawSprites,
  };
}
