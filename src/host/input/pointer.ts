// A mount fetches this only for a game with hotspots, or with `pointer`, `mouse` or `wheel` actions.
import type { World } from "../../core/world.ts";
import { unproject } from "../../render/projection.ts";
import type { Action } from "./actions.ts";
import type { Controls } from "./controls.ts";
import { type Hit, type Planes, showHovered, spotAt, spotsOf } from "./hotspots.ts";
import { pixelUnder, sight, type Sighting } from "./locate.ts";
import { pointFor } from "./margin.ts";
import { isSwipe } from "./swipe.ts";
import { listenToWheel } from "./wheel.ts";

/** A thumb on a stick taps only if it lifts this soon, and this near: further, it tilts the stick. */
const THUMB_TAP_MS = 350, THUMB_TAP_PIXELS = 10;
/** By `PointerEvent.button`: each one's name, and its bit in `buttons`. */
const BUTTONS = [["left", 1], ["middle", 4], ["right", 2]] as const;

/** What a pointer is over. */
export interface PointerTarget {
  readonly canvas: HTMLCanvasElement;
  /** The latest frame, once there is one. */
  readonly scene: Planes | undefined;
  /** Setting it asks for another frame. */
  dirty: boolean;
}

/** One button of one pointer, while it is down. */
interface Stroke {
  readonly start: PointerEvent;
  /** The drags that began with it, and are its own until it ends. */
  readonly drags: readonly string[];
  /** The hotspot or the menu's row that it began on, and which has it to itself. */
  readonly spot?: Hit;
  readonly onStick?: boolean;
  swiped?: boolean;
}

function hasStrayed({ start, onStick }: Stroke, event: PointerEvent): boolean {
  if (!onStick) return isSwipe(start, event);
  return event.timeStamp - start.timeStamp > THUMB_TAP_MS ||
    Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > THUMB_TAP_PIXELS;
}

