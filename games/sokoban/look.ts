import { type Look, Position, Sprite, Step, textSheet, Tile, type World } from "@quadrille/core";
import art from "../../assets/sokoban.txt" with { type: "text" };
import { PALETTE } from "../palette.ts";
import { Box, boxesHome, Counts, holds, isHome, Player } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";

const FACING = {
  up: "keeperUp",
  down: "keeperDown",
  left: "keeperSide",
  right: "keeperSide",
} as const;
/** A small level is shown no larger than one of this size would be. */
const MIN_SCREEN = { width: 9, height: 8 };

/** Gives a brick face to the walls that are seen from below, and shades the floor under them. */
export function dressRoom(world: World): void {
  for (const tile of world.each(Tile)) {
    const { x, y } = world.get(tile, Position), { kind } = world.get(tile, Tile);
    if (kind === "wall") {
      world.set(tile, Sprite, {
        name: holds(world, { x, y: y + 1 }, "wall") ? "wallTop" : "wallFace",
      });
    } else if (kind === "floor" && holds(world, { x, y: y - 1 }, "wall")) {
      world.set(tile, Sprite, { name: "floorShaded" });
    }
  }
}

export function dressPieces(world: World): void {
  for (const { direction } of world.events(Step)) {
    world.set(world.only(Player), Sprite, { name: FACING[direction], flipX: direction === "left" });
  }
  for (const box of world.each(Box)) {
    world.set(box, Sprite, { name: isHome(world, box) ? "boxHome" : "box" });
  }
}

/** The HUD's text keeps its size on screen, whatever the size of the level. */
function textSize(screenWidth: number, screenHeight: number): number {
  return Math.max(0.25, Math.round(Math.max(screenWidth / 26, screenHeight / 26) * 8) / 8);
}

export const look: Look<SokobanSettings> = {
  sprites: [textSheet(art, "sokoban.txt")],
  background: PALETTE.night,
  camera({ field }) {
    const width = Math.max(MIN_SCREEN.width, field.width + 0.5);
    const height = Math.max(MIN_SCREEN.height, field.height + 0.5),
      bar = 2 * textSize(width, height);
    return {
      x: (field.width - width) / 2,
      y: (field.height - height) / 2 - bar,
      width,
      height: height + bar,
    };
  },
  hud(world, pen): void {
    const { width } = pen.area, { moves, pushes } = world.get(Counts);
    const size = textSize(width, Math.max(MIN_SCREEN.height, world.field.height + 0.5));
    const text = `MOVES ${moves}  PUSHES ${pushes}  BOXES ${boxesHome(world)}/${world.count(Box)}`;
    const fitting = Math.min(size, width / (text.length * 0.75));
    pen.text(text, width / 2, size * 0.75, { size: fitting, align: "center", tint: PALETTE.paper });
  },
};
