/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Direction, OFFSETS, type Point } from "../../../core/geometry.ts";
import type { Bitmap } from "../../../render/art/sheet.ts";
import type { Wording } from "../../cabinet/wording.ts";
import type { GridDraft } from "../../editor/draft.ts";
import { runShortcut } from "../widgets/shortcuts.ts";
import { Button } from "../widgets/panel.tsx";
import { paintBitmap } from "../widgets/pixels.tsx";

/** Pixels to a cell. A large grid has fewer, since phones refuse a very large canvas. */
const cellSizeOf = ({ width, height }: GridDraft): number => Math.max(width, height) > 64 ? 16 : 32;
const GHOST_ALPHA = 0.5;
/** With more cells than this on a side, they are too small for a finger, so zoom is offered. */
const MOST_UNZOOMED = 12;

/** Changes one cell, and says if that made a difference. */
type Tool = (x: number, y: number, continues?: boolean) => boolean;

interface Props {
  readonly draft: GridDraft;
  readonly sprites: Readonly<Record<string, Bitmap>>;
  readonly letter: string;
  readonly word: Wording;
}

function drawGrid(
  context: CanvasRenderingContext2D,
  { draft, sprites }: Props,
  cursor: Point | undefined,
): void {
  const style = getComputedStyle(context.canvas), size = cellSizeOf(draft);
  const [floor, line, bad, text] = ["--night", "--raised", "--red", "--paper"].map((name) =>
    style.getPropertyValue(name)
  );
  const pictures = new Map<string, HTMLCanvasElement>();
  const drawSprite = (name: string, x: number, y: number): void => {
    if (!sprites[name]) return;
    if (!pictures.has(name)) {
      pictures.set(name, paintBitmap(document.createElement("canvas"), sprites[name]));
    }
    context.drawImage(pictures.get(name)!, x * size, y * size, size, size);
  };
  const brushes = new Map(draft.editor.palette.map((brush) => [brush.letter, brush]));
  context.imageSmoothingEnabled = false;
  draft.value.rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      context.fillStyle = line;
      context.fillRect(x * size, y * size, size, size);
      context.fillStyle = floor;
      context.fillRect(x * size + 1, y * size + 1, size - 2, size - 2);
      for (const name of brushes.get(letter)?.sprites ?? []) drawSprite(name, x, y);
    })
  );
  context.globalAlpha = GHOST_ALPHA;
  for (const { x, y, sprite } of draft.editor.ghosts?.(draft.value) ?? []) drawSprite(sprite, x, y);
  context.globalAlpha = 1;
  const frame = ({ x, y }: Partial<Point>, color: string): void => {
    Object.assign(context, { strokeStyle: color, lineWidth: 4 });
    if (x !== undefined && y !== undefined) {
      context.strokeRect(x * size + 2, y * size + 2, size - 4, size - 4);
    }
  };
  for (const problem of draft.problems) frame(problem, bad);
  if (cursor) frame(cursor, text);
}

/** Scrolls the grid's frame just far enough to show a cell and its neighbours. */
function reveal(canvas: HTMLCanvasElement, { x, y }: Point, columns: number): void {
  const frame = canvas.parentElement!, size = canvas.clientWidth / columns;
  const along = (scrolled: number, cell: number, room: number): number =>
    Math.min((cell - 1) * size, Math.max(scrolled, (cell + 2) * size - room));
  frame.scrollTo(
    along(frame.scrollLeft, x, frame.clientWidth),
    along(frame.scrollTop, y, frame.clientHeight),
  );
}

/** A stroke that runs out of the frame must not paint what is scrolled out of sight. */
function isInSight(canvas: HTMLCanvasElement, { x, y }: Point, columns: number): boolean {
  const frame = canvas.parentElement!, size = canvas.clientWidth / columns;
  const along = (scrolled: number, cell: number, room: number): boolean =>
    (cell + 1) * size > scrolled && cell * size < scrolled + room;
  return along(frame.scrollLeft, x, frame.clientWidth) &&
    along(frame.scrollTop, y, frame.clientHeight);
}

