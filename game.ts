import starter from "./assets/starter.txt" with { type: "text" };
import { checkGame } from "./src/host/check_game.ts";
import type { Game, GameOptions } from "./src/host/game.ts";
import { fontSheet } from "./src/render/font.ts";
import { textSheet } from "./src/render/sheet.ts";
import { drawSprites, drawText } from "./systems/draw.ts";

const DEFAULT_BACKGROUND = 0x14152b;

/** Declares a game, and fills in the standard drawing and text view. */
export function defineGame<Settings extends object = Record<never, never>>(
  options: GameOptions<Settings>,
): Game<Settings> {
  checkGame(options);
  // By name, so that a game which uses neither system does not carry them.
  const names = options.systems.map(({ name }) => name);
  if (names.includes("wraparound") && names.lastIndexOf("wraparound") < names.indexOf("movement")) {
    throw new Error(`Game ${options.name} lists wraparound before movement: it must come after`);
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
