import {
  Body,
  type Frame,
  type Look,
  type Pen,
  textSheet,
  Velocity,
  type World,
} from "@quadrille/core";
import art from "../../assets/hitbricks.txt" with { type: "text" };
import { PALETTE } from "../shared/palette.ts";
import { drawHud } from "./hud.ts";
import { layOut } from "./layout.ts";
import type { HitBricksSettings } from "./settings.ts";
import { Ball, isSwarm, Match, Powers } from "./state.ts";

/** The night sky behind the wall, from the top down. */
const SKY = [0x171833, 0x1a1b3b, 0x1e1d43, 0x231f4b, 0x2a2152, 0x322458];
const STARS = 40;
const TRAIL = { ghosts: 4, ticksApart: 1.5 };
const BLAST_COLOR = 0xff8a3c;

function drawSky({ field: { width, height }, tick }: World, pen: Pen, twinkles: boolean): void {
  const band = height / SKY.length, side = Math.max(width, height) / 250;
  SKY.forEach((color, i) =>
    pen.rect({ x: 0, y: i * band, width, height: band }, color, { layer: -2 })
  );
  for (let i = 1; i <= STARS; i++) {
    const x = i * i * 0.618 % 1 * (width - side), y = i / (STARS + 1) * height;
    const alpha = twinkles && (Math.floor(tick / 40) + i) % 7 === 0 ? 0.8 : 0.3;
    pen.rect({ x, y, width: side, height: side }, PALETTE.mist, { alpha, layer: -1 });
  }
}

/** A trail shows where each ball is heading. While hits explode, it burns. */
function drawTrails(world: World, pen: Pen, frame: Frame): void {
  const burns = world.get(Powers).blastTicks > 0, tint = burns ? BLAST_COLOR : PALETTE.sky;
  for (const ball of world.each(Ball, Velocity)) {
    const { x, y } = frame.placeOf(ball), speed = world.get(ball, Velocity);
    const { width } = world.get(ball, Body);
    for (let i = 0; i <= TRAIL.ghosts; i++) {
      const size = width * ((burns ? 1.6 : 1) - 0.15 * i), inset = (width - size) / 2;
      const back = i * TRAIL.ticksApart, alpha = (burns ? 0.9 : 0.5) - 0.1 * i;
      pen.sprite("disc", x + inset - speed.x * back, y + inset - speed.y * back, {
        width: size,
        height: size,
        tint,
        alpha,
        layer: -1,
      });
    }
  }
}

export const look: Look<HitBricksSettings> = {
  sprites: [textSheet(art, "hitbricks.txt")],
  background: PALETTE.night,
  camera: (world, frame) => layOut(world, frame).camera,
  draw(world, pen, frame): void {
    const swarming = isSwarm(world);
    drawSky(world, pen, !swarming);
    if (world.get(Match).phase === "playing" && !swarming) drawTrails(world, pen, frame);
  },
  hud: drawHud,
};
