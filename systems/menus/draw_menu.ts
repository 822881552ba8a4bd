import type { Point, Rect } from "../../src/core/geometry.ts";
import type { World } from "../../src/core/world.ts";
import type { Action } from "../../src/host/input/actions.ts";
import { hotspotHook } from "../../src/host/input/hotspot_hook.ts";
import { addSpot, coverSpots } from "../../src/host/input/add_hotspot.ts";
import type { Font } from "../../src/render/text/text_style.ts";
import { nineSlice, type NineSliceStyle } from "../../src/render/nine_slice.ts";
import type { Pen, QuadPen } from "../../src/render/pen.ts";
import { type Block, layOutMenu, PADDING } from "./layout.ts";
import { currentMenu, ON_PAGE_BUTTON, ON_ROW } from "./menu.ts";

/** How {@link drawMenu} looks. Colours are 0xRRGGBB. */
export interface MenuStyle {
  /** What `loadFont` gave. The default is the built-in font. */
  readonly font?: Font;
  /** The panel's colour. */
  readonly background?: number;
  /** The colour of the words. */
  readonly color?: number;
  /** The colour of the title and the selection. */
  readonly accent?: number;
  /** How much the game behind is darkened, from 0 to 1. The default is 0.55. */
  readonly dim?: number;
  /** A sprite to draw the panel with, and how `nineSlice` should cut it. */
  readonly panel?: NineSliceStyle & { readonly sprite: string };
}

function addRow(pen: Pen, { x, y, width, height }: Rect, point: Point): void {
  addSpot(pen, { x, y, width, height, action: "menuPoint", point, isRow: true });
}

/** In a menu that you draw yourself, makes a rectangle the row of this index for mouse and touch. */
export function menuRow(pen: Pen, rect: Rect, index: number): void {
  addRow(pen, rect, { x: index, y: ON_ROW });
}

/** In a turn-based game, a menu's key takes no turn while there is no menu. */
function ifOpen(world: World, action: string): string[] {
  return currentMenu(world) ? [action] : [];
}

/** The actions that work a menu, beside the directions of `arrows` or `moveActions`. */
export const menuActions: Readonly<Record<"menuChoose" | "menuCancel" | "menuPoint", Action>> = {
  menuChoose: {
    keys: ["Enter", "Space"],
    pad: ["south"],
    label: "choose in a menu",
    plan: (world) => ifOpen(world, "menuChoose"),
  },
  menuCancel: {
    keys: ["KeyX"],
    pad: ["east"],
    label: "leave a menu",
    plan: (world) => ifOpen(world, "menuCancel"),
  },
  menuPoint: { label: "" },
};

/** Over all that a HUD is likely to draw, and under a room's fade. */
const LAYER = 120;

/** Draws the open menu, if there is one. Call it from `hud` in every frame. */
export function drawMenu(world: World, pen: Pen, style: MenuStyle = {}): void {
  const { scale, area } = pen as QuadPen, menu = currentMenu(world);
  // So that the code for pointers is there before the first menu opens.
  hotspotHook.used = true;
  if (!menu) return;
  const { font, background = 0x1d2040, color = 0xf4f4f8, accent = 0xffd45e, dim = 0.55 } = style;
  const { dot, panel, heading, rows, iconSize, pageButtons, page, pages } = layOutMenu(menu, {
    width: Math.round(area.width * scale),
    height: Math.round(area.height * scale),
    ratio: Math.max(1, globalThis.devicePixelRatio ?? 1),
    font,
  });
  const layer = LAYER, padding = PADDING * dot, middle = panel.x + (panel.width >> 1);
  const inCells = ({ x, y, width, height }: Rect): Rect => (
    { x: x / scale, y: y / scale, width: width / scale, height: height / scale }
  );
  const fill = (rect: Rect, tint: number, alpha = 1): void =>
    pen.rect(inCells(rect), tint, { alpha, layer });
  const outline = ({ x, y, width, height }: Rect, tint: number, alpha = 1): void => {
    for (const top of [y, y + height - dot]) {
      fill({ x: x + dot, y: top, width: width - 2 * dot, height: dot }, tint, alpha);
    }
    for (const left of [x, x + width - dot]) {
      fill({ x: left, y: y + dot, width: dot, height: height - 2 * dot }, tint, alpha);
    }
  };
  const inset = ({ x, y, width, height }: Rect): Rect => (
    { x: x + dot, y: y + dot, width: width - 2 * dot, height: height - 2 * dot }
  );
  const write = (
    { text, size }: Omit<Block, "height">,
    { x, y }: Point,
    align: "left" | "center",
    tint: number,
    alpha = 1,
  ): void =>
    pen.text(text, x / scale, y / scale, { size: size / scale, font, align, tint, alpha, layer });

  if (dim > 0) pen.rect(area, 0, { alpha: dim, layer });
  if (style.panel) nineSlice(pen, style.panel.sprite, inCells(panel), { ...style.panel, layer });
  else {
    fill(inset(panel), background);
    outline(panel, background);
    outline(panel, color, 0.45);
  }
  heading.forEach((block, i) =>
    write(block, { x: middle, y: block.y }, "center", i === 0 && menu.title ? accent : color)
  );

  for (const row of rows) {
    const { label, description, icon, x, y, height } = row, alpha = row.disabled ? 0.35 : 1;
    const isSelected = row.index === menu.selected;
    fill(inset(row), isSelected ? accent : color, isSelected ? 0.16 : 0.07 * alpha);
    if (isSelected) outline(row, accent);
    if (icon) {
      const frame = (pen as QuadPen).atlas.frame(icon);
      const fit = iconSize / Math.max(frame.width, frame.height);
      const zoom = Math.floor(fit) || fit, across = frame.width * zoom, down = frame.height * zoom;
      const { x: left, y: top, ...size } = inCells({
        x: x + padding + ((iconSize - across) >> 1),
        y: y + ((height - down) >> 1),
        width: across,
        height: down,
      });
      pen.sprite(icon, left, top, { ...size, alpha, layer });
    }
    const isPlain = row.index === menu.items.length ||
      (!iconSize && menu.items.every((item) => !item.description));
    const left = isPlain ? middle : x + padding + (iconSize && iconSize + padding);
    const below = description.height && description.height + 2 * dot;
    const top = y + ((height - label.height - below + dot) >> 1);
    const align = isPlain ? "center" : "left";
    write(label, { x: left, y: top }, align, isSelected ? accent : color, alpha);
    write(description, { x: left, y: top + label.height + 2 * dot }, align, color, 0.75 * alpha);
  }

  pageButtons.forEach((button, side) => {
    const y = button.y + ((button.height - 7 * dot) >> 1), size = 8 * dot;
    fill(inset(button), color, 0.07);
    write({ text: "<>"[side], size }, { x: button.x + (button.width >> 1), y }, "center", color);
    if (side) {
      write({ text: `${page + 1}/${pages}`, size }, { x: middle, y }, "center", color, 0.75);
    }
  });

  coverSpots(pen);
  for (const row of rows) menuRow(pen, inCells(row), row.index);
  for (const button of pageButtons) {
    addRow(pen, inCells(button), { x: button.index, y: ON_PAGE_BUTTON });
  }
}
