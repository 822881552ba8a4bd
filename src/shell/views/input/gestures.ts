// Turns the pointers on the canvas into a cabinet's `gestures`.
import type { Point, Rect } from "../../../core/geometry.ts";
import type { World } from "../../../core/world.ts";
import type { AnySettings, Game } from "../../../host/game.ts";
import type { QuadPen } from "../../../render/pen.ts";
import type { Gestures } from "../../cabinet/gestures.ts";
import type { Shell } from "../../state/shell.ts";

/** A pointer that goes further than this, in CSS pixels, is no tap. Swipes begin at 24. */
const SLOP = { view: 8, swipe: 23 };
/** The pixels of scrolling that double the size. A trackpad's pinch comes as a tenth as many. */
const WHEEL_DOUBLES = 300, PINCH_DOUBLES = 60;

/** A pointer that is down. */
interface Stroke {
  readonly start: PointerEvent;
  last: PointerEvent;
  holds: "piece" | "view" | undefined;
  strayed: boolean;
}

const distance = (a: PointerEvent, b: PointerEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class GestureListener {
  /** The game to mount, which notes where each frame puts the field. */
  readonly game: Game;
  #shown: { area: Rect; scale: number } | undefined;
  readonly #strokes = new Map<number, Stroke>();
  #drawing = false;

  constructor(
    private readonly shell: Shell,
    private readonly gestures: Gestures<AnySettings>,
    private readonly canvas: HTMLCanvasElement,
  ) {
    const { game } = shell.cabinet, options = { signal: shell.life, capture: true, passive: false };
    this.game = {
      ...game,
      draw: (world, pen, frame) => {
        this.#shown = { area: pen.area, scale: (pen as QuadPen).scale };
        game.draw?.(world, pen, frame);
      },
    };
    // On the parent, so that a press can be kept from the canvas's own listeners.
    const on = <E extends Event>(type: string, handle: (event: E) => void): void =>
      canvas.parentElement!.addEventListener(type, (event) => {
        if (event.target !== canvas || !this.#shown) return;
        if (shell.stage.inGame) shell.attempt(() => handle(event as E));
        else this.#strokes.clear();
      }, options);
    on<PointerEvent>("pointerdown", (event) => this.#press(event));
    on<PointerEvent>("pointermove", (event) => this.#move(event));
    on<PointerEvent>("pointerup", (event) => this.#lift(event));
    on<PointerEvent>("pointercancel", (event) => event.isTrusted && this.#lift(event));
    on("pointerleave", () => this.#hover(undefined));
    on<WheelEvent>("wheel", (event) => this.#turnWheel(event));
    // A finger that rests on a piece would bring up the browser's menu.
    on("contextmenu", (event) => this.#strokes.size > 0 && event.preventDefault());
  }

  get #world(): World {
    return this.shell.stage.run.world;
  }

  get #playing(): boolean {
    return this.shell.atPlay && this.shell.stage.run.status === "playing";
  }

  /** The field's point under the middle of some pointers. The picture is centred on the canvas. */
  #pointOf(...events: MouseEvent[]): Point {
    const { area, scale } = this.#shown!, box = this.canvas.getBoundingClientRect();
    const cells = this.canvas.width / box.width / scale;
    const mean = (axis: "clientX" | "clientY"): number =>
      events.reduce((sum, event) => sum + event[axis], 0) / events.length;
    return {
      x: area.x + area.width / 2 + (mean("clientX") - box.x - box.width / 2) * cells,
      y: area.y + area.height / 2 + (mean("clientY") - box.y - box.height / 2) * cells,
    };
  }

  #redraw(): void {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      this.shell.attempt(() => this.shell.stage.display.peek()!.draw());
    });
  }

  #hover(point: Point | undefined): void {
    this.gestures.hover?.(this.#world, point);
    this.#redraw();
  }

  #press(event: PointerEvent): void {
    const strokes = this.#strokes, { pointerId, button } = event;
    if (button > 1) return;
    if (event.isPrimary) strokes.clear();
    const stroke: Stroke = { start: event, last: event, holds: "view", strayed: button !== 0 };
    // A second finger makes a pinch of whatever the first was doing.
    for (const [pointerId, other] of strokes) {
      other.holds = "view";
      other.strayed = stroke.strayed = true;
      this.canvas.dispatchEvent(new PointerEvent("pointercancel", { pointerId }));
    }
    if (!stroke.strayed && this.#playing) {
      this.shell.stage.display.peek()!.catchUp();
      stroke.holds = this.gestures.press?.(this.#world, this.#pointOf(event));
    }
    strokes.set(pointerId, stroke);
    this.#hover(stroke.holds === "piece" ? this.#pointOf(event) : undefined);
    if (stroke.holds) event.stopPropagation();
    if (event.isTrusted) this.canvas.setPointerCapture(pointerId);
  }

  #move(event: PointerEvent): void {
    const stroke = this.#strokes.get(event.pointerId);
    if (!stroke || stroke.holds === "piece") {
      return this.#hover(this.#playing ? this.#pointOf(event) : undefined);
    }
    stroke.strayed ||= distance(stroke.start, event) > SLOP[stroke.holds ?? "swipe"];
    if (!stroke.holds || !stroke.strayed) return;
    const pointers = (): PointerEvent[] => [...this.#strokes.values()].map(({ last }) => last);
    const before = pointers();
    stroke.last = event;
    const after = pointers(), from = this.#pointOf(...before), to = this.#pointOf(...after);
    this.gestures.pan?.(this.#world, { x: to.x - from.x, y: to.y - from.y });
    const factor = after.length > 1 &&
      distance(after[0], after[1]) / distance(before[0], before[1]);
    if (factor && factor < Infinity) this.gestures.zoom?.(this.#world, factor, from);
    this.#redraw();
  }

  #lift(event: PointerEvent): void {
    const stroke = this.#strokes.get(event.pointerId), { stage } = this.shell;
    this.#strokes.delete(event.pointerId);
    if (stroke && !stroke.strayed && event.type === "pointerup" && this.#playing) {
      stage.display.peek()!.catchUp();
      const tap = (...actions: readonly string[]): void => stage.tap(actions);
      this.gestures.release?.({ run: stage.run, tap }, this.#pointOf(event));
    }
    this.#hover(undefined);
  }

  #turnWheel(event: WheelEvent): void {
    const pixels = event.deltaY * [1, 30, 100][event.deltaMode];
    const doublings = -pixels / (event.ctrlKey ? PINCH_DOUBLES : WHEEL_DOUBLES);
    const factor = 2 ** Math.max(-1, Math.min(1, doublings));
    if (this.gestures.zoom?.(this.#world, factor, this.#pointOf(event))) event.preventDefault();
    this.#redraw();
  }
}
