import type { World } from "../src/core/world.ts";
import { checkGame } from "../src/host/check_game.ts";
import type { Game, GameOptions } from "../src/host/game.ts";
import { fontSheet } from "../src/render/text/font.ts";
import type { SpriteSheet } from "../src/render/art/sheet.ts";
import { starterSheet } from "../src/render/art/starter.ts";
import { drawSprites } from "../systems/drawing/draw.ts";
import { fieldAsText } from "../systems/drawing/field_text.ts";
import { systemRoles } from "../systems/logic/system_roles.ts";

const DEFAULT_BACKGROUND = 0x14152b;

const STANDARD_SHEETS: readonly SpriteSheet[] = [fontSheet, starterSheet];

/** A game that is spread into another brings what was filled in for it, which is filled in anew. */
const standardTexts = new WeakSet<object>();

function standardText<Settings>({ glyphs, tiles }: GameOptions<Settings>): Game<Settings>["text"] {
  const text = (world: World, settings: Settings): string =>
    fieldAsText(world, glyphs, tiles?.cells(world, settings));
  standardTexts.add(text);
  return text;
}

function checkSystemOrder<Settings>(options: GameOptions<Settings>): void {
  const roles = options.systems.map((system) => systemRoles.get(system));
  if (roles.includes("wraparound") && roles.lastIndexOf("wraparound") < roles.indexOf("movement")) {
    throw new Error(`Game ${options.name} lists wraparound before movement: it must come after`);
  }
}

/** Declares a game, and fills in the standard drawing and text view. */
export function defineGame<Settings extends object = Record<never, never>>(
  options: GameOptions<Settings>,
): Game<Settings> {
  checkGame(options);
  QUADRILLE_DEV: checkSystemOrder(options);
  return {
    ...options,
    actions: options.actions ?? {},
    background: options.background ?? DEFAULT_BACKGROUND,
    sprites: [
      ...STANDARD_SHEETS,
      ...(options.sprites ?? []).filter((sheet) => !STANDARD_SHEETS.includes(sheet)),
    ],
    text: options.text && !standardTexts.has(options.text) ? options.text : standardText(options),
    drawSprites,
  };
}
