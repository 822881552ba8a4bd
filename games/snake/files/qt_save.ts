import { type Direction, opposite, type Point, type World } from "@quadrille/core";
import { bodyOf, foodsOf, nextWay, obstaclesIn } from "../rules.ts";
import { LIMITS, QT_SIDE, type QtSave, wayBetween } from "../settings.ts";
import { Head, Tally } from "../state.ts";
import { TokenReader } from "./tokens.ts";

const CODE = { empty: 0, obstacle: 1, body: 2, head: 3, apple: 4 } as const;
const WAYS: readonly Direction[] = ["right", "down", "left", "up"];
const AREA = QT_SIDE * QT_SIDE;

const indexOf = ({ x, y }: Point): number => y * QT_SIDE + x;
const placeOf = ({ x, y }: Point): string => `row ${y}, column ${x}`;

function cellsWith(grid: readonly number[], wanted: number): Point[] {
  return grid.flatMap((code, i) =>
    code === wanted ? [{ x: i % QT_SIDE, y: Math.floor(i / QT_SIDE) }] : []
  );
}

function readGrid(reader: TokenReader): number[] {
  const grid: number[] = [], singles = ["head", "apple"] as const;
  while (grid.length < AREA) {
    const code = reader.integer("a cell code", [CODE.empty, CODE.apple]);
    const single = singles.find((name) => CODE[name] === code);
    if (single && grid.includes(code)) throw reader.error(`one ${single} (${code})`, "a second");
    grid.push(code);
  }
  const missing = singles.find((name) => !grid.includes(CODE[name]));
  if (missing) throw reader.error(`one ${missing} (${CODE[missing]}) in the grid`, "none");
  return grid;
}

function readBody(reader: TokenReader, grid: readonly number[]): Point[] {
  const length = reader.integer("the snake's length", [2, AREA]);
  const drawn = cellsWith(grid, CODE.body).length + 1;
  if (length !== drawn) throw reader.error(`the grid's length of snake, ${drawn}`, `${length}`);
  const body: Point[] = [], seen = new Set<number>();
  while (body.length < length) {
    const y = reader.integer("a segment's row", [0, QT_SIDE - 1]);
    const cell = { x: reader.integer("a segment's column", [0, QT_SIDE - 1]), y };
    const part = body.length === length - 1 ? "head" : "body", last = body.at(-1);
    if (grid[indexOf(cell)] !== CODE[part]) {
      throw reader.error(`a cell that the grid marks as ${part} (${CODE[part]})`, placeOf(cell));
    }
    if (seen.has(indexOf(cell)) || (last && !wayBetween(last, cell))) {
      throw reader.error("a new cell beside the segment before", placeOf(cell));
    }
    seen.add(indexOf(cell));
    body.push(cell);
  }
  return body;
}

/** Reads a qtSnake `.save`, for the setting `saved`. */
export function readQtSave(text: string, fileName: string): QtSave {
  const reader = new TokenReader(text, fileName);
  const steps = reader.integer("the number of steps", LIMITS.counter);
  const apples = reader.integer("the number of apples", LIMITS.counter);
  const grid = readGrid(reader), body = readBody(reader, grid);
  const growth = reader.integer("the growth owed", LIMITS.growth);
  const direction = WAYS[reader.integer("the direction", [0, WAYS.length - 1])];
  if (opposite(direction) === wayBetween(body.at(-2)!, body.at(-1)!)) {
    throw reader.error("a direction that does not lead into the neck", direction);
  }
  reader.end();
  const obstacles = cellsWith(grid, CODE.obstacle), [apple] = cellsWith(grid, CODE.apple);
  return { steps, apples, body, obstacles, apple, growth, direction };
}

/** The text of a `.save`, as the original writes it. It throws if the board has no apple. */
export function writeQtSave(world: World): string {
  const body = bodyOf(world), [apple] = foodsOf(world), { steps, score } = world.get(Tally);
  if (!apple) throw new Error("Only a game that is under way can be saved");
  const grid = Array.from({ length: QT_SIDE }, () => Array<number>(QT_SIDE).fill(CODE.empty));
  for (const { x, y } of obstaclesIn(world)) grid[y][x] = CODE.obstacle;
  body.forEach(({ x, y }, i) => grid[y][x] = i === body.length - 1 ? CODE.head : CODE.body);
  grid[apple.y][apple.x] = CODE.apple;
  const sections = [
    [`${steps} ${score}`],
    grid.map((row) => `${row.join(" ")} `),
    [body.length, ...body.map(({ x, y }) => `${y} ${x}`)],
    [`${world.get(world.only(Head), Head).growth} ${WAYS.indexOf(nextWay(world))}`],
  ];
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}
