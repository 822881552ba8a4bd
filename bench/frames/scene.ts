// What every contender draws: the same one-pixel sprites, which move and wrap.
import { createRandom } from "@quadrille/core";

export const SIDE = 512;

export interface Mover {
  x: number;
  y: number;
  readonly speedX: number;
  readonly speedY: number;
}

export interface Scene {
  readonly movers: number;
  /** How many of the movers are replaced by new ones in each tick. */
  readonly churn?: number;
  /** Each mover shows the next of `FRAME_COLORS` every `EVERY` ticks, and they take turns to. */
  readonly animated?: boolean;
  /** What changes in every mover on every tick. */
  readonly restyle?: Restyle;
}

export const FRAME_COLORS = [0xff0000, 0xffff00, 0xff00ff, 0xffffff];
export const EVERY = 6;

export type Restyle = "tint" | "alpha" | "rotation";

/** The values that a restyled mover goes through, one a tick, starting from its own index. */
export const STYLES: Readonly<Record<Restyle, readonly number[]>> = {
  tint: FRAME_COLORS,
  alpha: [1, 0.9, 0.8, 0.7],
  rotation: [0, 1, 2, 3].map((quarters) => quarters * Math.PI / 2),
};

/** A square would look the same however it was turned. */
export const widthOf = (scene: Scene): number => scene.restyle === "rotation" ? 3 : 1;

export interface Contender {
  readonly canvas: HTMLCanvasElement;
  /** One tick, drawn and submitted. */
  frame(): void;
}

/** The same movers for each contender: `first` to start with, then those that `replace` brings. */
export function script({ movers, churn = 0 }: Scene): {
  first: Mover[];
  replace(visit: (index: number, mover: Mover) => void): void;
} {
  const random = createRandom(1), place = (): number => random.range(0, SIDE - 1);
  // Whole pixels, so that every renderer must light exactly the same ones.
  const speed = (): number => random.pick([-2, -1, 1, 2]);
  const next = (): Mover => ({ x: place(), y: place(), speedX: speed(), speedY: speed() });
  return {
    first: Array.from({ length: movers }, next),
    replace(visit): void {
      for (let i = 0; i < churn; i++) visit(random.range(0, movers - 1), next());
    },
  };
}

export const wrap = (place: number): number =>
  place < 0 ? place + SIDE : place >= SIDE ? place - SIDE : place;

export function addCanvas(): HTMLCanvasElement {
  return document.body.appendChild(
    Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }),
  );
}
