import { defineSingleton } from "../../src/core/component.ts";
import type { World } from "../../src/core/world.ts";
import type { Pen } from "../../src/render/pen.ts";

/** The latest fade: it is darkest on the tick `middle`, and takes `ticks` each way. */
export const Fade = /* @__PURE__ */ defineSingleton("RoomFade", { middle: "u32", ticks: "u16" }, {
  presentation: true,
});

/** How far the screen has faded between rooms, from 0 to 1. It is for drawing and sound. */
export function fadeOf(world: World): number {
  const { middle, ticks } = world.get(Fade);
  return ticks ? Math.max(0, 1 - Math.abs(world.tick - middle) / ticks) : 0;
}

/** Covers the screen as far as it has faded. Call it from `hud`. The colour is 0xRRGGBB. */
export function drawFade(world: World, pen: Pen, color: number = 0): void {
  const alpha = fadeOf(world);
  if (alpha > 0) pen.rect(pen.area, color, { alpha, layer: 127 });
}
