import * as v from "valibot";
import { describe } from "../../core/describe.ts";
import { check, COLOR, COUNT, inside, LIST, NUMBER, or, TEXT, whole } from "../fields.ts";
import { type Budget, MAX_TILE_SIDE } from "../limits.ts";
import type { MapProperties, MapValue, ObjectInfo } from "../map.ts";
import type { Tilesets } from "./tilesets.ts";

const FIELD = v.object({ __identifier: TEXT, __type: TEXT, __value: v.optional(v.unknown()) });
const POINT = v.object({ cx: NUMBER, cy: NUMBER });
const REFERENCE = v.object({ entityIid: TEXT });
const SIDE = whole(1, MAX_TILE_SIDE);
const ENTITY = v.object({
  __identifier: TEXT,
  __pivot: v.nullish(v.tuple([NUMBER, NUMBER]), [0, 0]),
  __tile: v.nullish(v.object({
    tilesetUid: COUNT,
    x: or(COUNT, 0),
    y: or(COUNT, 0),
    w: v.nullish(SIDE),
    h: v.nullish(SIDE),
    /** Before LDtk 1.0. */
    srcRect: v.nullish(v.tuple([COUNT, COUNT, SIDE, SIDE])),
  })),
  iid: or(TEXT, ""),
  defUid: or(COUNT, 0),
  px: v.tuple([NUMBER, NUMBER]),
  width: v.nullish(COUNT),
  height: v.nullish(COUNT),
  fieldInstances: LIST,
});

export const ENTITY_DEFINITION = v.object({
  uid: COUNT,
  identifier: TEXT,
  width: or(COUNT, 16),
  height: or(COUNT, 16),
  tileRenderMode: or(TEXT, "Stretch"),
});

/** What the entities and fields of one layer are read with. */
export interface EntityContext {
  readonly budget: Budget;
  readonly warnings: Set<string>;
  readonly tilesets: Tilesets;
  readonly definitions: ReadonlyMap<number, v.InferOutput<typeof ENTITY_DEFINITION>>;
  /** The level's cells to one of the layer's. */
  readonly scale: number;
}

function readValue(type: string, value: unknown, scale: number, place: string): MapValue {
  if (value === null || value === undefined) return null;
  if (type === "Color") return check(COLOR, value, place).rgb;
  if (type === "EntityRef") return check(REFERENCE, value, place).entityIid;
  if (type !== "Point") return value as MapValue;
  const { cx, cy } = check(POINT, value, place);
  return { x: cx * scale, y: cy * scale };
}

/** LDtk writes every field out, with its default where it was left alone. */
export function readFields(
  nodes: readonly unknown[],
  parent: string,
  { budget, scale }: Pick<EntityContext, "budget" | "scale">,
): MapProperties {
  budget.spend("properties, points and frames", nodes.length, parent);
  return Object.fromEntries(nodes.map((node) => {
    const place = inside(parent, "field", node, "__identifier");
    const { __identifier: name, __type: type, __value: value } = check(FIELD, node, place);
    const itemType = type.match(/^Array<(.*)>$/)?.[1];
    if (!itemType) return [name, readValue(type, value, scale, place)];
    const items = check(LIST, value, place);
    budget.spend("properties, points and frames", items.length, place);
    return [name, items.map((item) => readValue(itemType, item, scale, place))];
  }));
}

export async function readEntity(
  node: unknown,
  place: string,
  context: EntityContext,
): Promise<ObjectInfo> {
  const entity = check(ENTITY, node, place), definition = context.definitions.get(entity.defUid);
  const width = entity.width ?? definition?.width ?? 0;
  const height = entity.height ?? definition?.height ?? 0;
  const { __tile: rect, __pivot: [pivotX, pivotY] } = entity;
  const set = rect && await context.tilesets.open(rect.tilesetUid, place);
  let tile: ObjectInfo["tile"];
  if (set) {
    const [x, y, w, h] = rect.srcRect ?? [rect.x, rect.y, rect.w ?? set.size, rect.h ?? set.size];
    const mode = definition?.tileRenderMode ?? "";
    if (["Cover", "Repeat", "NineSlice"].includes(mode) && (width !== w || height !== h)) {
      context.warnings.add(
        `entity ${
          describe(entity.__identifier)
        }: the tile mode ${mode} is not supported, so its sprite is stretched`,
      );
    }
    const scale = mode === "FitInside" ? Math.min(width / w, height / h) : +/^FullSize/.test(mode);
    const across = scale ? w * scale : width, down = scale ? h * scale : height;
    tile = {
      cell: set.numberOf(x, y, place, { width: w, height: h }),
      area: {
        x: (width - across) * pivotX,
        y: (height - down) * pivotY,
        width: across,
        height: down,
      },
    };
  }
  return {
    id: entity.iid,
    name: "",
    class: entity.__identifier,
    shape: "rectangle",
    x: entity.px[0] - pivotX * width,
    y: entity.px[1] - pivotY * height,
    width,
    height,
    rotation: 0,
    origin: { x: pivotX, y: pivotY },
    visible: true,
    opacity: 1,
    points: [],
    text: "",
    properties: readFields(entity.fieldInstances, place, context),
    tile,
  };
}
