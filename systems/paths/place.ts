import { Body } from "../../components/body.ts";
import { Position } from "../../components/position.ts";
import { describe } from "../../src/core/describe.ts";
import { type Entity, idOf } from "../../src/core/entity.ts";
import type { Point, Rect } from "../../src/core/geometry.ts";
import { fitsCells } from "../../src/core/schema.ts";
import { STATE } from "../../src/core/state.ts";
import type { Store } from "../../src/core/store.ts";
import { cellOfUnits, toUnits, UNITS_PER_CELL } from "../../src/core/units.ts";
import type { World } from "../../src/core/world.ts";
import { shapes } from "../../src/space/shapes/hook.ts";

/**
 * Where a way starts or ends: a point, the middle of a box, or the middle of an entity's `Body`.
 * An entity with no body is one cell square. A point of whole numbers is a cell, and means its middle.
 */
export type Place = Entity | Point | Rect;

/** Reads places into its own fields, which are in units, and so allocates nothing. */
export class PlaceReader {
  /** The middle. */
  x = 0;
  y = 0;
  halfWidth = 0;
  halfHeight = 0;
  /** The cell that holds the middle. */
  column = 0;
  row = 0;
  #positions: Store | undefined;
  #bodies: Store | undefined;

  constructor(readonly world: World) {}

  read(place: Place): this {
    if (typeof place === "number") this.#readEntity(place);
    else this.#readShape(place as Rect);
    return this;
  }

  #readEntity(entity: Entity): void {
    const { registry } = this.world[STATE], id = idOf(entity);
    const positions = this.#positions ??= registry.store(Position.definition);
    const bodies = this.#bodies ??= registry.store(Body.definition);
    registry.checkRead?.(positions);
    registry.checkRead?.(bodies);
    // The world has the words for what is wrong.
    if (!registry.alive(entity) || !positions.holds(id)) this.world.get(entity, Position);
    const position = positions.columns as Record<string, Int32Array>;
    const body = bodies.columns as Record<string, Int32Array>, hasBody = bodies.holds(id);
    this.halfWidth = (hasBody ? body.widthUnits[id] : UNITS_PER_CELL) / 2;
    this.halfHeight = (hasBody ? body.heightUnits[id] : UNITS_PER_CELL) / 2;
    let x = position.xUnits[id], y = position.yUnits[id];
    if (hasBody && body.cell[id]) {
      x = cellOfUnits(x) * UNITS_PER_CELL;
      y = cellOfUnits(y) * UNITS_PER_CELL;
    }
    const shifted = hasBody && shapes.of?.(this.world, Body);
    if (shifted) {
      x += shifted.offsetX(id);
      y += shifted.offsetY(id);
    }
    this.column = cellOfUnits(this.x = x + this.halfWidth) | 0;
    this.row = cellOfUnits(this.y = y + this.halfHeight) | 0;
  }

  #readShape(shape: Rect): void {
    const { x, y, width = 0, height = 0 } = shape ?? {};
    if (!(fitsCells(x) && fitsCells(y) && fitsCells(width) && fitsCells(height))) {
      throw new TypeError(`Expected an entity, a point or a box, not ${describe(shape)}`);
    }
    const isCell = width === 0 && height === 0 && Number.isInteger(x) && Number.isInteger(y);
    const middle = isCell ? UNITS_PER_CELL / 2 : 0;
    this.x = toUnits(x) + (this.halfWidth = toUnits(width) / 2) + middle;
    this.y = toUnits(y) + (this.halfHeight = toUnits(height) / 2) + middle;
    this.column = Math.floor(x + width / 2) | 0;
    this.row = Math.floor(y + height / 2) | 0;
  }
}
