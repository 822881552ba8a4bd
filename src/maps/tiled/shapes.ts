import * as v from "valibot";
import { check, field, FLAG, NUMBER, or, TEXT } from "../fields.ts";
import { type Budget, TOTALS } from "../limits.ts";
import type { ObjectInfo } from "../map.ts";

/** XML has them in one text. The split stops where they would be refused in any case. */
const POINTS = field(
  "a list of points",
  (value) =>
    typeof value === "string"
      ? value.split(/\s+/, TOTALS["properties, points and frames"] + 3).filter(Boolean)
      : Array.isArray(value)
      ? value as unknown[]
      : undefined,
);
const SHAPE = v.object({
  x: or(NUMBER, 0),
  y: or(NUMBER, 0),
  width: or(NUMBER, 0),
  height: or(NUMBER, 0),
  rotation: or(NUMBER, 0),
  ellipse: v.nullish(FLAG),
  capsule: v.nullish(FLAG),
  point: v.nullish(FLAG),
  polygon: v.nullish(POINTS),
  polyline: v.nullish(POINTS),
  text: v.nullish(v.object({ text: or(TEXT, "") })),
});
const POINT = v.object({ x: NUMBER, y: NUMBER });

type Shape = Pick<
  ObjectInfo,
  "x" | "y" | "width" | "height" | "rotation" | "origin" | "shape" | "points" | "text"
>;

/** An object's outline. That of a polygon or polyline is the box around its points. */
export function readShape(node: unknown, place: string, budget: Budget): Shape {
  const read = check(SHAPE, node, place), list = read.polygon ?? read.polyline ?? [];
  const shape = (["polygon", "polyline", "ellipse", "capsule", "point", "text"] as const)
    .find((name) => read[name]) ?? "rectangle";
  budget.spend("properties, points and frames", list.length, place);
  const points = list.map((point, i) => {
    const [x, y] = typeof point === "string" ? point.split(",") : [];
    return check(POINT, x === undefined ? point : { x, y }, `${place}, point ${i + 1}`);
  });
  const span = (axis: "x" | "y", length: number): [number, number] => {
    if (points.length === 0) return [Math.min(0, length), Math.abs(length)];
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
    return [low, points.reduce((most, point) => Math.max(most, point[axis]), low) - low];
  };
  const [left, width] = span("x", read.width), [top, height] = span("y", read.height);
  return {
    shape,
    x: read.x + left,
    y: read.y + top,
    width,
    height,
    rotation: read.rotation % 360 * Math.PI / 180,
    origin: { x: width && (0 - left) / width, y: height && (0 - top) / height },
    points: points.map(({ x, y }) => ({ x: x - left, y: y - top })),
    text: read.text?.text ?? "",
  };
}
