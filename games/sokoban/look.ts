import {
  type Look,
  Position,
  query,
  Sprite,
  Step,
  textSheet,
  Tile,
  type World,
  write,
} from "@quadrille/core";
import art from "../../assets/sokoban.txt" with { type: "text" };
import { CHARACTER_WIDTH } from "../shared/house_style.ts";
import { PALETTE } from "../shared/palette.ts";
import { adviceOf, drawSelection } from "./pointer/selection.ts";
import { isZoomed, zoomedCamera } from "./pointer/zoom.ts";
import { Box, boxesHome, Counts, holds, isHome, Player } from "./rules.ts";
import type { SokobanSettings } from "./settings.ts";
import { createHopelessCheck } from "./solver/hopeless.ts";

const FACING = {
  up: "keeperUp",
  down: "keeperDown",
  left: "keeperSide",
  right: "keeperSide",
} as const;
/** A small level is shown no larger than one of this size would be. */
const MIN_SCREEN = { width: 9, height: 8 };

const tiles = query(write(Sprite), Position, Tile), boxSprites = query(write(Sprite), Box);

/** Gives a brick face to the walls that are seen from below, and shades the floor under them. */
export function dressRoom(world: World): void {
  world.forEach(tiles, (_, sprite, { x, y }, { kind }) => {
    if (kind === "wall") {
      sprite.name = holds(world, { x, y: y + 1 }, "wall") ? "wallTop" : "wallFace";
    } else if (kind === "floor" && holds(world, { x, y: y - 1 }, "wall")) {
      sprite.name = "floorShaded";
    }
  });
}

export function dressPieces(world: World): void {
  for (const { direction } of world.events(Step)) {
    world.set(world.only(Player), Sprite, { name: FACING[direction], flipX: direction === "left" });
  }
  world.forEach(boxSprites, (box, sprite) => sprite.name = isHome(world, box) ? "boxHome" : "box");
}

/** Preparing a check takes far longer than using it, and the settings never change. */
const checks = new WeakMap<SokobanSettings, ReturnType<typeof createHopelessCheck>>();

function isHopeless(world: World, settings: SokobanSettings): boolean {
  if (world.get(Counts).pushes === 0) return false;
  if (!checks.has(settings)) checks.set(settings, createHopelessCheck(settings.board.split("\n")));
  const boxes = [...world.each(Box)].map((box) => world.get(box, Position));
  return checks.get(settings)!(boxes, world.get(world.only(Player), Position));
}

/** The size of the room on screen, and of the text above and below it. */
function layoutOf({ field }: World): { width: number; height: number; size: number } {
  const width = Math.max(MIN_SCREEN.width, field.width + 0.5),
    height = Math.max(MIN_SCREEN.height, field.height + 0.5);
  // The text grows with the level, so that it keeps about the same size on screen.
  return { width, height, size: Math.max(0.25, Math.round(Math.max(width, height) / 26 * 8) / 8) };
}

export const look: Look<SokobanSettings> = {
  sprites: [textSheet(art, "sokoban.txt")],
  background: PALETTE.night,
  camera(world, frame) {
    const { width, height, size } = layoutOf(world), { field } = world;
    const whole = {
      x: (field.width - width) / 2,
      y: (field.height - height) / 2 - 2 * size,
      width,
      height: height + 3.5 * size,
    };
    return zoomedCamera(world, frame, whole, 2 * size);
  },
  draw: drawSelection,
  hud(world, pen, { settings, watching }): void {
    const { size } = layoutOf(world), { width, height } = pen.area;
    const { moves, pushes } = world.get(Counts);
    const line = (text: string, y: number, tint: number): void => {
      const band = { x: 0, y: y - 0.75 * size, width, height: 2.25 * size };
      if (isZoomed(world)) pen.rect(band, PALETTE.night, { alpha: 0.85 });
      pen.text(text, width / 2, y, {
        size: Math.min(size, width / ((text.length + 2) * CHARACTER_WIDTH)),
        align: "center",
        tint,
      });
    };
    line(
      `MOVES ${moves}  PUSHES ${pushes}  BOXES ${boxesHome(world)}/${world.count(Box)}`,
      0.75 * size,
      PALETTE.paper,
    );
    const advice = watching ? undefined : adviceOf(world), y = height - 1.5 * size;
    if (advice) line(advice.text, y, advice.tint);
    else if (isHopeless(world, settings)) {
      line(watching ? "STUCK!" : "STUCK! UNDO OR RESTART", y, PALETTE.red);
    }
  },
};
