import { ALL_LAYERS } from "../../components/body.ts";
import type { ComponentType } from "../../src/core/component.ts";
import { checkInteger, describe, unknownName } from "../../src/core/describe.ts";
import type { Point } from "../../src/core/geometry.ts";
import { derived } from "../../src/core/state.ts";
import { onLoop, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import type { TileSource } from "../../src/render/tiles/looks.ts";
import { MAX_TILE } from "../../src/render/tiles/tile.ts";
import { AStar, noPath, type Path } from "./a_star.ts";
import { Area } from "./area.ts";
import { CostMap, MAX_COST, MAX_SEARCH, STRAIGHT, type TerrainRules, WALL } from "./cost_map.ts";
import { DistanceField } from "./distance_field.ts";
import { Flood } from "./flood.ts";
import { checkOptions } from "./options.ts";
import { type Place, PlaceReader } from "./place.ts";
import { spansOf } from "./span.ts";
import { Waypoints } from "./waypoints.ts";

/** What is in the way, and what each step costs. By default, solid tiles are walls and all else costs 1. */
export interface TerrainOptions {
  /** The grid, or the name of the tile layer, that `costs` is about. Beyond its bounds all is wall. */
  readonly over?: TileSource;
  /** The cost of entering each letter or tile: 1 to 100, or `Infinity` for a wall. The others cost 1. */
  readonly costs?: Readonly<Record<number | string, number>>;
  /** The collision layers whose solid tiles are walls. The default is all of them. */
  readonly mask?: number;
  /** Entities with this component are walls, in each cell that their box covers any of. */
  readonly walls?: ComponentType;
  /** Allows diagonal steps, at 1.4 times the cost, that cut no corner of a wall or of dearer ground. */
  readonly diagonals?: boolean;
}

/** Options of one search. */
export interface SearchOptions {
  /** Ways that cost more are not looked for. */
  readonly maxDistance?: number;
  /** Places that are walls in this search alone, in each cell that they cover any of. */
  readonly blocked?: Iterable<Place>;
}

/** Options of {@link Terrain.findPath}. */
export interface PathOptions extends SearchOptions {
  /** The most cells to look from. The default is 262,144. */
  readonly maxCells?: number;
}

/** How many distance fields a terrain keeps, and how many cells among all but the newest. */
const KEPT_FIELDS = 32, KEPT_CELLS = MAX_SEARCH;
const MAX_BLOCKED = 512 * 512;

/** Finds ways across one world. Its answers follow from the world's state alone. */
export class Terrain {
  readonly #map: CostMap;
  readonly #places: PlaceReader;
  /** By what was asked, with the one that was used last at the end. */
  readonly #fields = new Map<string, Waypoints>();
  #version = 0;

  /** @internal */
  constructor(world: World, rules: TerrainRules) {
    this.#map = new CostMap(world, rules);
    this.#places = new PlaceReader(world);
  }

  /**
   * The ways from everywhere to the nearest of some goals. Ask for it in each tick: it is worked out
   * again only when a goal's cell or the terrain has changed.
   */
  distancesTo(goals: Place | Iterable<Place>, options: SearchOptions = {}): DistanceField {
    checkOptions("distancesTo", options, ["maxDistance", "blocked"]);
    const limit = limitOf(options), blocked = this.#blocked(options);
    const cells: Point[] = [], aims: Point[] = [];
    for (const goal of isIterable(goals) ? goals : [goals]) {
      cells.push(this.#cellOf(goal));
      aims.push(this.#aimOf(goal));
    }
    this.#map.follow();
    if (this.#version !== this.#map.version) this.#fields.clear();
    this.#version = this.#map.version;
    const key = `${limit} ${cells.map(nameOf)} ${blocked.map(nameOf)}`;
    const waypoints = this.#fields.get(key) ?? this.#flood(cells, limit, blocked);
    this.#fields.delete(key);
    this.#fields.set(key, waypoints);
    return new DistanceField(waypoints, this.#places, aims);
  }

  /** A cheapest way from one place to another, by A*. It may start in a wall, but not end in one. */
  findPath(from: Place, to: Place, options: PathOptions = {}): Path {
    checkOptions("findPath", options, ["maxDistance", "maxCells", "blocked"]);
    const maxCells = checkInteger("maxCells", options.maxCells ?? 512 * 512, 0, MAX_SEARCH);
    const start = this.#cellOf(from), goal = this.#cellOf(to), limit = limitOf(options);
    const search = new AStar(this.#map, goal, this.#blocked(options));
    this.#map.follow();
    if (!this.#inField(start) || !this.#inField(goal)) return noPath("none");
    return search.run(start, limit, maxCells);
  }

  #flood(cells: readonly Point[], limit: number, blocked: readonly Point[]): Waypoints {
    const fields = this.#fields, goals = new Map<number, number>();
    let kept = 0;
    for (const { flood } of fields.values()) kept += flood.steps.length;
    for (const [key, { flood }] of fields) {
      if (fields.size < KEPT_FIELDS && kept <= KEPT_CELLS) break;
      kept -= flood.steps.length;
      fields.delete(key);
    }
    // The extra cell lets a follower at the rim see the walls beside it.
    const reach = Math.floor(limit / STRAIGHT) + 1;
    const area = new Area(this.#map, cells.filter((cell) => this.#inField(cell)), reach, blocked);
    const barred = new Set(blocked.map(({ x, y }) => area.indexOf(x, y)));
    cells.forEach(({ x, y }, number) => {
      const index = area.indexOf(x, y);
      if (index >= 0 && !barred.has(index) && !goals.has(index)) goals.set(index, number);
    });
    return new Waypoints(new Flood(area, goals.keys(), this.#map.rules.diagonals, limit), goals);
  }

  #cellOf(place: Place): Point {
    const { width, height, joinedX, joinedY } = this.#map.world.field;
    const { column, row } = this.#places.read(place);
    return { x: onLoop(column, joinedX ? width : 0), y: onLoop(row, joinedY ? height : 0) };
  }

  /** Where a goal lies within its cell. */
  #aimOf(goal: Place): Point {
    const { x, y, column, row } = this.#places.read(goal);
    // A point may round up onto the border, which belongs to the next cell.
    const within = (units: number): number => Math.min(units, UNITS_PER_CELL - 1);
    return { x: within(x - column * UNITS_PER_CELL), y: within(y - row * UNITS_PER_CELL) };
  }

  #blocked({ blocked = [] }: SearchOptions): Point[] {
    if (!isIterable(blocked)) {
      throw new TypeError(`blocked must be a list of places, not ${describe(blocked)}`);
    }
    const { field } = this.#map.world, cells: Point[] = [];
    for (const place of blocked) {
      const [[left, wide], [top, tall]] = spansOf(this.#places.read(place), field);
      if (cells.length + wide * tall > MAX_BLOCKED) {
        throw new RangeError(`blocked may cover at most ${MAX_BLOCKED} cells`);
      }
      for (let y = top; y < top + tall; y++) {
        for (let x = left; x < left + wide; x++) {
          cells.push({ x: x % field.width, y: y % field.height });
        }
      }
    }
    return cells;
  }

  #inField({ x, y }: Point): boolean {
    const { width, height } = this.#map.world.field;
    return x >= 0 && y >= 0 && x < width && y < height;
  }
}

function isIterable(value: unknown): value is Iterable<Place> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

function nameOf({ x, y }: Point): string {
  return `${x}:${y}`;
}

/** The greatest distance in the units of steps. Rounding must not lose a distance such as 4.2. */
function limitOf({ maxDistance = Infinity }: SearchOptions): number {
  if (typeof maxDistance === "number" && maxDistance >= 0) {
    return Math.floor(maxDistance * STRAIGHT + 1e-6);
  }
  throw new RangeError(`maxDistance must be 0 or more, not ${describe(maxDistance)}`);
}

function costsOf({ over, costs }: TerrainOptions): Map<number, number> {
  if (over === undefined && costs === undefined) return new Map();
  const { letters } = (over ?? {}) as { letters?: readonly string[] };
  if (typeof over !== "string" && !letters) {
    throw new TypeError(`A terrain is over a grid or a tile layer's name, not ${describe(over)}`);
  }
  if (typeof costs !== "object" || !costs) {
    throw new TypeError(`A terrain needs costs such as { "#": Infinity }, not ${describe(costs)}`);
  }
  return new Map(
    Object.entries(costs).map(([key, cost]) => {
      if (letters && !letters.includes(key)) throw unknownName("letter", key, letters);
      const tile = letters?.indexOf(key) ??
        checkInteger("A tile with a cost", /^\d+$/.test(key) ? +key : key, 0, MAX_TILE);
      const what = `The cost of ${describe(key)}, unless it is Infinity,`;
      return [tile, cost === Infinity ? WALL : checkInteger(what, cost, 1, MAX_COST)];
    }),
  );
}

/** Declares a way of getting about the field. Call the result with a world to find ways in that world. */
export function defineTerrain(options: TerrainOptions = {}): (world: World) => Terrain {
  checkOptions("defineTerrain", options, ["over", "costs", "mask", "walls", "diagonals"]);
  const { walls } = options;
  if (walls !== undefined && walls?.definition?.kind !== "component") {
    throw new TypeError(`A terrain's walls must be a component, not ${describe(walls)}`);
  }
  const rules: TerrainRules = {
    over: options.over,
    costs: costsOf(options),
    mask: checkInteger("A terrain's mask", options.mask ?? ALL_LAYERS, -(2 ** 31), ALL_LAYERS) | 0,
    walls,
    diagonals: Boolean(options.diagonals),
  };
  const create = (world: World): Terrain => new Terrain(world, rules);
  return (world) => derived(world, create);
}
