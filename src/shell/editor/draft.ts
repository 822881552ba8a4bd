import type { Edge } from "../../core/field.ts";
import type { AnySettings } from "../../host/game.ts";
import type { Item } from "../storage/library.ts";
import type { FormEditor, Grid, GridEditor } from "../cabinet/editor_types.ts";
import { type Signal, signal } from "@preact/signals";

/** Something being edited. */
abstract class Draft<Value> {
  name: string;
  /** While a save is under way. */
  saving = false;
  readonly #value: Signal<Value>;
  #saved: string;
  readonly #past: Value[] = [];
  #future: Value[] = [];

  /** `item` is the library's item that it started from. */
  constructor(
    readonly kind: string,
    readonly label: string,
    value: Value,
    public item?: Item,
  ) {
    this.#value = signal(value);
    this.name = item?.name ?? "";
    this.#saved = JSON.stringify(value);
  }

  abstract get problems(): readonly { message: string; x?: number; y?: number }[];
  abstract write(): string;

  get value(): Value {
    return this.#value.value;
  }

  get unsaved(): boolean {
    return JSON.stringify(this.value) !== this.#saved;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** With `continues`, one undo takes back this change along with the last. Says if anything changed. */
  change(value: Value, continues = false): boolean {
    if (JSON.stringify(value) === JSON.stringify(this.value)) return false;
    if (!continues) this.#past.push(this.value);
    this.#future = [];
    this.#value.value = value;
    return true;
  }

  undo(): void {
    if (!this.canUndo) return;
    this.#future.push(this.value);
    this.#value.value = this.#past.pop()!;
  }

  redo(): void {
    if (!this.canRedo) return;
    this.#past.push(this.value);
    this.#value.value = this.#future.pop()!;
  }
}

export class FormDraft extends Draft<readonly number[]> {
  constructor(
    readonly editor: FormEditor,
    ...rest: ConstructorParameters<typeof Draft<readonly number[]>>
  ) {
    super(...rest);
  }

  get problems(): { message: string }[] {
    return this.editor.problems(this.value).map((message) => ({ message }));
  }

  write(): string {
    return this.editor.write(this.value);
  }
}

export class GridDraft extends Draft<Grid> {
  constructor(
    readonly editor: GridEditor<AnySettings>,
    ...rest: ConstructorParameters<typeof Draft<Grid>>
  ) {
    super(...rest);
  }

  get width(): number {
    return this.value.rows[0].length;
  }

  get height(): number {
    return this.value.rows.length;
  }

  get problems(): ReturnType<GridEditor<AnySettings>["problems"]> {
    return this.editor.problems(this.value);
  }

  write(): string {
    return this.editor.write(this.value, this.name);
  }

  /** Whether a cell holds a brush, alone or as a part. */
  holds(x: number, y: number, letter: string): boolean {
    const under = this.value.rows[y]?.[x];
    return under === letter || !!under && this.#partsOf(under).includes(letter);
  }

  paint(x: number, y: number, letter: string, continues = false): boolean {
    const grid = this.editor.beforePaint?.(this.value, letter) ?? this.value;
    return this.#put(grid, x, y, continues, (under) => this.#joined(letter, under) ?? letter);
  }

  /** Empties a cell, but for what could share it with the brush `letter`. */
  erase(x: number, y: number, letter: string, continues = false): boolean {
    return this.#put(this.value, x, y, continues, (under) => {
      const joined = under !== letter && this.#joined(letter, under);
      return joined ? this.#partsOf(joined).replace(letter, "") : this.editor.palette[0].letter;
    });
  }

  #partsOf(letter: string): string {
    return this.editor.palette.find((brush) => brush.letter === letter)?.parts ?? letter;
  }

  /** The brush that is `letter` together with some other part of `under`. */
  #joined(letter: string, under: string): string | undefined {
    const others = this.#partsOf(under).replace(letter, "");
    return this.editor.palette.find(({ parts }) =>
      parts?.includes(letter) && others.includes(parts.replace(letter, ""))
    )?.letter;
  }

  #put(
    grid: Grid,
    x: number,
    y: number,
    continues: boolean,
    over: (under: string) => string,
  ): boolean {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return false;
    const row = grid.rows[y], changed = row.slice(0, x) + over(row[x]) + row.slice(x + 1);
    return this.change({ ...grid, rows: grid.rows.with(y, changed) }, continues);
  }

  resize(width: number, height: number): void {
    const { palette: [{ letter }], sides: [min, max] } = this.editor;
    const [across, down] = [width, height].map((side) => Math.max(min, Math.min(max, side)));
    const rows = Array.from(
      { length: down },
      (_, y) => (this.value.rows[y] ?? "").slice(0, across).padEnd(across, letter),
    );
    this.change({ ...this.value, rows });
  }

  toggleWall(edge: Edge): void {
    const { open } = this.value;
    this.change({
      ...this.value,
      open: open.includes(edge) ? open.filter((other) => other !== edge) : [...open, edge],
    });
  }
}
