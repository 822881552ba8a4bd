// A twin-stick game in the shell; or at #bare, a game for every use of the pointer on a turned canvas.
import * as q from "@quadrille/core";
import { play } from "@quadrille/core/shell";

/** Every press so far. */
export const presses: string[] = [];
/** The bare game's camera. */
export const camera = { x: 0, y: 0, width: 10, height: 10, zoom: 1 };

const notePresses: q.System = ({ input }) => {
  for (const { action, type } of input.events) if (type === "press") presses.push(action);
};

const bare = q.defineGame({
  name: "bare",
  field: { width: 100, height: 10 },
  actions: {
    ...q.arrows,
    aim: { pointer: "hover" },
    cursor: { pointer: "hover", space: "screen" },
    pull: { pointer: "drag" },
    pick: { pointer: "tap" },
    order: { pointer: "tap", mouse: "right" },
    pan: { mouse: "middle" },
    zoom: { wheel: "up" },
  },
  systems: [notePresses],
  camera: () => camera,
});

const twin = q.defineGame({
  name: "twin",
  field: { width: 16, height: 12 },
  actions: {
    ...q.moveActions,
    ...q.aimActions,
    fire: { keys: ["Space"], mouse: "left", trigger: "right" },
    dash: { keys: ["ShiftLeft"], mouse: "right", button: "Dash" },
    pick: { pointer: "tap", space: "screen", label: "" },
  },
  setup: (world) => void world.spawn(q.Position.at(8, 6), q.Velocity(), q.Sprite("hero")),
  systems: [notePresses, (world) => {
    const { x, y } = q.moveVector(world.input);
    world.set(world.only(q.Velocity), q.Velocity, { x: x / 50, y: y / 50 });
  }, q.movement],
});

document.body.style.margin = "0";
document.body.innerHTML = location.hash === "#bare"
  ? `<canvas style="position: fixed; left: 0; top: 0; box-sizing: content-box; width: 320px;
      height: 320px; padding: 30px 10px 10px 30px; border: 10px solid; rotate: 90deg"></canvas>`
  : `<div style="height: 100dvh"></div>`;
const element = document.body.firstElementChild as HTMLCanvasElement;

export const page = {
  playing: location.hash === "#bare" ? await q.mount(bare, element) : play(twin, element),
};
export { q };
