import { defineEvent, type EventType } from "../../src/core/component.ts";
import { DIRECTIONS } from "../../src/core/geometry.ts";

/**
 * A swept body met the tile at `column` and `row` of `layer`, which is the name of a tile layer or of
 * a grid. The rest is as in the `Contact` that reports it too, whose `other` is `NO_ENTITY`.
 */
export const TileContact: EventType<{
  readonly entity: "entity";
  readonly layer: "text";
  readonly column: "i32";
  readonly row: "i32";
  readonly normalX: "i8";
  readonly normalY: "i8";
  readonly x: "cells";
  readonly y: "cells";
}> = /* @__PURE__ */ defineEvent("TileContact", {
  entity: "entity",
  layer: "text",
  column: "i32",
  row: "i32",
  normalX: "i8",
  normalY: "i8",
  x: "cells",
  y: "cells",
});

/** A step was `Blocked` by a solid tile, which was in the way of the entity or of what it pushed. */
export const TileBlocked: EventType<{
  readonly entity: "entity";
  readonly direction: typeof DIRECTIONS;
  readonly layer: "text";
  readonly column: "i32";
  readonly row: "i32";
}> = /* @__PURE__ */ defineEvent("TileBlocked", {
  entity: "entity",
  direction: DIRECTIONS,
  layer: "text",
  column: "i32",
  row: "i32",
});
