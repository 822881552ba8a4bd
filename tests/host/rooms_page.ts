// A page for the tests of menus and rooms. Its camera's size depends on the canvas's shape.
import * as q from "@quadrille/core";
import { Rooms, wander } from "../support/everything/rooms.ts";

export { currentMenu, mount } from "@quadrille/core";
export { Rooms };

export const Seen = q.defineSingleton("Seen", { shots: "u32", chosen: { list: "text" } });
export const ACCENT = 0xff00ff;

const GIFTS = [
  { label: "Swift boots", description: "Run a tenth faster, and leave a trail.", icon: "hero" },
  { label: "Lucky coin", description: "Foes drop more gold.", icon: "coin" },
  { label: "Stone skin", description: "Shrug off one blow in every ten seconds.", icon: "wall" },
];
const STOCK = Array.from({ length: 30 }, (_, i) => ({ label: `Ware ${i}`, disabled: i === 1 }));

function play(world: q.World) {
  const { input } = world, { shots, chosen } = world.get(Seen);
  world.set(Seen, {
    shots: shots + +(input.held("fire") || input.pressed("walk")),
    chosen: [...chosen, ...world.events(q.MenuChosen).map(({ id }) => id)],
  });
  if (input.pressed("gifts")) q.openMenu(world, { title: "Level up!", items: GIFTS });
  if (input.pressed("shop")) {
    q.openMenu(world, { title: "Shop", text: "Come in!", items: STOCK, cancel: "Leave" });
  }
}

export const menuGame = (accent?: number) =>
  q.defineGame({
    ...wander,
    actions: {
      ...wander.actions,
      fire: { keys: ["Space"], pointer: "drag" },
      walk: { pointer: "tap" },
      gifts: { keys: ["KeyG"] },
      shop: { keys: ["KeyH"] },
    },
    systems: [q.menus, ...q.pausable(play)],
    camera: (_, { aspect }) => ({ width: 12 * aspect, height: 12 }),
    hud: (world, pen) => q.drawMenu(world, pen, { accent }),
  });

export const roomGame = q.defineGame({
  ...wander,
  systems: [Rooms.system],
  feedback(world, effects) {
    if (world.tick === 1) effects.burst({ x: 4, y: 4 }, { tint: ACCENT, seconds: 5 });
  },
});

export function addCanvas(id: string, size = "width: 100vw; height: 100vh") {
  const canvas = Object.assign(document.createElement("canvas"), { id });
  canvas.style.cssText = `position: fixed; left: 0; top: 0; outline: none; ${size}`;
  return document.querySelector("main")!.appendChild(canvas);
}