/** The editor's grid. Painting a cell with what it already holds erases it, as does the right button. */
export function GridCanvas(props: Props): VNode {
  const { draft, letter, word } = props,
    { width, height } = draft,
    blank = draft.editor.palette[0].letter;
  const canvas = useRef<HTMLCanvasElement>(null),
    stroke = useRef<{ last: Point; use: Tool; begun: boolean }>(undefined);
  const [wanted, setCursor] = useState<Point>({ x: 0, y: 0 }),
    [byKeys, setByKeys] = useState(false);
  const [hovered, setHovered] = useState<Point>();
  const cursor = {
    x: Math.max(0, Math.min(width - 1, wanted.x)),
    y: Math.max(0, Math.min(height - 1, wanted.y)),
  };
  const [zoomWanted, setZoomWanted] = useState(false);
  const isLarge = Math.max(width, height) > MOST_UNZOOMED, zoomed = isLarge && zoomWanted;
  const keyPlace = byKeys && `${cursor.x} ${cursor.y}`;
  useLayoutEffect(() => {
    const element = canvas.current!;
    const draw = (): void =>
      drawGrid(element.getContext("2d")!, props, byKeys ? cursor : undefined);
    element.oncontextrestored = draw;
    draw();
  }, [draft.value, props.sprites, keyPlace]);
  useLayoutEffect(() => reveal(canvas.current!, cursor, width), [zoomed]);
  useLayoutEffect(() => void (keyPlace && reveal(canvas.current!, cursor, width)), [keyPlace]);

  const clear: Tool = (x, y, continues) => draft.paint(x, y, blank, continues);
  const toggled = (cell: Point): Tool => {
    const way = draft.holds(cell.x, cell.y, letter) ? "erase" : "paint";
    return (x, y, continues) => draft[way](x, y, letter, continues);
  };
  const cellUnder = ({ clientX, clientY }: PointerEvent): Point => {
    const box = canvas.current!.getBoundingClientRect();
    return {
      x: Math.floor((clientX - box.left) / box.width * width),
      y: Math.floor((clientY - box.top) / box.height * height),
    };
  };
  function extend(event: PointerEvent): void {
    const current = stroke.current, to = cellUnder(event);
    setHovered((old) => old?.x === to.x && old.y === to.y ? old : to);
    if (!current) return;
    // Every cell on the way, since a quick hand skips some.
    const { last } = current, steps = Math.max(1, Math.abs(to.x - last.x), Math.abs(to.y - last.y));
    for (let i = 1; i <= steps; i++) {
      const x = Math.round(last.x + (to.x - last.x) * i / steps),
        y = Math.round(last.y + (to.y - last.y) * i / steps);
      if (zoomed && !isInSight(canvas.current!, { x, y }, width)) continue;
      if (current.use(x, y, current.begun)) current.begun = true;
    }
    current.last = to;
  }
  function begin(event: PointerEvent): void {
    const cell = cellUnder(event);
    stroke.current = {
      last: cell,
      use: event.button === 2 ? clear : toggled(cell),
      begun: false,
    };
    setCursor(cell);
    setByKeys(false);
    extend(event);
  }
  // A second finger would draw a line to the first, and the middle button is for scrolling.
  const paints = ({ isPrimary, button }: PointerEvent): boolean => isPrimary && button !== 1;
  const scrolls = ({ pointerType }: PointerEvent): boolean => zoomed && pointerType !== "mouse";
  function press(event: PointerEvent): void {
    if (!paints(event) || scrolls(event)) return;
    canvas.current!.setPointerCapture(event.pointerId);
    begin(event);
  }
  /** The browser cancels a touch that scrolls, so one that is lifted was a tap. */
  function lift(event: PointerEvent): void {
    if (!paints(event) || !scrolls(event)) return;
    begin(event);
    stroke.current = undefined;
  }
  const move = (way: Direction) => (): void =>
    setCursor({ x: cursor.x + OFFSETS[way].x, y: cursor.y + OFFSETS[way].y });
  const put = (use: Tool) => (): void => void use(cursor.x, cursor.y);
  const keys = {
    ArrowUp: move("up"),
    ArrowDown: move("down"),
    ArrowLeft: move("left"),
    ArrowRight: move("right"),
    Space: put(toggled(cursor)),
    Enter: put(toggled(cursor)),
    Delete: put(clear),
    Backspace: put(clear),
  };
  const here = draft.editor.palette.find((brush) =>
    brush.letter === draft.value.rows[cursor.y][cursor.x]
  )?.label;
  const shown = hovered ?? cursor;
  return (
    <>
      <div
        class={`q-grid-frame ${zoomed ? "q-zoomed" : ""}`}
        style={`--shape:${width / height};--columns:${width}`}
      >
        <canvas
          class="q-grid"
          ref={canvas}
          width={width * cellSizeOf(draft)}
          height={height * cellSizeOf(draft)}
          role="application"
          tabIndex={0}
          data-first
          aria-label={word("editorGrid", {
            row: cursor.y + 1,
            column: cursor.x + 1,
            tile: here ?? "",
          })}
          onPointerDown={press}
          onPointerUp={lift}
          onPointerMove={(event) => event.isPrimary && extend(event)}
          onPointerLeave={() => setHovered(undefined)}
          onLostPointerCapture={() => stroke.current = undefined}
          onContextMenu={(event) => event.preventDefault()}
          onKeyDown={(event) => (setByKeys(true), setHovered(undefined), runShortcut(event, keys))}
        />
      </div>
      <div class="q-place">
        <p class="q-small" aria-hidden="true">
          {word("editorPlace", { row: shown.y + 1, column: shown.x + 1 })}
        </p>
        {isLarge && (
          <Button
            plain
            label={word(zoomed ? "editorZoomOut" : "editorZoomIn")}
            onPress={() => setZoomWanted(!zoomed)}
          />
        )}
      </div>
    </>
  );
}
