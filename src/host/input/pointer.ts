// A mount fetches this only for a game whose actions have `pointer`, `mouse` or `wheel`.
import type { Input, InputEvent } from "../../core/input.ts";
import { unproject } from "../../render/projection.ts";
import type { Scene } from "../../render/scene.ts";
import type { Action } from "./actions.ts";
import type { Controls } from "./controls.ts";
import { pixelUnder, sight, type Sighting } from "./locate.ts";
import { isSwipe } from "./swipe.ts";
import { listenToWheel } from "./wheel.ts";

/** Points are rounded to this part of a cell, which keeps recordings small. */
const POINT_STEP = 1 / 16;
/** By `PointerEvent.button`: each one's name, and its bit in `buttons`. */
const BUTTONS = [["left", 1], ["middle", 4], ["right", 2]] as const;

/** What a pointer is over. */
export interface Pointed {
  readonly canvas: HTMLCanvasElement;
  /** The latest frame, once there is one. */
  readonly scene: Pick<Scene, "field" | "hud"> | undefined;
}

/** One button of one pointer, while it is down. */
interface Stroke {
  readonly start: PointerEvent;
  /** The drags that began with it, and are its own until it ends. */
  readonly drags: readonly string[];
  /** The thing on the HUD that it began on, as JSON. It presses that only if it ends there too. */
  readonly target?: string;
  swiped?: boolean;
}

