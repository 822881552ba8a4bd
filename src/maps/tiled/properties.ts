import * as v from "valibot";
import { check, COLOR, COUNT, FLAG, inside, LIST, or, TEXT, whole, within } from "../fields.ts";
import type { Budget } from "../limits.ts";
import type { MapProperties, MapValue } from "../map.ts";

const VALUE = v.object({
  type: or(TEXT, "string"),
  value: v.optional(v.unknown()),
  members: v.optional(v.unknown()),
});
const NAMED = v.object({ name: TEXT });
const INT = whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
const FLOAT = within(-Number.MAX_VALUE, Number.MAX_VALUE);

function readValue(node: unknown, place: string, budget: Budget): MapValue {
  const { type, value = "", members } = check(VALUE, node, place);
  switch (type) {
    case "int":
      return check(INT, value, place);
    case "float":
      return check(FLOAT, value, place);
    case "bool":
      return check(FLAG, value, place);
    case "color":
      return value === "" ? null : check(COLOR, value, place).rgb;
    case "object":
      return check(COUNT, value || 0, place) || null;
    case "list": {
      const items = check(LIST, value, place);
      budget.spend("properties, points and frames", items.length, place);
      return items.map((item, i) => readValue(item, `${place}, item ${i + 1}`, budget));
    }
    case "class":
      // JSON gives a class's members with no types.
      return members ? readProperties(members, place, budget) : (value || {}) as MapProperties;
    default:
      return value as MapValue;
  }
}

/** A list of properties; or, as JSON had them before Tiled 1.2, a record beside one of `types`. */
function readProperties(
  node: unknown,
  place: string,
  budget: Budget,
  types?: unknown,
): MapProperties {
  const list = node && typeof node === "object" && !Array.isArray(node)
    ? Object.entries(node).map(([name, value]) => {
      const type = Object(types)[name];
      return { name, value, type: typeof type === "string" ? type : undefined };
    })
    : check(LIST, node, `${place}, properties`);
  budget.spend("properties, points and frames", list.length, place);
  return Object.fromEntries(list.map((each) => {
    const here = inside(place, "property", each, "name");
    return [check(NAMED, each, here).name, readValue(each, here, budget)];
  }));
}

/** The properties of a map, layer, tile or object. */
export function propertiesOf(node: unknown, place: string, budget: Budget): MapProperties {
  const { properties, propertytypes } = Object(node);
  return properties ? readProperties(properties, place, budget, propertytypes) : {};
}

function isRecord(value: MapValue | undefined): value is MapProperties {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lays `own` over `inherited`. A class lists only the members that it changes. */
export function inherit(
  inherited: MapProperties,
  own: MapProperties,
  place: string,
  budget: Budget,
): MapProperties {
  const entries = Object.entries(inherited);
  if (entries.length === 0) return own;
  budget.spend("properties, points and frames", entries.length, place);
  return Object.fromEntries([
    ...entries,
    ...Object.entries(own).map(([name, value]) => {
      const base = inherited[name];
      return [
        name,
        isRecord(value) && isRecord(base) ? inherit(base, value, place, budget) : value,
      ];
    }),
  ]);
}
