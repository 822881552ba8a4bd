import type { Point } from "../../core/geometry.ts";

/** Where a pointer was last seen. */
export interface Sighting {
  readonly client: Point;
  /** From the corner of the canvas's padding, with CSS transforms undone. */
  offset: Point;
  /** Where the canvas was when `offset` was taken. */
  box: string;
}

function boxOf(canvas: HTMLElement): string {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  return `${x} ${y} ${width} ${height}`;
}

export function sight(canvas: HTMLElement, event: PointerEvent): Sighting {
  return {
    client: { x: event.clientX, y: event.clientY },
    offset: { x: event.offsetX, y: event.offsetY },
    box: boxOf(canvas),
  };
}

/** Only the browser knows every transform around the canvas, and it tells only an event. */
function offsetAt(canvas: HTMLElement, { x, y }: Point): Point {
  const probe = new PointerEvent("quadrille-probe", { clientX: x, clientY: y });
  let offset!: Point;
  canvas.addEventListener(probe.type, () => offset = { x: probe.offsetX, y: probe.offsetY }, {
    once: true,
  });
  canvas.dispatchEvent(probe);
  return offset;
}

/** The canvas's pixel under a pointer, though the canvas may have moved since. Hidden, it has none. */
export function pixelUnder(canvas: HTMLCanvasElement, seen: Sighting): Point | undefined {
  const box = boxOf(canvas);
  if (box !== seen.box) Object.assign(seen, { box, offset: offsetAt(canvas, seen.client) });
  const style = getComputedStyle(canvas);
  const [left, right, top, bottom] = (["Left", "Right", "Top", "Bottom"] as const).map((side) =>
    parseFloat(style[`padding${side}`]) || 0
  );
  const width = canvas.clientWidth - left - right, height = canvas.clientHeight - top - bottom;
  if (!(width > 0 && height > 0)) return undefined;
  return {
    x: (seen.offset.x - left) * canvas.width / width,
    y: (seen.offset.y - top) * canvas.height / height,
  };
}
