// A game with buttons on its HUD and a menu that it draws itself: in the shell, or bare at a hash.
import * as q from "@quadrille/core";
import { play } from "@quadrille/core/shell";

/** Every press so far, and what the last frame was told is pointed at. */
export const presses: string[] = [], hovered: string[] = [], errors: string[] = [];
export const options = { fill: true, action: "cannon" };

function hud(world: q.World, pen: q.Pen) {
  hovered.length = 0;
  const { width, height } = pen.area;
  [options.action, "pick", "shop"].forEach((action, i) => {
    const rect = { x: i * width / 3, y: height * 0.85, width: width / 3, height: height * 0.15 };
    const isOver = q.hotspot(pen, rect, action, action === "pick" ? { x: 7, y: 0 } : undefined);
    if (isOver) hovered.push(action);
    pen.rect(rect, isOver ? 0x4d6bff : 0x202345 + i * 0x101010);
    pen.text(action, rect.x + rect.width / 2, rect.y + 0.5, { align: "center", size: 0.5 });
  });
  const menu = q.currentMenu(world);
  menu?.items.forEach(({ label }, i) => {
    q.menuRow(pen, { x: 0, y: i * height / 5, width, height: height / 5 }, i);
    pen.text(label, 1, i * height / 5 + 0.5, { tint: i === menu.selected ? 0xffd45e : 0xffffff });
  });
}

function rules(world: q.World) {
  for (const { action, type } of world.input.events) if (type === "press") presses.push(action);
  for (const { id } of world.events(q.MenuChosen)) presses.push(id);
  if (world.events(q.MenuCancelled).length > 0) presses.push("left");
  if (world.input.pressed("shop")) q.openMenu(world, { items: ["Axe", "Bow"], cancel: "Back" });
}

const buttons = { ...q.menuActions, cannon: {}, pick: {}, shop: { pad: ["north"] } } as const;
const isBare = location.hash === "#bare";
const game = q.defineGame({
  name: "bar",
  field: { width: 100, height: 100 },
  turnBased: isBare,
  actions: isBare ? { ...q.arrows, ...buttons } : {
    ...q.moveActions,
    ...buttons,
    build: { pointer: "tap", space: "field" },
    sell: { pointer: "tap", space: "field", mouse: "right" },
  },
  setup: (world) => void world.spawn(q.Position.at(50, 50), q.Sprite("hero")),
  systems: [q.menus, ...q.pausable(rules)],
  camera: (world, frame) =>
    q.follow(world, frame, world.only(q.Sprite), { width: 11, height: 11, fill: options.fill }),
  draw: (_, pen) => pen.rect(pen.area, 0x2f5d3a, { layer: -1 }),
  hud,
});

document.body.style.margin = "0";
document.body.innerHTML = isBare
  ? `<canvas style="width: 600px; height: 400px"></canvas>`
  : `<div style="height: 100dvh"></div>`;
const element = document.body.firstElementChild as HTMLCanvasElement;
const onError = (error: unknown) => errors.push(String(error));

export const page = {
  playing: isBare ? await q.mount(game, element, { onError }) : play(game, element),
};
export { q };
