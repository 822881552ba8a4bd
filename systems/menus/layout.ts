// Only drawing lays a menu out. The host turns a pointer into the index of a row, so rules and
// replays depend on no canvas and no font.
import type { Rect } from "../../src/core/geometry.ts";
import type { Font } from "../../src/render/text/text_style.ts";
import { measureText } from "../../src/render/text/measure.ts";
import { wrapText } from "../../src/render/text/wrap.ts";
import type { OpenMenu } from "./menu.ts";

/** Wrapped text. All lengths in this file are in the canvas's pixels. */
export interface Block {
  readonly text: string;
  readonly size: number;
  readonly height: number;
}

export interface Row {
  readonly index: number;
  readonly label: Block;
  readonly description: Block;
  readonly icon: string;
  readonly disabled: boolean;
  readonly height: number;
}

export interface Layout {
  /** The side of a pixel of the labels' font, which all spacing is a multiple of. */
  readonly dot: number;
  readonly panel: Rect;
  /** The title and the paragraph, each with its top. */
  readonly heading: readonly (Block & { readonly y: number })[];
  readonly rows: readonly (Row & Rect)[];
  /** 0 if no item has an icon. */
  readonly iconSize: number;
  /** For a list of several pages: the two buttons that turn them, each with the row that it selects. */
  readonly pageButtons: readonly (Rect & { readonly index: number })[];
  readonly page: number;
  readonly pages: number;
}

export interface Screen {
  readonly width: number;
  readonly height: number;
  /** The canvas's pixels to a CSS pixel. */
  readonly ratio: number;
  readonly font: Font | undefined;
}

/** In CSS pixels: what a finger needs. */
const TOUCH_TARGET = 44;
/** In dots. */
export const PADDING = 4;
const GAP = 2, MARGIN = 2, PANEL_WIDTH = 220, ICON = 16;

/** Fills pages in order. A row that is taller than a page has one to itself. */
function paginate(rows: readonly Row[], room: number, gap: number): Row[][] {
  const pages: Row[][] = [];
  let used = Infinity;
  for (const row of rows) {
    used += gap + row.height;
    if (used > room) {
      pages.push([]);
      used = row.height;
    }
    pages.at(-1)!.push(row);
  }
  return pages;
}

function layOutAt(menu: OpenMenu, screen: Screen, dot: number, least: number): Layout {
  const { font, ratio } = screen, padding = PADDING * dot, gap = GAP * dot;
  const width = Math.floor(Math.min(PANEL_WIDTH * dot, screen.width - 2 * MARGIN * dot));
  const inner = width - 2 * padding, small = Math.max(Math.ceil(ratio), Math.ceil(dot * 0.66));
  const block = (words: string, room: number, dots: number): Block => {
    const style = { size: 8 * dots, font }, text = wrapText(words, Math.max(1, room), style);
    return {
      text,
      size: style.size,
      height: words ? Math.ceil(measureText(text, style).height) : 0,
    };
  };

  const iconSize = menu.items.some(({ icon }) => icon) ? ICON * dot : 0;
  const room = inner - 2 * padding - (iconSize && iconSize + padding);
  const back = { label: menu.cancel, description: "", icon: "", disabled: false };
  const all = [...menu.items, ...menu.cancel ? [back] : []].map((item, index): Row => {
    const label = block(item.label, room, dot);
    const description = block(item.description, room, Math.min(dot, small));
    const content = label.height + (description.height && description.height + gap);
    const height = Math.max(least, Math.max(content, item.icon ? iconSize : 0) + 2 * gap + 2 * dot);
    return { ...item, index, label, description, height };
  });
  const blocks = [block(menu.title, inner, dot), block(menu.text, inner, dot)]
    .filter(({ height }) => height > 0);
  const frame = blocks.reduce((sum, { height }) => sum + height + padding, 2 * padding);
  const free = screen.height - 2 * dot - frame, buttonHeight = Math.max(least, 12 * dot);
  let pages = paginate(all, free, gap);
  if (pages.length > 1) pages = paginate(all, free - buttonHeight - gap, gap);
  const isPaged = pages.length > 1;
  const page = pages.findIndex((rows) => rows.some(({ index }) => index === menu.selected));
  // Every page is as tall as the tallest, so that the buttons stay under the finger.
  const list = Math.max(
    ...pages.map((rows) => rows.reduce((sum, { height }) => sum + height + gap, -gap)),
  );
  const height = frame + list + (isPaged ? gap + buttonHeight : 0);
  const panel = { x: (screen.width - width) >> 1, y: (screen.height - height) >> 1, width, height };

  const x = panel.x + padding;
  let next = panel.y + padding;
  const take = (length: number): number => (next += length) - length;
  const heading = blocks.map((each) => ({ ...each, y: take(each.height + padding) }));
  const rows = pages[page].map((row) => ({ ...row, x, y: take(row.height + gap), width: inner }));
  const usable = pages.map((each) => each.find(({ disabled }) => !disabled)?.index);
  const others = [...usable.slice(page + 1), ...usable.slice(0, page)].filter((i) =>
    i !== undefined
  );
  const third = Math.floor(inner / 3);
  const pageButtons = (isPaged ? [others.at(-1), others[0]] : []).map((
    index = menu.selected,
    side,
  ) => ({
    index,
    x: x + side * (inner - third),
    y: panel.y + height - padding - buttonHeight,
    width: third,
    height: buttonHeight,
  }));
  return { dot, panel, heading, rows, iconSize, pageButtons, page, pages: pages.length };
}

/** Shrinks the text until the menu fits on one page, and if it never does, makes several. */
export function layOutMenu(menu: OpenMenu, screen: Screen): Layout {
  const { width, height, ratio } = screen, touch = Math.ceil(TOUCH_TARGET * ratio);
  const readable = Math.ceil(ratio * 1.25 - 0.25), tiny = Math.ceil(ratio);
  const ideal = Math.max(readable, Math.floor(Math.min(width / 150, height / 170)));
  const fits = ({ panel }: Layout): boolean => panel.height <= height;
  const modest = Math.max(readable, Math.ceil(ideal * 0.6));
  for (let dot = ideal; dot >= modest; dot--) {
    const layout = layOutAt(menu, screen, dot, touch);
    if (layout.pages === 1 && fits(layout)) return layout;
  }
  for (let dot = modest; dot >= tiny; dot--) {
    const layout = layOutAt(menu, screen, dot, touch);
    if (fits(layout)) return layout;
  }
  // The screen is too small for a finger, or the text is very long.
  for (let dot = tiny;; dot--) {
    const layout = layOutAt(menu, screen, dot, 0);
    if (dot === 1 || fits(layout)) return layout;
  }
}
