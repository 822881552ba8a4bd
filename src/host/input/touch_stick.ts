import { unknownName } from "../../core/describe.ts";
import type { Point } from "../../core/geometry.ts";
import type { AnySettings } from "../game.ts";
import type { Mounted } from "../mount.ts";
import type { Side } from "./actions.ts";
import { followGamepad } from "./gamepad.ts";

/** Options of {@link bindStick}. */
export interface StickOptions {
  /** Which of a gamepad's sticks it stands for. The default is the left. */
  readonly side?: Side;
  /** Takes only the half of the element that is on its side, so that two sticks can share one. */
  readonly half?: boolean;
}

/** The CSS pixels from the middle to a full tilt. */
const REACH = 48;
const KNOB = 22;
const COLOR = "var(--quadrille-stick, #fff)";

let count = 0;

function createRing(side: Side): { ring: HTMLElement; knob: HTMLElement } {
  const [ring, knob] = [REACH, KNOB].map((radius) => {
    const disc = document.createElement("div");
    disc.style.cssText = `position: absolute; box-sizing: border-box; pointer-events: none;
      width: ${2 * radius}px; height: ${2 * radius}px; margin: ${-radius}px; border-radius: 50%;
      border: 2px solid ${COLOR}; box-shadow: 0 0 0 1px #0008`;
    return disc;
  });
  ring.style.cssText += "position: fixed; left: 0; top: 0; opacity: 0.55; background: #0004";
  knob.style.cssText += `left: 50%; top: 50%; background: ${COLOR}`;
  ring.dataset.stick = side;
  ring.append(knob);
  return { ring, knob };
}

/**
 * Makes a stick appear under a thumb that lands on an element, which may be the game's canvas. It
 * does all that the same stick of the first gamepad does. Returns a function that undoes it.
 */
export function bindStick(
  mounted: Mounted<AnySettings>,
  element: HTMLElement,
  options: StickOptions = {},
): () => void {
  return listenToStick(mounted, element, options);
}

/** @internal */
export function listenToStick(
  { controls, life }: Pick<Mounted<AnySettings>, "controls" | "life">,
  element: HTMLElement,
  { side = "left", half = false }: StickOptions,
): () => void {
  if (side !== "left" && side !== "right") throw unknownName("side", side, ["left", "right"]);
  const binding = new AbortController();
  if (life.aborted) return () => {};
  const { signal } = binding, { ring, knob } = createRing(side);
  life.addEventListener("abort", () => binding.abort(), { signal });
  const follow = followGamepad(controls, 1, `thumb ${count++}`), { touchAction } = element.style;
  let thumb: number | undefined, middle: Point, origin: Point, tilt = { x: 0, y: 0 };
  const poll = (): void =>
    follow({ axes: side === "left" ? [tilt.x, tilt.y] : [0, 0, tilt.x, tilt.y], buttons: [] });
  // While capturing, so that the canvas's own listeners know a thumb when they hear of it.
  const on = (type: string, handle: (event: PointerEvent) => void): void =>
    element.addEventListener(type, handle as EventListener, { signal, capture: true });

  function move({ clientX, clientY }: PointerEvent): void {
    const across = clientX - middle.x, down = clientY - middle.y;
    const far = Math.max(REACH, Math.hypot(across, down));
    tilt = { x: across / far, y: down / far };
    // The ring trails a thumb that goes past it, so that turning back is as quick as ever.
    middle = { x: clientX - tilt.x * REACH, y: clientY - tilt.y * REACH };
    ring.style.translate = `${middle.x - origin.x}px ${middle.y - origin.y}px`;
    knob.style.translate = `${tilt.x * REACH}px ${tilt.y * REACH}px`;
    poll();
  }

  function letGo(): void {
    controls.claimed.delete(thumb!);
    thumb = undefined;
    tilt = { x: 0, y: 0 };
    ring.remove();
    poll();
  }

  on("pointerdown", (event) => {
    const { left, right } = element.getBoundingClientRect();
    const isMine = !half || (event.clientX < (left + right) / 2) === (side === "left");
    const isAiming = event.pointerType === "mouse" && event.target instanceof HTMLCanvasElement;
    if (thumb !== undefined || !controls.enabled || !isMine || isAiming) return;
    if (controls.isOnHotspot?.(event)) return;
    controls.claimed.add(thumb = event.pointerId);
    if (event.isTrusted) (event.target as Element).setPointerCapture(thumb);
    ring.style.translate = "";
    element.after(ring);
    // An element around the ring may be what it is fixed to, in place of the window.
    const { x, y } = ring.getBoundingClientRect();
    origin = { x: x + REACH, y: y + REACH };
    middle = { x: event.clientX, y: event.clientY };
    move(event);
  });
  on("pointermove", (event) => event.pointerId === thumb && move(event));
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => event.pointerId === thumb && letGo());
  }
  on("contextmenu", (event) => thumb !== undefined && event.preventDefault());
  element.style.touchAction = "none";
  controls.polls.add(poll);
  signal.addEventListener("abort", () => {
    letGo();
    // A thumb's rest is not heard in a pause, so it is told once more when play goes on.
    controls.polls.delete(poll);
    controls.polls.add(function rest(): void {
      poll();
      if (controls.enabled) controls.polls.delete(rest);
    });
    if (touchAction !== "none") element.style.touchAction = touchAction;
  });
  return () => binding.abort();
}