export function listenToPointer(
  view: PointerTarget,
  controls: Controls,
  world: () => World,
  signal: AbortSignal,
): void {
  const { canvas } = view, strokes = new Map<string, Stroke>(), seen = new Map<number, Sighting>();
  const reported = new Set<string>();
  /** The pointer that hovering actions follow. */
  let hovering: number | undefined;
  const on = (type: string, handle: (event: PointerEvent) => void): void =>
    canvas.addEventListener(type, handle as EventListener, { signal });
  const sourceOf = (id: number, button: number): string => `pointer ${id} ${button}`;
  const strokesOf = (id?: number): Stroke[] =>
    [...strokes.values()].filter(({ start }) => start.pointerId === id);
  const hovers = (): string[] => controls.find(({ pointer }) => pointer === "hover");
  const find = (mode: Action["pointer"], button: number): string[] =>
    controls.find(({ pointer, mouse = "left" }) =>
      pointer === mode && mouse === BUTTONS[button][0]
    );

  /** Gives actions the point under a pointer, and returns those that could have one. */
  function aim(id: number, actions: readonly string[], always: boolean): readonly string[] {
    const { scene } = view, pixel = actions.length > 0 && pixelUnder(canvas, seen.get(id)!);
    if (!scene || !pixel) return [];
    return actions.filter((action) => {
      const binding = controls.actions[action], last = controls.points.get(action);
      const { projection } = binding.space === "screen" ? scene.hud : scene.field;
      const point = pointFor(binding, unproject(projection, pixel), projection.area, world().field);
      if (point && (always || point.x !== last?.x || point.y !== last.y)) {
        controls.aim({ action, type: "point", ...point });
      }
      return point;
    });
  }

  function spotUnder(sighting: Sighting): Hit | undefined {
    const { scene } = view;
    const pixel = scene && spotsOf(scene).length > 0 && pixelUnder(canvas, sighting);
    return pixel ? spotAt(scene, pixel) : undefined;
  }

  function aimAt({ action, point }: Hit): void {
    if (point) controls.aim({ action, type: "point", x: point.x, y: point.y });
  }

  /** Tells drawing which hotspots are pointed at, and reports once any whose action is unknown. */
  function watchSpots(): void {
    const { scene } = view;
    if (!scene) return;
    const hits = [...controls.enabled ? seen : []].flatMap(([id, sighting]) => {
      const [stroke] = strokesOf(id);
      return (stroke ? stroke.spot : spotUnder(sighting)) ?? [];
    });
    if (showHovered(scene, hits)) view.dirty = true;
    for (const { action } of spotsOf(scene)) {
      if (Object.hasOwn(controls.actions, action) || reported.has(action)) continue;
      reported.add(action);
      const known = Object.keys(controls.actions).join(", ");
      throw new Error(`Unknown hotspot action "${action}": use ${known}`);
    }
  }

  /** On every frame too, since the camera or the canvas can move under a pointer that is still. */
  function follow(): void {
    if (!controls.enabled) return;
    if (hovering !== undefined) aim(hovering, hovers(), false);
    for (const { start, drags } of strokes.values()) aim(start.pointerId, drags, false);
  }

  function track(event: PointerEvent): void {
    seen.set(event.pointerId, sight(canvas, event));
    for (const stroke of strokesOf(event.pointerId)) stroke.swiped ||= hasStrayed(stroke, event);
  }

  function see(event: PointerEvent): void {
    const id = event.pointerId;
    track(event);
    if (controls.claimed.has(id) || (id !== hovering && strokesOf(hovering).length > 0)) return;
    hovering = id;
    for (const action of controls.find(({ latch }) => latch)) {
      const { x, y } = controls.points.get(action) ?? {};
      if ((x || y) && !world().input.held(action)) {
        controls.aim({ action, type: "point", x: 0, y: 0 });
      }
    }
  }

  function press(event: PointerEvent): void {
    const { pointerId: id, button } = event, source = sourceOf(id, button);
    if (!(button in BUTTONS) || strokes.has(source)) return;
    const spot = spotUnder(seen.get(id)!), onStick = !spot && controls.claimed.has(id);
    if (spot && button === 0) {
      strokes.set(source, { start: event, drags: [], spot });
      if (spot.isRow || reported.has(spot.action)) return;
      aimAt(spot);
      return controls.down(source, [spot.action]);
    }
    const taken = [...strokes.values()].flatMap(({ drags }) => drags);
    const free = find("drag", button).filter((action) => !taken.includes(action));
    const drags = spot || onStick ? [] : aim(id, free, true);
    const held = controls.find(({ pointer, mouse }) =>
      !pointer && mouse === BUTTONS[button][0] && event.pointerType !== "touch"
    );
    strokes.set(source, { start: event, drags, spot, onStick });
    controls.down(source, [...drags, ...held]);
  }

  function release(id: number, button: number, taps: boolean): void {
    const source = sourceOf(id, button), stroke = strokes.get(source);
    if (taps && stroke && !stroke.swiped) {
      const { spot } = stroke;
      if (!spot) controls.tap(aim(id, find("tap", button), true));
      else if (spot.isRow && button === 0 && spotUnder(seen.get(id)!)?.key === spot.key) {
        aimAt(spot);
        controls.tap([spot.action]);
      }
    }
    strokes.delete(source);
    controls.up(source);
  }

  function forget(id: number): void {
    seen.delete(id);
    if (hovering === id) hovering = undefined;
  }

  controls.isOnHotspot = (event) => {
    const spot = event.target === canvas && spotUnder(sight(canvas, event));
    return !!spot && !spot.isRow;
  };
  // While capturing, so that swipes know of it whichever began to listen first.
  canvas.addEventListener("pointerdown", (event) => {
    if (controls.isOnHotspot!(event)) controls.claimed.add(event.pointerId);
    else if (event.pointerType === "mouse") controls.claimed.delete(event.pointerId);
  }, { signal, capture: true });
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
    const spot = !controls.turnBased && event.pointerType !== "touch" &&
      spotUnder(seen.get(event.pointerId)!);
    if (spot && spot.isRow) aimAt(spot);
    // While one button is down, the others come and go as moves.
    if (!(event.button in BUTTONS) || !event.buttons) return;
    if (event.buttons & BUTTONS[event.button][1]) press(event);
    else release(event.pointerId, event.button, true);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      const id = event.pointerId, lifted = type === "pointerup";
      if (lifted) track(event);
      controls.claimed.delete(id);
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
    const isHolding = isFinger && [...strokes.values()].some(({ spot }) => spot);
    if (
      isHolding ||
      uses(({ mouse, pointer }) => mouse === "right" || (isFinger && pointer === "drag"))
    ) {
      event.preventDefault();
    }
  });
  for (const type of ["mousedown", "auxclick"]) {
    on(type, (event) => {
      if (event.button === 1 && uses(({ mouse }) => mouse === "middle")) event.preventDefault();
    });
  }
  listenToWheel(canvas, controls, signal);
  controls.polls.add(follow).add(watchSpots);
}
