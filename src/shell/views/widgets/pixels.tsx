/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../../host/game.ts";
import { GLYPH_PREFIX } from "../../../render/art/atlas.ts";
import { FONT, fontSheet } from "../../../render/text/font.ts";
import { type Bitmap, textSheet } from "../../../render/art/sheet.ts";
import iconArt from "./icons.txt" with { type: "text" };

let font: Record<string, Bitmap> | undefined;
let icons: Record<string, Bitmap> | undefined;

/** An SVG path over a bitmap's opaque pixels. */
function outline({ width, data }: Bitmap, left = 0): string {
  let path = "";
  for (let pixel = 0; pixel * 4 < data.length; pixel++) {
    if (data[pixel * 4 + 3]) {
      path += `M${left + pixel % width} ${Math.floor(pixel / width)}h1v1h-1z`;
    }
  }
  return path;
}

function Shape({ path, width, height }: { path: string; width: number; height: number }): VNode {
  const style = `width:calc(${width}*var(--dot));aspect-ratio:${width}/${height}`;
  return (
    <svg class="q-pixels" viewBox={`0 0 ${width} ${height}`} style={style} aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** Text in the games' own font. What the font cannot show stays ordinary text. */
export function PixelText({ text }: { text: string }): VNode {
  if (!/^[ -~]{1,32}$/.test(text)) return <span>{text}</span>;
  font ??= fontSheet();
  const glyphs = [...text].map((letter) => font![GLYPH_PREFIX + letter.charCodeAt(0)]);
  const path = glyphs.map((glyph, i) => glyph ? outline(glyph, i * FONT.advance) : "").join("");
  return (
    <>
      <Shape path={path} width={text.length * FONT.advance - 1} height={FONT.capHeight} />
      <span class="q-unseen">{text}</span>
    </>
  );
}

export function Icon({ name }: { name: string }): VNode {
  const icon = (icons ??= textSheet(iconArt, "icons.txt")())[name];
  return <Shape path={outline(icon)} width={icon.width} height={icon.height} />;
}

export function paintBitmap(
  canvas: HTMLCanvasElement,
  { width, height, data }: Bitmap,
): HTMLCanvasElement {
  Object.assign(canvas, { width, height }).getContext("2d")!.putImageData(
    new ImageData(Uint8ClampedArray.from(data), width),
    0,
    0,
  );
  canvas.oncontextrestored = () => paintBitmap(canvas, { width, height, data });
  return canvas;
}

export function Picture({ bitmap }: { bitmap: Bitmap }): VNode {
  return (
    <canvas
      class="q-picture"
      ref={(canvas) => void (canvas && paintBitmap(canvas, bitmap))}
      aria-hidden="true"
    />
  );
}

/** An animation's name gives its first frame. */
export async function loadSprites(game: Game): Promise<Record<string, Bitmap>> {
  const sheets = await Promise.all(game.sprites.map((sheet) => sheet()));
  const sprites: Record<string, Bitmap> = Object.assign({}, ...sheets);
  for (const [name, bitmap] of Object.entries(sprites)) {
    if (name.endsWith(".0")) sprites[name.slice(0, -2)] ??= bitmap;
  }
  return sprites;
}

/** A game's sprites by name: none until its sheets have loaded. */
export function useSprites(game: Game): Record<string, Bitmap> {
  const [sprites, setSprites] = useState<Record<string, Bitmap>>({});
  useEffect(() => {
    loadSprites(game).then(setSprites);
  }, [game]);
  return sprites;
}
