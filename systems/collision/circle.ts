import { Body } from "../../components/body.ts";
import { Trigger } from "../../components/trigger.ts";
import type { Component, Part } from "../../src/core/component.ts";
import { describe } from "../../src/core/describe.ts";
import { toCells, toUnits } from "../../src/core/units.ts";
import { BodyShape, TriggerShape } from "./shapes.ts";

/**
 * The parts of a round `Body` or `Trigger` whose centre is the entity's position. `values` are its
 * other fields.
 */
export function centeredCircle<Kind extends typeof Body | typeof Trigger>(
  kind: Kind,
  radius: number,
  values?: Omit<NonNullable<Parameters<Kind>[0]>, "width" | "height">,
): Part[] {
  if (kind !== Body && kind !== Trigger) {
    const name = (kind as Partial<Component> | undefined)?.definition?.name ?? describe(kind);
    throw new TypeError(`A circle is a Body or a Trigger, not ${name}`);
  }
  if (!Number.isFinite(radius) || toUnits(radius) <= 0) {
    throw new RangeError(`A circle needs a radius above 0, not ${describe(radius)}`);
  }
  const half = toCells(toUnits(radius)), shape = kind === Body ? BodyShape : TriggerShape;
  return [
    kind({ ...values, width: 2 * half, height: 2 * half }),
    shape({ offsetX: -half, offsetY: -half, circle: true }),
  ];
}
