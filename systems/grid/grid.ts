import { defineSingleton, type Singleton } from "../../src/core/component.ts";
import { checkInteger, describe, unknownName } from "../../src/core/describe.ts";
import { cellOf, DIRECTIONS, OFFSETS, type Point } from "../../src/core/geometry.ts";
import { modulo } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";

type Stored = Singleton<{ readonly rows: { readonly list: "text" } }>;

/** A grid of letters in one world. It reads and writes the world, so it is in snapshots and hashes. */
export class GridState<Letter extends string> {
  /** @internal */
  constructor(
    private readonly world: World,
    private readonly stored: Stored,
    private readonly letters: readonly Letter[],
    private readonly wrap: boolean,
  ) {}

  /** The rows, from the top. There are none until `load` or `clear`. */
  get rows(): readonly string[] {
    return this.world.get(this.stored).rows;
  }

  /** In cells. */
  get width(): number {
    return this.rows[0]?.length ?? 0;
  }

  /** In cells. */
  get height(): number {
    return this.rows.length;
  }

  /** Replaces the grid with lines of text. Blank lines and spaces around each line are dropped. */
  load(text: string): this {
    const rows = text.split("\n").map((row) => row.trim()).filter(Boolean),
      { name } = this.stored.definition;
    rows.forEach((row, y) => {
      if (row.length !== rows[0].length) {
        throw new Error(
          `${name}, row ${y + 1}: it has ${row.length} cells, and row 1 has ${rows[0].length}`,
        );
      }
      for (const letter of row) this.#known(letter, `letter in row ${y + 1} of ${name},`);
    });
    return this.#write(rows);
  }

  /** Replaces the grid with an empty one, by default as large as the field. */
  clear(width: number = this.world.field.width, height: number = this.world.field.height): this {
    return this.#write(new Array(height).fill(this.letters[0].repeat(width)));
  }

  /** The rows, a line each. */
  text(): string {
    return this.rows.join("\n");
  }

  /** The letter in the cell that holds a point, or `undefined` outside the grid. */
  at(point: Point): Letter | undefined {
    const { x, y } = this.#place(point);
    return this.rows[y]?.[x] as Letter | undefined;
  }

  /** Sets the letter in the cell that holds a point. It throws outside the grid. */
  put(point: Point, letter: Letter): this {
    const { x, y } = this.#place(point), { rows } = this, { name } = this.stored.definition;
    if (!rows[y]?.[x]) {
      throw new RangeError(
        `${describe(point)} is outside ${name}, which is ${this.width} by ${this.height}`,
      );
    }
    return this.#write(
      rows.with(
        y,
        rows[y].slice(0, x) + this.#known(letter, `${name} letter`) + rows[y].slice(x + 1),
      ),
    );
  }

  /** The cells that hold any of some letters, row by row. */
  cells(...letters: readonly Letter[]): Point[] {
    return this.rows.flatMap((row, y) =>
      [...row].flatMap((letter, x) => letters.includes(letter as Letter) ? [{ x, y }] : [])
    );
  }

  /** Takes a row out. Those above it fall, and an empty one comes in at the top. */
  removeRow(y: number): this {
    checkInteger("The row", y, 0, this.height - 1);
    return this.#write([this.letters[0].repeat(this.width), ...this.rows.toSpliced(y, 1)]);
  }

  /** The cells beside one, clockwise from above, that are in the grid. */
  neighbours(point: Point): Point[] {
    return DIRECTIONS.map((way) =>
      this.#place({ x: point.x + OFFSETS[way].x, y: point.y + OFFSETS[way].y })
    )
      .filter((cell) => this.at(cell) !== undefined);
  }

  /** Steps from a cell to each other, as `[y][x]`, through the letters given; `Infinity` if cut off. */
  distances(from: Point, through: readonly Letter[]): number[][] {
    const steps = this.rows.map((row) => new Array<number>(row.length).fill(Infinity));
    const queue = this.at(from) === undefined ? [] : [this.#place(from)];
    for (const { x, y } of queue) steps[y][x] = 0;
    for (const cell of queue) {
      for (const next of this.neighbours(cell)) {
        if (steps[next.y][next.x] < Infinity || !through.includes(this.at(next)!)) continue;
        steps[next.y][next.x] = steps[cell.y][cell.x] + 1;
        queue.push(next);
      }
    }
    return steps;
  }

  #place(point: Point): Point {
    const { x, y } = cellOf(point);
    return this.wrap ? { x: modulo(x, this.width), y: modulo(y, this.height) } : { x, y };
  }

  #known(letter: string, what: string): string {
    if (this.letters.includes(letter as Letter)) return letter;
    throw unknownName(what, letter, this.letters);
  }

  #write(rows: readonly string[]): this {
    this.world.set(this.stored, { rows });
    return this;
  }
}

/**
 * Declares a grid that each world holds once. Each letter is one character other than a space, and
 * the first is the empty cell. Call the result with a world to use that world's grid.
 */
export function defineGrid<const Letter extends string>(
  name: string,
  letters: readonly Letter[],
  { wrap = false }: { readonly wrap?: boolean } = {},
): (world: World) => GridState<Letter> {
  if (letters.length === 0 || !letters.every((letter) => /^\S$/.test(letter))) {
    throw new Error(
      `${name} needs letters of one character each, and no space, not ${describe(letters)}`,
    );
  }
  const stored = defineSingleton(name, { rows: { list: "text" } });
  const gridOf = (world: World): GridState<Letter> => new GridState(world, stored, letters, wrap);
  // The definition is what lets a cache list the grid among its sources, and with the letters,
  // what lets it be read as tiles.
  return Object.assign(gridOf, { definition: stored.definition, letters });
}
