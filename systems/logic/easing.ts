import { unknownName } from "../../src/core/describe.ts";
import { cos, sin } from "../../src/core/math.ts";

type Curve = "Quad" | "Cubic" | "Quart" | "Sine" | "Expo" | "Circ" | "Back" | "Elastic" | "Bounce";

/** How a change is spread over its time. `in` starts gently, `out` ends gently, and `inOut` does both. */
export type Easing = "linear" | `${"in" | "out" | "inOut"}${Curve}`;

/** 2 to a power from -10 to 0. `Math.pow` differs between engines, so this sums a series. */
function twoToThe(power: number): number {
  const small = power * Math.LN2 / 16;
  let value = 1;
  for (let n = 12; n > 0; n--) value = 1 + value * small / n;
  for (let i = 0; i < 4; i++) value *= value;
  return value;
}

/** Rises from exactly 0 to 1, doubling ten times. */
const doubling = (t: number): number => (twoToThe(10 * t - 10) * 1024 - 1) / 1023;

/** Arcs that each last twice as long as the one before, and rise four times as high. */
function bounce(t: number): number {
  const time = t * 11,
    [middle, half] = time < 1 ? [0.5, 0.5] : time < 3 ? [2, 1] : time < 7 ? [5, 2] : [11, 4];
  return (half * half - (time - middle) * (time - middle)) / 16;
}

/** Makes `Back` go a tenth of the way too far. */
const OVERSHOOT = 1.70158;

/** Each is the `in` form. */
const CURVES: Readonly<Record<Curve, (t: number) => number>> = {
  Quad: (t) => t * t,
  Cubic: (t) => t * t * t,
  Quart: (t) => t * t * t * t,
  Sine: (t) => 1 - cos(t * Math.PI / 2),
  Expo: doubling,
  Circ: (t) => 1 - Math.sqrt(1 - t * t),
  Back: (t) => t * t * (t + OVERSHOOT * (t - 1)),
  Elastic: (t) => doubling(t) * sin(t * 6.5 * Math.PI),
  Bounce: bounce,
};

const EASINGS = new Map<string, (t: number) => number>([
  ["linear", (t) => t],
  ...Object.entries(CURVES).flatMap(([name, curve]): [string, (t: number) => number][] => [
    [`in${name}`, curve],
    [`out${name}`, (t) => 1 - curve(1 - t)],
    [`inOut${name}`, (t) => t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2],
  ]),
]);

/**
 * How far a change has got when `t` of its time has passed: 0 up to 0, and 1 from 1 on. It gives the
 * same bits in every JavaScript engine.
 */
export function ease(easing: Easing, t: number): number {
  const curve = EASINGS.get(easing);
  if (!curve) throw unknownName("easing", easing, EASINGS.keys());
  return t <= 0 ? 0 : t >= 1 ? 1 : curve(t);
}
