import { channels } from "../style.ts";

/** Pixels, row by row from the top, as four bytes each: red, green, blue and alpha. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  /** For a panel: the pixels at each side that keep their size while the middle stretches. */
  readonly nineSlice?: {
    readonly left: number;
    readonly top: number;
    readonly right: number;
    readonly bottom: number;
  };
}

/** A source of named pictures. It is read when a game is first drawn, and never by its rules. */
export type SpriteSheet = () =>
  | Readonly<Record<string, Bitmap>>
  | Promise<Readonly<Record<string, Bitmap>>>;

interface Block {
  readonly names: readonly string[];
  readonly rows: string[][];
}

/**
 * A sheet drawn as text. `k = 1a1c2c` gives a letter its colour (two more digits add alpha); `.` is
 * clear and `#` is white. `[hero coin]` starts sprites that stand side by side in the lines below,
 * a space apart. `//` starts a comment. `fileName` is for error messages.
 */
export function textSheet(text: string, fileName = "sprite sheet"): () => Record<string, Bitmap> {
  return () => {
    const palette = new Map([[".", [0, 0, 0, 0]], ["#", [255, 255, 255, 255]]]);
    const blocks: Block[] = [];
    const bitmaps: Record<string, Bitmap> = Object.create(null);
    const defined = new Set<string>();

    text.split(/\r\n?|\n/).forEach((raw, index) => {
      const fail = (cause: string): never => {
        throw new Error(`${fileName}, line ${index + 1}: ${cause}`);
      };
      const line = raw.replace(/\/\/.*/, "").trim();
      if (line.startsWith("[")) {
        const names = line.match(/^\[(.+)\]$/)?.[1].trim().split(/\s+/) ?? fail("expected [names]");
        for (const name of names) {
          if (defined.has(name)) fail(`there is already a sprite named ${name}`);
          defined.add(name);
        }
        blocks.push({ names, rows: [] });
      } else if (line.includes("=")) {
        const [, letter, rgb, alpha = "ff"] =
          line.match(/^(\S)\s*=\s*#?([\da-f]{6})([\da-f]{2})?$/i) ??
            fail("expected a colour, such as k = 1a1c2c");
        if (palette.has(letter)) fail(`${letter} already has a colour`);
        palette.set(letter, [...channels(parseInt(rgb, 16)), parseInt(alpha, 16)]);
      } else if (line) {
        const { names, rows } = blocks.at(-1) ?? fail("expected [name] before the first row");
        const row = line.split(/\s+/);
        if (row.length !== names.length) {
          fail(`expected ${names.length} sprites, found ${row.length}`);
        }
        row.forEach((part, i) => {
          const width = (rows[0] ?? row)[i].length;
          if (part.length !== width) fail(`${names[i]} is ${width} wide, but ${part.length} here`);
          for (const letter of part) if (!palette.has(letter)) fail(`${letter} has no colour yet`);
        });
        rows.push(row);
      }
    });

    for (const { names, rows } of blocks) {
      if (rows.length === 0) throw new Error(`${fileName}: [${names.join(" ")}] has no rows`);
      names.forEach((name, i) => {
        const bytes = rows.flatMap((row) => [...row[i]].flatMap((letter) => palette.get(letter)!));
        bitmaps[name] = {
          width: rows[0][i].length,
          height: rows.length,
          data: Uint8Array.from(bytes),
        };
      });
    }
    return bitmaps;
  };
}
