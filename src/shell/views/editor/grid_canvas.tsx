/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Direction, OFFSETS, type Point } from "../../../core/geometry.ts";
import type { Bitmap } from "../../../render/art/sheet.ts";
import type { Wording } from "../../cabinet/wording.ts";
import type { GridDraft } from "../../editor/draft.ts";
import { runShortcut } from "../widgets/shortcuts.ts";
import { paintBitmap } from "../widgets/pixels.tsx";

/** Pixels to a cell. A large grid has fewer, since phones refuse a very large canvas. */
const cellSizeOf = ({ width, height }: GridDraft): number => Math.max(width, height) > 64 ? 16 : 32;
const GHOST_ALPHA = 0.5;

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
  const pictures = new Map(draft.editor.palette.map(({ letter, sprites: names }) => [
    letter,
    names.filter((name) => sprites[name]).map((name) =>
      paintBitmap(document.createElement("canvas"), sprites[name])
    ),
  ]));
  context.imageSmoothingEnabled = false;
  draft.value.rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      context.fillStyle = line;
      context.fillRect(x * size, y * size, size, size);
      context.fillStyle = floor;
      context.fillRect(x * size + 1, y * size + 1, size - 2, size - 2);
      for (const picture of pictures.get(letter) ?? []) {
        context.drawImage(picture, x * size, y * size, size, size);
      }
    })
  );
  context.globalAlpha = GHOST_ALPHA;
  for (const { x, y, sprite } of draft.editor.ghosts?.(draft.value) ?? []) {
    if (sprites[sprite]) {
      context.drawImage(
        paintBitmap(document.createElement("canvas"), sprites[sprite]),
        x * size,
        y * size,
        size,
        size,
      );
    }
  }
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
  useLayoutEffect(() => {
    const element = canvas.current!;
    const draw = (): void =>
      drawGrid(element.getContext("2d")!, props, byKeys ? cursor : undefined);
    element.oncontextrestored = draw;
    draw();
  }, [draft.value, props.sprites, byKeys && `${cursor.x} ${cursor.y}`]);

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
      if (current.use(x, y, current.begun)) current.begun = true;
    }
    current.last = to;
  }
  function begin(event: PointerEvent): void {
    const cell = cellUnder(event);
    canvas.current!.setPointerCapture(event.pointerId);
    stroke.current = {
      last: cell,
      use: event.button === 2 ? clear : toggled(cell),
      begun: false,
    };
    setCursor(cell);
    setByKeys(false);
    extend(event);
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
  return (
    <>
      <canvas
        class="q-grid"
        ref={canvas}
        width={width * cellSizeOf(draft)}
        height={height * cellSizeOf(draft)}
        style={`--shape:${width / height}`}
        role="application"
        tabIndex={0}
        data-first
        aria-label={word("editorGrid", {
          row: cursor.y + 1,
          column: cursor.x + 1,
          tile: here ?? "",
        })}
        onPointerDown={begin}
        onPointerMove={extend}
        onPointerLeave={() => setHovered(undefined)}
        onLostPointerCapture={() => stroke.current = undefined}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={(event) => (setByKeys(true), setHovered(undefined), runShortcut(event, keys))}
      />
      <p class="q-small q-place" aria-hidden="true">
        {word("editorPlace", { row: (hovered ?? cursor).y + 1, column: (hovered ?? cursor).x + 1 })}
      </p>
    </>
  );
}