export function listenToPointer(
  view: Pointed,
  controls: Controls,
  input: () => Input,
  signal: AbortSignal,
): void {
  const { canvas } = view, strokes = new Map<string, Stroke>(), seen = new Map<number, Sighting>();
  /** The pointer that hovering actions follow. */
  let hovering: number | undefined;
  const on = (type: string, handle: (event: PointerEvent) => void): void =>
    canvas.addEventListener(type, handle as EventListener, { signal });
  const sourceOf = (id: number, button: number): string => `pointer ${id} ${button}`;
  const strokesOf = (id?: number): Stroke[] =>
    [...strokes.values()].filter(({ start }) => start.pointerId === id);
  const hovers = (): string[] => controls.find(({ pointer }) => pointer === "hover");
  const find = (mode: Action["pointer"], button: number): string[] =>
    controls.find(({ pointer, mouse = "left", targetAt }) =>
      !targetAt && pointer === mode && mouse === BUTTONS[button][0]
    );

  /** Gives actions the point under a pointer, and returns those that could have one. */
  function aim(id: number, actions: readonly string[], always: boolean): readonly string[] {
    const { scene } = view, pixel = actions.length > 0 && pixelUnder(canvas, seen.get(id)!);
    if (!scene || !pixel) return [];
    for (const action of actions) {
      const plane = controls.actions[action].space === "screen" ? scene.hud : scene.field;
      const point = unproject(plane.projection, pixel), last = controls.points.get(action);
      const [x, y] = [point.x, point.y].map((cells) => Math.floor(cells / POINT_STEP) * POINT_STEP);
      if (always || x !== last?.x || y !== last.y) controls.aim({ action, type: "point", x, y });
    }
    return actions;
  }

  /** The point for an action that has one of its things, such as a menu's row, under a pointer. */
  function targetUnder(id: number): InputEvent | undefined {
    for (const action of controls.find(({ targetAt }) => !!targetAt)) {
      const hud = view.scene?.hud, pixel = pixelUnder(canvas, seen.get(id)!);
      const point = hud && pixel &&
        controls.actions[action].targetAt!(hud, unproject(hud.projection, pixel));
      if (point) return { action, type: "point", x: point.x, y: point.y };
    }
  }

  /** On every frame too, since the camera or the canvas can move under a pointer that is still. */
  function follow(): void {
    if (!controls.enabled) return;
    if (hovering !== undefined) aim(hovering, hovers(), false);
    for (const { start, drags } of strokes.values()) aim(start.pointerId, drags, false);
  }

  function see(event: PointerEvent): void {
    const id = event.pointerId;
    seen.set(id, sight(canvas, event));
    for (const stroke of strokesOf(id)) stroke.swiped ||= isSwipe(stroke.start, event);
    if (controls.thumbs.has(id) || (id !== hovering && strokesOf(hovering).length > 0)) return;
    hovering = id;
    for (const action of controls.find(({ latch }) => latch)) {
      const { x, y } = controls.points.get(action) ?? {};
      if ((x || y) && !input().held(action)) controls.aim({ action, type: "point", x: 0, y: 0 });
    }
  }

  function press(event: PointerEvent): void {
    const { pointerId: id, button } = event, source = sourceOf(id, button);
    if (!(button in BUTTONS) || strokes.has(source)) return;
    const target = button === 0 && targetUnder(id);
    if (target) {
      return void strokes.set(source, { start: event, drags: [], target: JSON.stringify(target) });
    }
    const taken = [...strokes.values()].flatMap(({ drags }) => drags);
    const free = find("drag", button).filter((action) => !taken.includes(action));
    const drags = controls.thumbs.has(id) ? [] : aim(id, free, true);
    const held = controls.find(({ pointer, mouse }) =>
      !pointer && mouse === BUTTONS[button][0] && event.pointerType !== "touch"
    );
    strokes.set(source, { start: event, drags });
    controls.down(source, [...drags, ...held]);
  }

  function release(id: number, button: number, taps: boolean): void {
    const source = sourceOf(id, button), stroke = strokes.get(source);
    if (taps && stroke && !stroke.swiped) {
      const target = stroke.target && targetUnder(id);
      if (!stroke.target) controls.tap(aim(id, find("tap", button), true));
      else if (target && JSON.stringify(target) === stroke.target) {
        controls.aim(target);
        controls.tap([target.action]);
      }
    }
    strokes.delete(source);
    controls.up(source);
  }

  function forget(id: number): void {
    seen.delete(id);
    if (hovering === id) hovering = undefined;
  }

  on("pointerdown", (event) => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // A context menu can swallow the end of the stroke before.
    for (const { start } of strokesOf(event.pointerId)) {
      release(start.pointerId, start.button, false);
    }
    see(event);
    if (hovering === event.pointerId) aim(hovering, hovers(), true);
    press(event);
  });
  on("pointermove", (event) => {
    see(event);
    follow();
    // In a turn-based game the point would wait unseen, and then change what a key chooses.
    const target = !controls.turnBased && event.pointerType !== "touch" &&
      targetUnder(event.pointerId);
    if (target) controls.aim(target);
    // While one button is down, the others come and go as moves.
    if (!(event.button in BUTTONS) || !event.buttons) return;
    if (event.buttons & BUTTONS[event.button][1]) press(event);
    else release(event.pointerId, event.button, true);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      const id = event.pointerId, lifted = type === "pointerup";
      if (lifted) seen.set(id, sight(canvas, event));
      for (const { start } of strokesOf(id)) release(id, start.button, lifted);
      if (!lifted || event.pointerType === "touch") forget(id);
    });
  }
  on("pointerleave", ({ pointerId }) => strokesOf(pointerId).length > 0 || forget(pointerId));
  // A finger that rests asks for the menu too, and the middle button starts scrolling or pastes.
  const uses = (test: (action: Action) => boolean): boolean =>
    controls.enabled && controls.find(test).length > 0;
  on("contextmenu", (event) => {
    const isFinger = event.pointerType === "touch";
    if (uses(({ mouse, pointer }) => mouse === "right" || (isFinger && pointer === "drag"))) {
      event.preventDefault();
    }
  });
  for (const type of ["mousedown", "auxclick"]) {
    on(type, (event) => {
      if (event.button === 1 && uses(({ mouse }) => mouse === "middle")) event.preventDefault();
    });
  }
  listenToWheel(canvas, controls, signal);
  controls.polls.add(follow);
}
